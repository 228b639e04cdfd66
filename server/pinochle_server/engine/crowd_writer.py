"""Writing to a crowd a few sockets at a time, so that no table waits for it."""

from collections import deque
from collections.abc import Iterable, Sequence

import trio

from pinochle_server.engine.link import Link

FLUSHED_AT_ONCE = 32
QUEUED_AT_ONCE = 1000
BROADCASTS_WAITING = 1000  # past this the oldest is dropped, rather than the server's memory filled


class CrowdWriter:
    def __init__(self) -> None:
        self._links: set[Link] = set()
        self._broadcasts: deque[tuple[Sequence[Link], bytes]] = deque(maxlen=BROADCASTS_WAITING)
        self._wanted = trio.Event()

    def flush_soon(self, links: Iterable[Link]) -> None:
        self._links.update(links)
        self._wanted.set()

    def broadcast(self, links: Sequence[Link], data: bytes) -> None:
        self._broadcasts.append((links, data))
        self._wanted.set()

    async def run(self) -> None:
        while True:
            await self._wanted.wait()
            self._wanted = trio.Event()
            for _ in range(len(self._broadcasts)):
                await self._queue(*self._broadcasts.popleft())
            links = self._links
            self._links = set()
            for count, link in enumerate(links, 1):
                link.flush()
                if count % FLUSHED_AT_ONCE == 0:
                    await trio.lowlevel.checkpoint()

    async def _queue(self, links: Sequence[Link], data: bytes) -> None:
        for count, link in enumerate(links, 1):
            link.send(data)
            self._links.add(link)
            if count % QUEUED_AT_ONCE == 0:
                await trio.lowlevel.checkpoint()
