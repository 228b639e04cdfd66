"""The `pinochle-server` command."""

import argparse
import errno
import gc
import logging
import os
import signal
import socket
import sys
import threading
from collections.abc import Sequence
from contextlib import ExitStack, closing, nullcontext, suppress
from functools import partial

import trio

from pinochle_protocol import SSH_PORT
from pinochle_protocol.address import Address, is_loopback
from pinochle_protocol.key_file import Key
from pinochle_server.arguments import parse
from pinochle_server.engine import restoring
from pinochle_server.engine.event_log import log
from pinochle_server.net import addresses
from pinochle_server.net.announcement import RECHECK_SECONDS, announced
from pinochle_server.net.listening import Acceptor, listen
from pinochle_server.net.login import Login
from pinochle_server.net.waking_clock import WakingClock
from pinochle_server.rules.deal import Deal
from pinochle_server.storage import deals_file, organiser_settings, passwords
from pinochle_server.storage.folder import StorageError, key_file
from pinochle_server.storage.store import Store


def _how_to_join(local: Address, hosts: Sequence[str], locked: bool, announcing: bool) -> str:
    lines = ["Pinochle is ready. To join, type" + (" (it asks for the password):" if locked else ":")]
    lines += [f"  pinochle join {Address(host, local.port)}" for host in hosts]
    if announcing:
        lines += ["or, to find it with no address:", "  pinochle join"]
    lines += [f"For guests with nothing installed, also run `pinochle-ssh --server {local}`. They type:"]
    return "\n".join([*lines, f"  ssh -p {SSH_PORT} NAME@{hosts[0]}"])


def _stop_with_stdin(stopping: trio.Event, orphaned: trio.Event) -> None:
    token = trio.lowlevel.current_trio_token()

    def stop() -> None:
        if not stopping.is_set():
            orphaned.set()
        stopping.set()

    def watch() -> None:
        with suppress(OSError, trio.RunFinishedError):
            while os.read(0, 1024):
                pass
            token.run_sync_soon(stop)

    threading.Thread(target=watch, daemon=True).start()


async def _stop_on_signal(stopping: trio.Event, task_status: trio.TaskStatus[None]) -> None:
    with trio.open_signal_receiver(signal.SIGINT, signal.SIGTERM) as signals:
        task_status.started()
        async for _ in signals:
            stopping.set()


async def _follow_addresses(login: Login, sockets: Sequence[socket.socket]) -> None:
    while True:
        await trio.sleep(RECHECK_SECONDS)
        with suppress(OSError):
            login.addresses = await trio.to_thread.run_sync(addresses.reachable, sockets)


async def _serve(
    given: argparse.Namespace, presets: tuple[Deal, ...], store: Store, sockets: list[socket.socket]
) -> None:
    engine = restoring.restored_engine(given.pace, presets, store.loaded, store)
    store.loaded = None
    stored = engine.state.policies
    login = Login(engine, given.password)
    if given.keep_password and stored.passwords.salt:
        engine.state.restore_policies(stored)
    with suppress(StorageError):
        store.commit([*engine.state.token_upkeep(), organiser_settings.save(engine.state.policies)])
    local = addresses.from_this_machine(sockets[0])
    hosts = addresses.reachable(sockets)
    login.addresses = hosts
    until_stopped = ExitStack()
    key = Key(str(local), str(Address(hosts[0], local.port)), login.organiser_secret, login.gateway_secret)
    try:
        until_stopped.enter_context(key_file(given.data, key))
    except OSError as error:
        log.error("pinochle admin will not work: its key cannot be written (%s)", error.strerror)
    announcing = not (given.no_announce or all(is_loopback(each.getsockname()[0]) for each in sockets))
    orphaned = trio.Event()
    async with trio.open_nursery() as nursery:
        await nursery.start(_stop_on_signal, login.stopping)
        acceptor = Acceptor(login, nursery)
        for task in (engine.run, acceptor.close_silent_links, login.forget_what_is_old):
            nursery.start_soon(task)
        for sock in sockets:
            nursery.start_soon(acceptor.accept, sock)
        if not is_loopback(sockets[0].getsockname()[0]):
            nursery.start_soon(_follow_addresses, login, sockets)
        if given.exit_with_stdin:
            _stop_with_stdin(login.stopping, orphaned)
        with suppress(OSError):
            print(_how_to_join(local, hosts, login.locked, announcing), flush=True)
        log.info("games are kept in %s; tables restored: %d", store.path, len(engine.state.tables))
        with announced(given.name, sockets, lambda: login.locked) if announcing else nullcontext():
            await login.stopping.wait()
        nursery.cancel_scope.cancel()
    if not orphaned.is_set():  # or nobody ordered this stop, and the password outlasts it as it would a crash
        with suppress(StorageError, ValueError):
            store.commit([organiser_settings.save(passwords.at_stop(organiser_settings.load(store.reader)))])
    until_stopped.close()
    log.info("stopped; every game is saved")


def _listen(host: str | None, wanted: int) -> list[socket.socket]:
    try:
        return listen(host or None, wanted)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            advice = "stop what is using it, or choose another --port"
            sys.exit(f"pinochle-server: port {wanted} is in use; {advice}")
        cause = getattr(error, "strerror", None) or "that is not a host name"
        sys.exit(f"pinochle-server: cannot listen on {host or 'all addresses'}, port {wanted}: {cause}")


def _collect_garbage_seldom() -> None:
    """Tables are values without cycles, so looking for cycles often finds nothing and stalls every game."""
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)


def main() -> None:
    arguments = parse()
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    logging.raiseExceptions = False  # a log on a full disk must not stop a game
    try:
        presets = deals_file.load(arguments.deals) if arguments.deals is not None else ()
        sockets = _listen(arguments.host, arguments.port)
        with closing(Store(arguments.data, partial(restoring.load, arguments.pace, presets))) as store:
            _collect_garbage_seldom()
            trio.run(_serve, arguments, presets, store, sockets, clock=WakingClock())
    except (deals_file.BadDeals, StorageError) as error:
        sys.exit(f"pinochle-server: {error}")
    except KeyboardInterrupt:
        pass
