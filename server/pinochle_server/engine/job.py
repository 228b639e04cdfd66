"""One thing for the engine's loop to do."""

from collections.abc import Callable
from dataclasses import dataclass, field

import trio

from pinochle_protocol.errors import Refusal
from pinochle_protocol.messages import Ok
from pinochle_server.engine.link import Link


@dataclass(slots=True)
class Job:
    run: Callable[[], Ok | None]
    link: Link | None = None  # who is owed a reply
    request_id: int | None = None
    table: str | None = None  # whose alarm this is
    until_saved: bool = False  # it has happened whether or not it can be saved, so it is tried until it is
    now: float = field(default_factory=trio.current_time)  # on arrival: a slow disk makes no move late
    refusal: Refusal | None = None
    done: trio.Event = field(default_factory=trio.Event)
