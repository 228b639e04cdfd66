"""A gateway's link to its server: the proof that lets it speak for guests, and news of the server's end."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from time import monotonic

import msgspec

from pinochle_client.gateway import process_locks
from pinochle_client.net.connection import Connection
from pinochle_client.net.discovery import answer_at
from pinochle_client.net.link import Link
from pinochle_client.net.organiser import read_key
from pinochle_client.net.session import Session
from pinochle_protocol import requests
from pinochle_protocol.address import Address, is_loopback, parse_address

LOOK_SECONDS = 0.2
ABANDONED_SECONDS = 600
RECHECK_SECONDS = 5  # the Wi-Fi may come up, or change its address


class ServerLink:
    def __init__(self, address: Address, data: Path) -> None:
        """`data` is the server's folder, which may be missing, unreadable or another server's."""
        self.address = address
        self.data = data
        self._owns_folder = self.route()[1] is not None
        self._web_address = ""
        self._web_address_until = 0.0

    def _read_key(self) -> tuple[Address | None, str | None]:
        key = read_key(self.data)
        return (parse_address(key.address), key.gateway) if key else (None, None)

    def route(self) -> tuple[Address, str | None]:
        """Where to call, and the secret for that very address. It is new at each start of the server."""
        address, secret = self._read_key()
        if address and is_loopback(address.host) and self.address == ("localhost", address.port):
            return address, secret
        return self.address, secret if address == self.address else None

    async def host_for_guests(self) -> str:
        """This machine, as others on the network reach it."""
        with suppress(OSError, UnicodeError):
            # Connecting a datagram socket picks the route and sends nothing.
            transport, _protocol = await asyncio.get_running_loop().create_datagram_endpoint(
                asyncio.DatagramProtocol, remote_addr=self.address
            )
            with closing(transport):
                if not is_loopback(local_end := transport.get_extra_info("sockname")[0]):
                    return str(local_end)
        answer = await answer_at(self.address)
        hosts = [host for host in answer.addresses if not is_loopback(host)] if answer else []
        return hosts[0] if hosts else socket.gethostname()

    async def web_address(self) -> str:
        """Of the web gateway beside the server, if there is one. However many ask, it is seldom looked up."""
        if monotonic() >= self._web_address_until:
            address, secret = self.route()
            self._web_address_until = monotonic() + RECHECK_SECONDS
            if secret and (answer := await answer_at(address)):
                self._web_address = process_locks.web_address(self.data, [*answer.addresses, address.host][0])
        return self._web_address

    async def keep_web_address_current(self, session: Session) -> None:
        while True:
            if (address := await self.web_address()) != session.venue.web_address:
                session.venue.web_address = address
                session.changed()
            await asyncio.sleep(1)

    async def wait_until_stopped(self) -> None:
        """A server that stops in good order deletes its key. One that is killed leaves it, and may be back.

        If it comes back on another port, the link follows it there.
        """
        misses = 0
        seen = None
        while misses < 2:  # the file is also gone for an instant as a server starts
            if (stamp := process_locks.key_stamp(self.data)) != seen:
                seen = stamp
                (address, _secret) = self._read_key()
                self._owns_folder = self._owns_folder or address == self.route()[0]
                if self._owns_folder and address:
                    self.address = address
            misses = misses + 1 if self._owns_folder and stamp is None else 0
            await asyncio.sleep(LOOK_SECONDS)

    async def wait_until_abandoned(self, has_guests: Callable[[], bool]) -> None:
        """Until the server has been dead, with no guest waiting for it, for a good while."""
        in_use_at = monotonic()
        while monotonic() - in_use_at < ABANDONED_SECONDS:
            await asyncio.sleep(ABANDONED_SECONDS / 60)
            if has_guests() or await answer_at(self.address):
                in_use_at = monotonic()


class GuestLink(Link):
    """It gives the server the guest's own address, so that one guest's limits are not everyone's."""

    def __init__(self, server: ServerLink, guest_host: str, name: str, token: str | None = None) -> None:
        super().__init__(server.address, name, token=token)
        self._server = server
        self._guest_host = guest_host
        self._secret: str | None = None  # as the key had it at the last hello

    async def connect(self) -> None:
        """A server that is starting takes calls before it has left its new key, and answers them after."""
        await super().connect()
        if self._secret != self._server.route()[1]:
            self.close()
            await super().connect()

    async def dial(self) -> Connection:
        self.address = self._server.route()[0]
        return await super().dial()

    def hello(self) -> requests.Hello:
        address, self._secret = self._server.route()
        if self._secret is None or address != self.address:
            return super().hello()
        return msgspec.structs.replace(super().hello(), gateway=self._secret, address=self._guest_host)
