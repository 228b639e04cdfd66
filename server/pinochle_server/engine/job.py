"""One thing for the hall to do."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import trio

from pinochle_protocol.errors import Refusal
from pinochle_server.engine.link import Link

Fields = dict[str, Any] | None  # what an `ok` adds


@dataclass(slots=True)
class Job:
    run: Callable[[], Fields]
    link: Link | None = None  # who is owed a reply
    request_id: int | None = None
    table: str | None = None  # whose alarm this is
    insists: bool = False  # it has happened whether or not it can be saved, so it is tried until it is
    now: float = field(default_factory=trio.current_time)  # on arrival: a slow disk makes no move late
    refusal: Refusal | None = None
    done: trio.Event = field(default_factory=trio.Event)
