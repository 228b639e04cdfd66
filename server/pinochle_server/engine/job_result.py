"""What one job did. Nothing in it reaches anyone until its writes are on disk."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from pinochle_protocol.framing import frame
from pinochle_protocol.messages import Push
from pinochle_server.engine.crowd_writer import FLUSHED_AT_ONCE
from pinochle_server.engine.link import Link, Topic
from pinochle_server.storage.store import Write
from pinochle_server.table.table import Table


@dataclass(slots=True)
class Step:
    now: float
    before: dict[str, Table | None] = field(default_factory=dict)
    writes: list[Write] = field(default_factory=list)
    frames: list[tuple[Link, bytes, Topic | None]] = field(default_factory=list)
    broadcasts: list[tuple[list[Link], bytes]] = field(default_factory=list)
    afterwards: list[Callable[[], None]] = field(default_factory=list)

    def tell(self, link: Link, message: Push) -> None:
        self.frames.append((link, frame(message), None))

    def tell_all(self, links: Iterable[Link], message: Push) -> None:
        crowd = list(links)
        data = frame(message)
        if len(crowd) > FLUSHED_AT_ONCE:
            self.broadcasts.append((crowd, data))
        else:
            self.frames += [(link, data, None) for link in crowd]

    def hang_up(self, link: Link, last_message: Push) -> None:
        self.tell(link, last_message)
        self.afterwards.append(link.close)
