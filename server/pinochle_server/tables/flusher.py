"""Writing to a crowd's sockets a few at a time, since each write is a system call."""

from collections.abc import Iterable

import trio

from pinochle_server.tables.link import Link

FLUSHED_AT_ONCE = 32


class Flusher:
    def __init__(self) -> None:
        self._links: set[Link] = set()
        self._wanted = trio.Event()

    def flush_soon(self, links: Iterable[Link]) -> None:
        self._links.update(links)
        self._wanted.set()

    async def run(self) -> None:
        while True:
            await self._wanted.wait()
            links, self._links, self._wanted = self._links, set(), trio.Event()
            for count, link in enumerate(links, 1):
                link.flush()
                if count % FLUSHED_AT_ONCE == 0:
                    await trio.lowlevel.checkpoint()
