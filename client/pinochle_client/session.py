"""A player's stay on one server: the newest view, the lobby, and the way to send requests."""

import asyncio
import time
from collections.abc import Callable

import msgspec

from pinochle_client.connection import CONNECT_SECONDS, Connection, Dropped, Refused, Trouble, dial
from pinochle_client.i18n import _
from pinochle_protocol import VERSION, requests
from pinochle_protocol.address import Address
from pinochle_protocol.framing import Message
from pinochle_protocol.view import Listing, View


class Session:
    def __init__(self, address: Address, name: str, password: str | None = None) -> None:
        self.address = address
        self.name = name
        self.password = password
        self.token: str | None = None
        self.private = False  # the server is this client's own, with no lobby to go back to
        self.view: View | None = None
        self.tables: list[Listing] = []
        self.move: requests.Move | None = None  # sent, and not yet seen in a view
        self.listeners: list[Callable[[], None]] = []
        self._view_at = 0.0
        self._connection: Connection | None = None

    @property
    def online(self) -> bool:
        return self._connection is not None

    @property
    def view_age(self) -> float:
        return time.monotonic() - self._view_at

    async def connect(self) -> None:
        connection = await dial(self.address, self._receive)
        hello = requests.Hello([VERSION], self.name, self.password, self.token)
        try:
            async with asyncio.timeout(CONNECT_SECONDS):
                welcome = await connection.ask(hello)
            self.name, self.token = str(welcome["name"]), str(welcome["token"])
        except BaseException as error:
            connection.close()
            if isinstance(error, Refused):
                raise Refused(error.error, self._advice(error)) from None
            if isinstance(error, Dropped | TimeoutError | KeyError):
                raise Trouble(
                    _(
                        "{address} does not answer as a pinochle server does. Check the port.",
                        address=self.address,
                    )
                ) from None
            raise
        self._connection = connection
        self._changed()

    def _advice(self, refused: Refused) -> str | None:
        match refused.code:
            case "password" if self.password:
                return _("That password is wrong. Ask the host for it, and give it with --password.")
            case "password":
                return _("This server needs a password. Ask the host for it, and give it with --password.")
            case "version":
                return _(
                    "The server speaks another version of the protocol. Install the host's pinochle-lan."
                )
            case "name":
                return _("{problem} Choose another with --name.", problem=refused)
        return None

    async def keep_up(self) -> None:
        """Run for as long as the session does, and raise Trouble if it cannot go on."""
        assert self._connection
        await self._connection.closed.wait()
        raise Trouble(_("The connection to the server was lost. Join again to go on."))

    def close(self) -> None:
        if self._connection:
            self._connection.close()

    async def ask(self, request: requests.Request) -> Message:
        if self._connection is None:
            raise Dropped
        return await self._connection.ask(request)

    async def follow_lobby(self, follow: bool) -> None:
        self._receive({**await self.ask(requests.List(follow)), "type": "lobby"})

    async def leave(self) -> None:
        await self.ask(requests.Leave())
        self.view = None
        self._changed()

    async def make(self, move: requests.Move) -> None:
        if self.move:
            return
        self.move = move
        try:
            await self.ask(move)
        except Trouble:
            self.move = None
            raise

    def _receive(self, message: Message) -> None:
        try:
            match message.get("type"):
                case "view":
                    self.view, self._view_at = msgspec.convert(message, View), time.monotonic()
                    if self.move and self.move.turn != self.view.turn:
                        self.move = None
                case "lobby":
                    self.tables = msgspec.convert(message.get("tables"), list[Listing])
                case "closed":
                    self.view = None
        except msgspec.ValidationError:
            return
        self._changed()

    def _changed(self) -> None:
        for listener in self.listeners:
            listener()
