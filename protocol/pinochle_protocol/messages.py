"""What all requests have in common, and all replies, and all pushes."""

from functools import cache
from typing import Generic, TypeVar, get_args

import msgspec
from msgspec import Struct

from pinochle_protocol.errors import Refusal
from pinochle_protocol.framing import frame


def _snake_case(name: str) -> str:
    return "".join(f"_{c.lower()}" if c.isupper() else c for c in name).lstrip("_")


class Ok(Struct, tag_field="type", tag="ok", frozen=True):
    """A reply with nothing to add, and the base of those that have more."""


OK = Ok()


class Push(Struct, tag_field="type", tag=_snake_case, frozen=True):
    """Sent unasked. On the wire, `type` is the class's name in snake case."""


R_co = TypeVar("R_co", bound=Ok, covariant=True)


class Request(Struct, Generic[R_co], tag_field="type", tag=_snake_case, frozen=True, omit_defaults=True):
    """A `Request[X]` is answered by an `X`. On the wire, `type` is the class's name in snake case."""


@cache
def _reply_type(kind: type) -> type:
    return next(iter(get_args(kind.__orig_bases__[0])))  # type: ignore[attr-defined, no-any-return]


def reply_type(request: Request[R_co]) -> type[R_co]:
    return _reply_type(type(request))


def ok_frame(reply: Ok, request_id: int | None) -> bytes:
    return frame({**msgspec.to_builtins(reply), "id": request_id})


def error_frame(refusal: Refusal, request_id: int | None) -> bytes:
    return frame({**msgspec.to_builtins(refusal.error), "id": request_id})
