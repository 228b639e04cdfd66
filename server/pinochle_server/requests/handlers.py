"""Decorators that register a request's handler. mypy holds each to its request and that request's reply."""

from collections.abc import Awaitable, Callable
from typing import Any, Generic, TypeVar

from pinochle_protocol.messages import Ok, Request
from pinochle_server.engine.link import Link
from pinochle_server.engine.loop import Engine
from pinochle_server.engine.state import State
from pinochle_server.storage.players import Person

Q = TypeVar("Q", bound=Request[Ok], covariant=True)
R = TypeVar("R", bound=Ok)

ACTIONS: dict[type, Callable[[State, Person, Any], Ok]] = {}
ORDERS: dict[type, Callable[[State, Any], Ok]] = {}
QUERIES: dict[type, Callable[[Engine, Link, Any], Awaitable[Ok]]] = {}


class _Decorator(Generic[Q]):
    def __init__(self, *kinds: type[Q]) -> None:
        self.kinds = kinds


class action(_Decorator[Q]):
    """A player's request, run as a job."""

    def __call__(self: "action[Request[R]]", handler: Callable[[State, Person, Q], R]) -> None:
        ACTIONS.update(dict.fromkeys(self.kinds, handler))


class order(_Decorator[Q]):
    """The organiser's request, run as a job."""

    def __call__(self: "order[Request[R]]", handler: Callable[[State, Q], R]) -> None:
        ORDERS.update(dict.fromkeys(self.kinds, handler))


class query(_Decorator[Q]):
    """A request that changes nothing and may take time. Only its sender waits; the loop does not."""

    def __call__(self: "query[Request[R]]", handler: Callable[[Engine, Link, Q], Awaitable[R]]) -> None:
        QUERIES.update(dict.fromkeys(self.kinds, handler))
