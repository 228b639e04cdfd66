"""Announcing the server by mDNS, on a thread of its own: nothing here may delay or stop a game."""

import secrets
import socket
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from pinochle_protocol import SERVICE, VERSION
from pinochle_server.engine.event_log import log
from pinochle_server.net import addresses

RECHECK_SECONDS = 5  # the Wi-Fi may come up, or change its address, after the server has started


@contextmanager
def _record(name: str, hosts: list[str], port: int, locked: bool) -> Iterator[None]:
    from zeroconf import IPVersion, ServiceInfo, Zeroconf

    label = f"pinochle-{secrets.token_hex(4)}"  # the name itself may be long, or another server's too
    facts = {"name": name, "version": str(VERSION), "password": str(int(locked))}
    service = f"{label}.{SERVICE}"
    server = f"{label}.local."
    info = ServiceInfo(SERVICE, service, port, properties=facts, server=server, parsed_addresses=hosts)
    ipv4 = [host for host in hosts if ":" not in host]
    with Zeroconf(ipv4 or hosts, ip_version=IPVersion.V4Only if ipv4 else IPVersion.V6Only) as responder:
        responder.register_service(info, cooperating_responders=True)  # no need to probe for a random label
        log.info("announced as %r on %s", name, ", ".join(hosts))
        yield


def _announce(
    name: str, sockets: Sequence[socket.socket], locked: Callable[[], bool], over: threading.Event
) -> None:
    def hosts() -> list[str]:
        return addresses.on_the_network(sockets)

    complained = False
    while not over.is_set():
        try:
            announced = hosts()
            was_locked = locked()
            if not announced:
                raise OSError("no network")
            with _record(name, announced, sockets[0].getsockname()[1], was_locked):
                while not over.wait(RECHECK_SECONDS) and (hosts(), locked()) == (announced, was_locked):
                    complained = False
        except Exception as error:
            if not complained:
                log.info("cannot announce the server yet (%s); players can type its address", error)
            complained = True
            over.wait(RECHECK_SECONDS)


@contextmanager
def announced(name: str, sockets: Sequence[socket.socket], locked: Callable[[], bool]) -> Iterator[None]:
    over = threading.Event()
    thread = threading.Thread(target=_announce, args=(name, sockets, locked, over), daemon=True)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join(1)  # long enough to say goodbye
