"""The life of a gateway's process, and its limits on guests."""

import asyncio
import gc
import importlib
import logging
import signal
import sys
from argparse import Namespace
from collections.abc import Collection, Sized
from contextlib import suppress

from pinochle_client.gateway.process_locks import registered
from pinochle_client.gateway.server_link import ServerLink
from pinochle_client.text.errors import ExplainedError
from pinochle_protocol.address import is_loopback

GUESTS_PER_ADDRESS = 200  # a whole party may be behind one router
OPEN_FILES = 8192

log = logging.getLogger("pinochle")


def _allow_open_files() -> None:
    """Each guest takes two sockets or more, and macOS starts a program with 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = min(OPEN_FILES, hard) if hard > 0 else OPEN_FILES  # no limit is written as -1 on Linux
        with suppress(OSError, ValueError):
            if 0 <= soft < wanted:
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def main(kind: str, given: Namespace) -> None:
    """Run `serve` of that kind's `gateway` module."""
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    log.setLevel(logging.INFO)
    _allow_open_files()
    try:
        gateway = importlib.import_module(f"pinochle_client.{kind}.gateway")
    except ModuleNotFoundError as error:
        wanted = "pinochle-lan[ssh]" if kind == "ssh" else "pinochle-lan again"
        sys.exit(f"pinochle-{kind}: the library {error.name} is missing; install {wanted}")
    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(gateway.serve(given))
    except ExplainedError as error:
        sys.exit(f"pinochle-{kind}: {error}")


def has_room(host: str, present: Collection[str], most: int) -> bool:
    """`present` has the address of each guest who is here."""
    from_there = sum(each == host for each in present)
    return len(present) < most and (from_there < GUESTS_PER_ADDRESS or is_loopback(host))


async def own_host(given: Namespace, link: ServerLink) -> str:
    return await link.host_for_guests() if given.host in ("", "0.0.0.0", "::") else str(given.host)


async def until_stopped(
    kind: str, given: Namespace, link: ServerLink, port: int, banner: str, guests: Sized
) -> bool:
    """True if it was the server's end that ended the gateway."""
    terminated = asyncio.Event()
    with suppress(NotImplementedError):
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, terminated.set)
    ends: list[asyncio.Task[object]] = [asyncio.create_task(terminated.wait())]
    if given.exit_with_server:
        ends.append(asyncio.create_task(link.wait_until_stopped()))
        ends.append(asyncio.create_task(link.wait_until_abandoned(lambda: bool(guests))))
    if link.route()[1] is None:
        text = "%s holds no key of a server at %s; until it does, all guests count as one address there"
        log.warning(text, given.server_data, given.server)
    gc.freeze()  # or each full collection would go through every module, and delay every guest
    gc.set_threshold(50_000, 1, 1)  # play leaves next to no cycles, so collect only as the guests grow
    with registered(link.data, kind, port):
        print(banner, flush=True)
        await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
    return not terminated.is_set()
