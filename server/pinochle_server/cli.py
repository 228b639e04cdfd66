"""The `pinochle-server` command."""

import argparse
import errno
import logging
import math
import os
import signal
import socket
import sys
import threading
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path

import trio

from pinochle_protocol import DEFAULT_PORT
from pinochle_protocol.address import Address
from pinochle_server import deals
from pinochle_server.net import addresses
from pinochle_server.net.door import Door
from pinochle_server.net.listening import Reception, listen
from pinochle_server.net.waking_clock import WakingClock
from pinochle_server.storage.folder import StorageError
from pinochle_server.storage.store import Store
from pinochle_server.tables import records
from pinochle_server.tables.hall import Hall
from pinochle_server.tables.lobby import Lobby
from pinochle_server.tables.news import log


def port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError("must be a whole number from 0 to 65535")
    return int(text)


def pace(text: str) -> float:
    if not 0 <= float(text) < math.inf:
        raise argparse.ArgumentTypeError("must be a number, 0 or more")
    return float(text)


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="pinochle-server", description="Run pinochle tables for a local network.", allow_abbrev=False
    )
    add = parser.add_argument
    add("--host", metavar="H", help="the address to listen on (default: all)")
    add(
        "--port",
        metavar="P",
        type=port,
        default=DEFAULT_PORT,
        help="default: %(default)s; 0 picks a free one",
    )
    add("--data", metavar="DIR", type=Path, help="where games are stored (default: your data folder)")
    add("--password", metavar="W", help="needed to join; also read from PINOCHLE_PASSWORD")
    add(
        "--pace",
        metavar="X",
        type=pace,
        default=1.0,
        help="scales the pauses that let people follow; 0 for none",
    )
    add("--deals", metavar="FILE", help="preset deals: a file, or the name of a built-in set")
    add("--exit-with-stdin", action="store_true", help=argparse.SUPPRESS)  # how a client's own server ends
    arguments = parser.parse_args()
    if arguments.password is None:
        arguments.password = os.environ.get("PINOCHLE_PASSWORD")
    if arguments.data is None:
        import platformdirs

        arguments.data = platformdirs.user_data_path("pinochle-lan", appauthor=False) / "server"
    return arguments


def _print_how_to_join(sockets: Sequence[socket.socket], password: str | None) -> None:
    listening_port = sockets[0].getsockname()[1]
    lines = ["Pinochle is ready. To join, type" + (" (it asks for the password):" if password else ":")]
    lines += [f"  pinochle join {Address(host, listening_port)}" for host in addresses.reachable(sockets)]
    with suppress(OSError):
        print("\n".join(lines), flush=True)


def _stop_with_stdin(scope: trio.CancelScope) -> None:
    token = trio.lowlevel.current_trio_token()

    def watch() -> None:
        with suppress(OSError, trio.RunFinishedError):
            while os.read(0, 1024):
                pass
            token.run_sync_soon(scope.cancel)

    threading.Thread(target=watch, daemon=True).start()


async def _serve(
    arguments: argparse.Namespace, lobby: Lobby, store: Store, sockets: list[socket.socket]
) -> None:
    hall = Hall(lobby, store)
    hall.restore(records.restore(store.reader, lobby.pace, lobby.presets, trio.current_time()))
    door = Door(hall, arguments.password)
    with suppress(StorageError):
        store.commit(door.token_upkeep())
    with trio.open_signal_receiver(signal.SIGINT, signal.SIGTERM) as signals:
        async with trio.open_nursery() as nursery:
            reception = Reception(door, nursery)
            for task in (hall.run, reception.close_silent_links, door.forget_unused_tokens):
                nursery.start_soon(task)
            for sock in sockets:
                nursery.start_soon(reception.accept, sock)
            if arguments.exit_with_stdin:
                _stop_with_stdin(nursery.cancel_scope)
            _print_how_to_join(sockets, arguments.password)
            log.info("games are kept in %s; tables restored: %d", store.path, len(lobby.tables))
            await anext(signals)
            nursery.cancel_scope.cancel()
    log.info("stopped; every game is saved")


def _listen(host: str | None, wanted: int) -> list[socket.socket]:
    try:
        return listen(host or None, wanted)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            sys.exit(
                f"pinochle-server: port {wanted} is in use; stop what is using it, or choose another --port"
            )
        cause = getattr(error, "strerror", None) or "that is not a host name"
        sys.exit(f"pinochle-server: cannot listen on {host or 'all addresses'}, port {wanted}: {cause}")


def main() -> None:
    arguments = _arguments()
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    logging.raiseExceptions = False  # a log on a full disk must not stop a game
    try:
        lobby = Lobby(arguments.pace, deals.load(arguments.deals) if arguments.deals is not None else ())
        sockets = _listen(arguments.host, arguments.port)
        with closing(Store(arguments.data, lambda db: list(records.restore(db, 0, (), 0)))) as store:
            trio.run(_serve, arguments, lobby, store, sockets, clock=WakingClock())
    except (deals.BadDeals, StorageError) as error:
        sys.exit(f"pinochle-server: {error}")
    except KeyboardInterrupt:
        pass
