"""What the engine needs of a connection."""

from typing import Literal, Protocol

Topic = Literal["view", "lobby"]


class Link(Protocol):
    origin: str  # the address of the person, even behind a gateway
    version: int  # of the protocol
    moves: frozenset[str]  # beyond the core

    def send(self, frame: bytes, topic: Topic | None = None) -> None:
        """Queue a frame without waiting. A reader that lags gets only the newest of each topic."""

    def flush(self) -> None: ...

    def close(self) -> None: ...

    async def probe(self) -> bool:
        """Whether the other end is there right now. If it is not, the link closes."""

    def dead_seconds(self) -> float:
        """For how long the link has been dead, as far as can be told."""
