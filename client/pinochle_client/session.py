"""A player's stay on one server: the newest view, the lobby, and the way to send requests."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import chain, repeat
from time import monotonic

import msgspec

from pinochle_client.chat import ChatLog, Remark
from pinochle_client.connection import (
    CONNECT_SECONDS,
    Connection,
    Dropped,
    Refused,
    Trouble,
    Unreachable,
    dial,
)
from pinochle_client.i18n import _, from_server
from pinochle_protocol import VERSION, requests
from pinochle_protocol.address import Address
from pinochle_protocol.framing import Message
from pinochle_protocol.standings import Standings
from pinochle_protocol.view import Listing, View

MOVES = frozenset({"give", "throw_in"})
RETRY_SECONDS = (0, 0.25, 0.5, 1, 2)


class Session:
    def __init__(
        self, address: Address, name: str, password: str | None = None, token: str | None = None
    ) -> None:
        self.address = address
        self.name = name
        self.password = password
        self.token = token
        self.private = False  # the server is this client's own, with no lobby to go back to
        self.reminder = ""  # kept in sight: how friends join, or a guest's code
        self.greeting = ""  # to be read before anything else
        self.view: View | None = None
        self.tables: list[Listing] = []
        self.chat = ChatLog()
        self.move: requests.Move | None = None  # made, and not yet seen in a view
        self.listeners: list[Callable[[], None]] = []
        self.say: Callable[[str], None] = lambda notice: None
        self._looked_up: dict[type, tuple[object, asyncio.Future[Message]]] = {}
        self._move_unsent = False
        self._view_at = 0.0
        self._following = False
        self._standings_news = 0
        self._stage: object = None
        self._standings: tuple[Message | None, Standings | None] = None, None
        self._farewell: object = None
        self._connection: Connection | None = None

    @property
    def online(self) -> bool:
        return self._connection is not None

    @property
    def playing(self) -> bool:
        view = self.view
        return view is not None and view.you.seat is not None and view.phase not in ("waiting", "over")

    @property
    def covered(self) -> bool:
        """Whether a bot is standing in for this player."""
        view = self.view
        seat = view.seats[view.you.seat] if view and view.you.seat is not None else None
        return bool(seat and seat.stand_in)

    @property
    def view_age(self) -> float:
        return monotonic() - self._view_at

    def hello(self) -> requests.Hello:
        return requests.Hello([VERSION], self.name, self.password, self.token, heartbeat=True, moves=MOVES)

    async def connect(self) -> None:
        """Say hello and, for a player who is at a table, wait for its view."""
        connection = await dial(self.address, self._receive)
        try:
            async with asyncio.timeout(CONNECT_SECONDS):
                welcome = await connection.ask(self.hello())
                self.name, self.token = str(welcome["name"]), str(welcome["token"])
                if welcome.get("table"):
                    await connection.ask(requests.Ping())  # answered after the view is sent
        except BaseException as error:
            connection.close()
            if isinstance(error, Refused) and error.code == "token":
                self.token = None
                return await self.connect()
            if isinstance(error, Refused):
                raise Refused(error.error, self._advice(error)) from None
            if isinstance(error, Dropped | TimeoutError | KeyError):
                raise Unreachable(
                    _(
                        "{address} does not answer as a pinochle server does. Check the port.",
                        address=self.address,
                    )
                ) from None
            raise
        self._connection = connection
        if self.view and not welcome.get("table"):
            self.view = self.move = None
            self.say(_("While you were away, your place at the table was given up."))
        self._changed()
        return None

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
        """Reconnect whenever the link drops. Ends only by raising the Trouble that cannot be mended."""
        while True:
            assert self._connection
            await self._connection.keep_alive()
            self._connection = None
            if self._farewell == "replaced":
                raise Trouble(_("You have joined from somewhere else, so this window has closed."))
            if self._farewell:
                raise Trouble(_("The organiser has removed you from the server."))
            self._changed()
            await self._reconnect()
            if self._following:
                with suppress(Trouble, TimeoutError):
                    await asyncio.wait_for(self.follow_lobby(True), CONNECT_SECONDS)

    async def _reconnect(self) -> None:
        for pause in chain(RETRY_SECONDS, repeat(RETRY_SECONDS[-1])):
            await asyncio.sleep(pause)
            try:
                return await self.connect()
            except Refused as refused:
                if refused.code not in ("limit", "unavailable"):
                    raise
            except Unreachable:
                if self.private:
                    raise Trouble(_("The game's server has stopped. Run pinochle solo to go on.")) from None
        return None

    def close(self) -> None:
        if self._connection:
            self._connection.close()

    async def ask(self, request: requests.Request) -> Message:
        if self._connection is None:
            raise Dropped
        return await self._connection.ask(request)

    def look_up(self, request: requests.Request, state: object) -> Message | None:
        """For drawing: the reply to a request that changes nothing, asked anew only when `state` changes.

        It is None until it has come, and then the listeners are told.
        """
        asked_for, reply = self._looked_up.get(type(request), (None, None))
        if reply is None or asked_for != (request, state) or (reply.done() and not reply.result()):
            if self._connection is None or (reply is not None and not reply.done()):
                return None
            reply = self._connection.send(request)
            if not reply.done():
                reply.add_done_callback(lambda _reply: self._changed())
            self._looked_up[type(request)] = (request, state), reply
        return reply.result() or None if reply.done() else None

    def standings(self) -> Standings | None:
        """For drawing: the newest that have come, if there is a tournament."""
        reply = self.look_up(requests.Standings(), (self._connection, self._standings_news))
        if reply and reply["type"] == "ok" and reply is not self._standings[0]:
            self._standings = reply, msgspec.convert(reply["standings"], Standings | None)
        return self._standings[1]

    async def follow_lobby(self, follow: bool) -> None:
        self._following = follow
        self._receive({**await self.ask(requests.List(follow)), "type": "lobby"})

    async def open_table(self, create: requests.Create) -> None:
        await self.ask(requests.Sit((await self.ask(create))["table"]))

    async def start_tutorial(self) -> None:
        await self.deal_with_bots(requests.Create(tutorial=True), "easy")

    async def deal_with_bots(self, create: requests.Create, level: requests.Level) -> None:
        await self.open_table(create)
        for _seat in range(3):
            await self.ask(requests.AddBot(level=level))
        await self.ask(requests.Start())
        await self.ask(requests.Ping())  # answered after the first view is sent

    async def leave(self) -> None:
        await self.ask(requests.Leave())
        self.view = None
        self._changed()

    def make(self, move: requests.Move) -> None:
        """Send a move, again if need be: its `turn` lets the server count it only once."""
        if self.view and move.turn == self.view.turn and (self.move is None or self._move_unsent):
            self.move, self._move_unsent = move, True
            self._changed()

    def _send_move(self) -> None:
        if self.move and self._move_unsent and self._connection and self.view and self.view.you.legal:
            self._move_unsent = False
            self._connection.send(self.move).add_done_callback(partial(self._move_answered, self.move))

    def _move_answered(self, move: requests.Move, answered: "asyncio.Future[Message]") -> None:
        reply = answered.result()
        if move is not self.move or reply.get("type") == "ok":
            return
        if not reply or reply.get("code") == "unavailable":
            self._move_unsent = True  # it goes again with the next view in which it is our turn
        else:
            self.move = None
            self.say(from_server(reply))

    def _receive(self, message: Message) -> None:
        try:
            match message.get("type"):
                case "view":
                    self.view, self._view_at = msgspec.convert(message, View), monotonic()
                case "lobby":
                    self.tables = msgspec.convert(message.get("tables"), list[Listing])
                case "chat":
                    self.chat.add(Remark(str(message.get("name")), str(message.get("text"))))
                case "notice":
                    self.say(_("From the organiser: {text}", text=message.get("text")))
                case "standings":
                    self._standings_news += 1
                    if self._stage != (stage := message.get("stage")) == "sign_up" and self.view:
                        self.say(_("A tournament is open. Sign up for it in the lobby."))
                    self._stage = stage
                case "closed":
                    self.view = None
                    over = message.get("reason") == "tournament"
                    self.say(_("The tournament is over.") if over else _("That table has been closed."))
                case "probe" if self._connection:
                    self._connection.send(requests.Ping())
                case "bye":
                    self._farewell = message.get("reason")
        except msgspec.ValidationError:
            return
        self._changed()

    def _changed(self) -> None:
        if self.move and (self.view is None or self.move.turn != self.view.turn):
            self.move = None
        self._send_move()
        for listener in self.listeners:
            listener()
