"""The ssh server. It grants one session with the game in it; asyncssh refuses all that is not granted."""

import asyncio
import importlib
import logging
from argparse import Namespace
from contextlib import suppress
from functools import partial
from pathlib import Path

import asyncssh
from asyncssh.kex import get_default_kex_algs

from pinochle_client.gateway import program
from pinochle_client.gateway.listening import listening
from pinochle_client.gateway.server_link import ServerLink
from pinochle_client.profile.files import write_private
from pinochle_client.ssh.guests import Arrival, GuestBook, stay
from pinochle_client.ssh.keyboard import Keyboard
from pinochle_client.ssh.login_names import accept_any_name, login_name
from pinochle_client.ssh.terminal import GuestTerminal
from pinochle_client.text.errors import ExplainedError
from pinochle_client.text.i18n import _

LOGIN_SECONDS = 60  # a first-time guest is being asked to accept the host key
FAREWELL_SECONDS = 2
UNREAD_BYTES = 64 * 1024
MOST_TURNED_AWAY = 64  # who wait to be told that there is no room; any more are cut off

# Dropbear sends a packet for its own first choice at once. If the server's first is another, Dropbear takes
# that packet as ignored, but asyncssh uses it.
FIRST_KEY_EXCHANGE = "curve25519-sha256"

log = logging.getLogger("pinochle")


class Gateway:
    """What all the guests share."""

    def __init__(self, given: Namespace) -> None:
        self.link = ServerLink(given.server, given.server_data)
        self.book = GuestBook(given.data / "guests.json")
        self.bursts = asyncio.Lock()
        self.present: set[GuestConnection] = set()
        self.turned_away: set[GuestConnection] = set()
        self.max_guests: int = given.max_guests

    async def dismiss_all(self, server_stopped: bool) -> None:
        def farewell() -> str:
            if server_stopped:
                return _("The evening is over: the organiser has stopped the server. Every game is saved.")
            return _("The ssh gateway has been stopped. Your game is saved.")

        leaving = [each.terminal.dismiss(farewell) for each in self.present if each.terminal]
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*leaving), FAREWELL_SECONDS)


class GuestConnection(asyncssh.SSHServer):
    """Anyone may come in, with any password or none. A key is only a way to know a guest again."""

    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway
        self._key: str | None = None
        self.terminal: GuestTerminal | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        self.host: str = conn.get_extra_info("peername")[0].partition("%")[0]
        others = [each.host for each in self._gateway.present]
        if program.has_room(self.host, others, self._gateway.max_guests):
            self._gateway.present.add(self)
        elif len(self._gateway.turned_away) < MOST_TURNED_AWAY:
            self._gateway.turned_away.add(self)
        else:
            conn.abort()
        accept_any_name(conn)

    def connection_lost(self, exc: Exception | None) -> None:
        self._gateway.present.discard(self)
        self._gateway.turned_away.discard(self)

    def begin_auth(self, username: str) -> bool:
        if self not in self._gateway.present:
            reason = "Too many guests. Try again later."
            self._connection.disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, reason)
        return True

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        self._key = key.get_fingerprint()  # the signature is checked next
        return True

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        return self._admit_without_key()

    def password_auth_supported(self) -> bool:
        return True

    def validate_password(self, username: str, password: str) -> bool:
        return self._admit_without_key()

    def _admit_without_key(self) -> bool:
        self._key = None  # a key that was offered, but not signed for, proves nothing
        return True

    def session_requested(self) -> GuestTerminal | bool:
        if self.terminal:
            return False
        self.terminal = GuestTerminal(Keyboard(self._gateway.bursts), partial(self._stay, self._key))
        return self.terminal

    async def _stay(self, key: str | None, terminal: GuestTerminal) -> None:
        login = login_name(self._connection, terminal.encoding)
        log.info("%r came in from %s", login[:40], self.host)
        arrival = Arrival(login, key, self.host, terminal)
        await stay(self._gateway.link, self._gateway.book, arrival)


def _host_key(data: Path) -> asyncssh.SSHKey:
    path = data / "host_key"
    if not path.exists():
        write_private(path, asyncssh.generate_private_key("ssh-ed25519").export_private_key())
    try:
        return asyncssh.read_private_key(path)
    except (OSError, asyncssh.KeyImportError) as error:
        raise ExplainedError(f"cannot keep a host key in {path} ({error}); choose another --data") from None


async def listen(gateway: Gateway, given: Namespace, port: int) -> asyncssh.SSHAcceptor:
    return await asyncssh.create_server(
        partial(GuestConnection, gateway),
        given.host,
        port,
        server_host_keys=[_host_key(given.data)],
        kex_algs=[FIRST_KEY_EXCHANGE, *map(bytes.decode, get_default_kex_algs())],
        gss_host=None,
        agent_forwarding=False,
        line_editor=False,
        window=UNREAD_BYTES,
        login_timeout=LOGIN_SECONDS,
        keepalive_interval=4,
        keepalive_count_max=2,
    )


async def serve(given: Namespace) -> None:
    gateway = Gateway(given)
    server_stopped = False
    try:
        async with listening(partial(listen, gateway, given), given.port) as port:
            banner = f"Guests type: ssh -p {port} NAME@{await program.own_host(given, gateway.link)}"
            importlib.import_module("pinochle_client.terminal.controller")  # not as the first guest waits
            server_stopped = await program.until_stopped(
                "ssh", given, gateway.link, port, banner, gateway.present
            )
    finally:  # after Ctrl-C too
        await gateway.dismiss_all(server_stopped)
