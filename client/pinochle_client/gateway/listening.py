"""Listening for as long as a gateway runs.

On Windows, asyncio closes a listening socket when one accept fails, as it may if a phone drops off the Wi-Fi
while it connects (python/cpython#93821).
"""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Protocol

from pinochle_client.text.errors import ExplainedError

LOOK_SECONDS = 0.25

log = logging.getLogger("pinochle")


class Listener(Protocol):
    @property
    def sockets(self) -> Sequence[socket.socket]: ...

    def close(self) -> None: ...


@asynccontextmanager
async def listening(listen: Callable[[int], Awaitable[Listener]], wanted_port: int) -> AsyncIterator[int]:
    """Gives the port. Guests who are connected stay so while the listener is replaced."""
    try:
        listener = await listen(wanted_port)
    except (OSError, OverflowError) as error:
        raise ExplainedError(f"cannot listen on port {wanted_port}: {error}") from None
    # IPv4's, since port 0 gives each family its own
    port = min((each.getsockname() for each in listener.sockets), key=len)[1]

    async def keep_listening() -> None:
        nonlocal listener
        while True:
            await asyncio.sleep(LOOK_SECONDS)
            if not listener.sockets or any(each.fileno() == -1 for each in listener.sockets):
                listener.close()
                with suppress(OSError):
                    listener = await listen(port)
                    log.warning("port %d was closed by a failed connection; listening again", port)

    keeping = asyncio.create_task(keep_listening())
    try:
        yield port
    finally:
        keeping.cancel()
        listener.close()
