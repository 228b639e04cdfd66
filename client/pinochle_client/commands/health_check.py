"""Noticing a part that is alive, but takes no connections."""

import asyncio
import socket
from contextlib import closing

from pinochle_protocol.address import Address

PROBE_SECONDS = 5
ANSWER_SECONDS = 5
MOST_MISSES = 3  # in a row, since a laptop that wakes, or is busy, may miss one

_FROM_THIS_MACHINE = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}


async def _is_deaf(address: Address) -> bool:
    """The system accepts connections for a part that hangs. Only a live one hangs up in turn."""
    host = _FROM_THIS_MACHINE.get(address.host, address.host)
    try:
        found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
        host = str(min(found)[4][0])  # one address, or the errors of several would be merged
        async with asyncio.timeout(ANSWER_SECONDS):
            # Binding fails if the machine has lost that address, so no other machine is ever called.
            reader, writer = await asyncio.open_connection(host, address.port, local_addr=(host, 0))
            with closing(writer):
                writer.write_eof()
                await reader.read()
    except (ConnectionRefusedError, TimeoutError):
        return True
    except OSError:  # the network's fault, which no restart would mend
        return False
    return False


async def until_deaf(address: Address) -> None:
    misses = 0
    while misses < MOST_MISSES:
        await asyncio.sleep(PROBE_SECONDS)
        misses = misses + 1 if await _is_deaf(address) else 0
