"""Translation. The language is a context variable, since one process may serve many guests."""

import gettext
from contextvars import ContextVar
from typing import Any

from pinochle_protocol.framing import Message

_catalog = ContextVar("catalog", default=gettext.NullTranslations())  # noqa: B039


def _(template: str, **values: Any) -> str:
    return _catalog.get().gettext(template).format(**values)


def refusal_text(error: Message) -> str:
    return str(error.get("message", ""))
