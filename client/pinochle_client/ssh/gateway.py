"""The ssh server. It grants one terminal with the game on it; asyncssh refuses all that is not granted."""

import asyncio
import gc
import importlib
import ipaddress
import logging
import signal
from argparse import Namespace
from collections import Counter
from contextlib import suppress
from functools import partial
from pathlib import Path

import asyncssh
import ifaddr

from pinochle_client.connection import Trouble
from pinochle_client.files import write_private
from pinochle_client.finding import versions_at
from pinochle_client.ssh.guests import GuestBook, stay
from pinochle_client.ssh.terminal import GuestTerminal

GUESTS_PER_ADDRESS = 8
LOGIN_SECONDS = 60  # a first-time guest is being asked to accept the host key

log = logging.getLogger("pinochle")


class Doorman(asyncssh.SSHServer):
    """Anyone may come in. A key is not a permit, only a way to know a guest again."""

    def __init__(self, given: Namespace, book: GuestBook, present: Counter[str]) -> None:
        self._given, self._book, self._present = given, book, present
        self._key: str | None = None
        self._has_session = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection, self._address = conn, conn.get_extra_info("peername")[0]
        self._present[self._address] += 1
        local = ipaddress.ip_address(self._address.partition("%")[0]).is_loopback
        crowded = self._present[self._address] > GUESTS_PER_ADDRESS and not local
        self._no_room = crowded or self._present.total() > self._given.max_guests

    def connection_lost(self, exc: Exception | None) -> None:
        self._present -= Counter([self._address])

    def begin_auth(self, username: str) -> bool:
        if self._no_room:
            self._connection.disconnect(
                asyncssh.DISC_TOO_MANY_CONNECTIONS, "Too many guests. Try again later."
            )
        return True

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        self._key = key.get_fingerprint()  # the signature is checked next
        return True

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        self._key = None  # a key that was offered, but not signed for, proves nothing
        return True

    def session_requested(self) -> GuestTerminal | bool:
        if self._has_session:
            return False
        self._has_session = True
        login = self._connection.get_extra_info("username")
        log.info("%r came in from %s", login[:40], self._address)
        return GuestTerminal(partial(stay, self._given.server, self._book, login, self._key))


def _host_key(data: Path) -> asyncssh.SSHKey:
    path = data / "host_key"
    if not path.exists():
        write_private(path, asyncssh.generate_private_key("ssh-ed25519").export_private_key())
    try:
        return asyncssh.read_private_key(path)
    except (OSError, asyncssh.KeyImportError) as error:
        raise Trouble(f"cannot keep a host key in {path} ({error}); choose another --data") from None


def _public_host() -> str:
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    return min(found, key=lambda host: host.startswith(("127.", "169.254.")), default="127.0.0.1")


async def serve(given: Namespace) -> None:
    try:
        listener = await asyncssh.create_server(
            partial(Doorman, given, GuestBook(given.data / "guests.json"), Counter()),
            given.host,
            given.port,
            server_host_keys=[_host_key(given.data)],
            gss_host=None,
            agent_forwarding=False,
            line_editor=False,
            errors="replace",
            login_timeout=LOGIN_SECONDS,
            keepalive_interval=4,
            keepalive_count_max=2,
        )
    except (OSError, OverflowError) as error:
        raise Trouble(f"cannot listen on port {given.port}: {error}") from None
    print(
        f"Guests type: ssh -p {listener.get_port() or given.port} NAME@{given.host or _public_host()}",
        flush=True,
    )
    importlib.import_module("pinochle_client.screens.visit")  # now, not as the first guest waits
    gc.freeze()  # or each full collection would go through every module, and delay every guest
    stopping, misses = asyncio.Event(), 0
    with suppress(NotImplementedError):
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stopping.set)
    while not stopping.is_set() and misses < 3:
        with suppress(TimeoutError):
            await asyncio.wait_for(stopping.wait(), 1 if given.exit_with_server else None)
        if given.exit_with_server:
            misses = 0 if await versions_at(given.server) else misses + 1
    listener.close()
