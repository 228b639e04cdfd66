"""A player's stay on one server: the newest view, the lobby, and the way to send requests."""

import asyncio
import ipaddress
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import chain, count, repeat
from time import monotonic

import msgspec

from pinochle_client.model.chat import ChatLog, Remark
from pinochle_client.net import decoding
from pinochle_client.net.connection import (
    CONNECT_SECONDS,
    Connection,
    Dropped,
    Garbled,
    Refused,
    Trouble,
    Unreachable,
    dial,
)
from pinochle_client.text.i18n import _, from_server
from pinochle_protocol import VERSION, requests
from pinochle_protocol.address import Address
from pinochle_protocol.framing import Message
from pinochle_protocol.standings import Standings
from pinochle_protocol.view import Listing, View

MOVES = frozenset({"give", "throw_in"})
RETRY_SECONDS = (0, 0.25, 0.5, 1, 2)
ASK_AGAIN_SECONDS = 1  # slow enough that the refusals never add up to a flood
TRIES = 10


def _too_fast(reply: Message) -> bool:
    """Other limits have the same code, and waiting does not lift them."""
    return reply.get("code") == "limit" and str(reply.get("message")).startswith("Too many requests")


def _put_off(reply: Message) -> bool:
    return reply.get("code") == "unavailable" or _too_fast(reply)


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


class Session:
    def __init__(
        self, address: Address, name: str, password: str | None = None, token: str | None = None
    ) -> None:
        self.address = self.address_for_friends = address
        self.name = name
        self.password = password
        self.token = token
        self.private = False  # the server is this client's own, with no lobby to go back to
        self.reminder = ""  # kept in sight: how friends join, or a guest's code
        self.greeting = ""  # to be read before anything else
        self.view: View | None = None
        self.view_missed = False  # the newest could not be shown, so `view` is an older one
        self.tables: list[Listing] = []
        self.chat = ChatLog()
        self.move: requests.Move | None = None  # made, and not yet seen in a view
        self.listeners: list[Callable[[], None]] = []
        self.say: Callable[[str], None] = lambda notice: None
        self._looked_up: dict[type, tuple[object, asyncio.Future[Message]]] = {}
        self._pausing: set[type] = set()  # look-ups that were put off a moment ago
        self._asking = 0
        self._all_shown = True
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
                match welcome.get("addresses"):
                    case [str(host), *_others] if _is_loopback(self.address.host):
                        self.address_for_friends = self.address._replace(host=host)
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
            self.view_missed = False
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
        """If the server says that requests come too fast, this waits and asks again."""
        return await self._ask_until_answered(request, _too_fast)

    async def ask_expert(
        self, request: requests.Request, wanted: Callable[[], bool] = lambda: True
    ) -> Message:
        """The server drops a slow question for any later request, so ask again; empty once not wanted."""
        return await self._ask_until_answered(request, _put_off, wanted)

    async def hint(self) -> Message:
        """Empty if the turn has been taken meanwhile."""
        turn = self.view and self.view.turn
        return await self.ask_expert(
            requests.Hint(), lambda: self.move is None and turn == (self.view and self.view.turn)
        )

    async def _ask_until_answered(
        self,
        request: requests.Request,
        temporary: Callable[[Message], bool],
        wanted: Callable[[], bool] = lambda: True,
    ) -> Message:
        self._asking += 1
        try:
            for tried in count(1):
                if self._connection is None:
                    raise Dropped
                try:
                    return await self._connection.ask(request)
                except Refused as refused:
                    if tried == TRIES or not temporary(refused.error):
                        raise
                await asyncio.sleep(ASK_AGAIN_SECONDS)
                if not wanted():
                    break
            return {}
        finally:
            self._asking -= 1

    def look_up(self, request: requests.Request, state: object) -> Message | None:
        """For drawing: the reply to a request that changes nothing, asked anew only when `state` changes.

        It is None until it has come, and then the listeners are told. One that the server puts off is
        asked again after a pause, if it is still being drawn.
        """
        kind = type(request)
        asked_for, reply = self._looked_up.get(kind, (None, None))
        if reply is not None and not reply.done():
            return None
        answer = reply.result() if reply is not None and asked_for == (request, state) else {}
        if self._connection and (not answer or (_put_off(answer) and self._may_ask_again(kind))):
            reply = self._connection.send(request)
            if not reply.done():
                reply.add_done_callback(partial(self._look_up_answered, kind))
            self._looked_up[kind] = (request, state), reply
            return None
        awaited = _too_fast(answer) or (_put_off(answer) and kind in (requests.Forecast, requests.Review))
        return None if awaited else answer or None

    def _may_ask_again(self, kind: type) -> bool:
        """Not while another answer is awaited: two slow questions would cancel each other for ever."""
        awaiting = self._asking or any(not reply.done() for _asked, reply in self._looked_up.values())
        return not awaiting and kind not in self._pausing

    def _look_up_answered(self, kind: type, reply: "asyncio.Future[Message]") -> None:
        def end_pause() -> None:
            self._pausing.discard(kind)
            self._changed()

        if _put_off(reply.result()):
            self._pausing.add(kind)
            asyncio.get_running_loop().call_later(ASK_AGAIN_SECONDS, end_pause)
        self._changed()

    def standings(self) -> Standings | None:
        """For drawing: the newest that have come, if there is a tournament."""
        reply = self.look_up(requests.Standings(), (self._connection, self._standings_news))
        if reply and reply["type"] == "ok" and reply is not self._standings[0]:
            try:
                self._standings = reply, msgspec.convert(reply.get("standings"), Standings | None)
            except msgspec.ValidationError:
                self._standings = reply, self._standings[1]
                self.say(str(Garbled()))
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
        self.view, self.view_missed = None, False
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
                    self.view_missed = True
                    self.view, whole = decoding.view(message)
                    self.view_missed, self._view_at = False, monotonic()
                    self._note_shown(whole)
                case "lobby":
                    self.tables, whole = decoding.tables(message)
                    self._note_shown(whole)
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
                    self.view, self.view_missed = None, False
                    over = message.get("reason") == "tournament"
                    self.say(_("The tournament is over.") if over else _("That table has been closed."))
                case "probe" if self._connection:
                    self._connection.send(requests.Ping())
                case "bye":
                    self._farewell = message.get("reason")
        except msgspec.ValidationError:
            self._note_shown(False)
        self._changed()

    def _note_shown(self, whole: bool) -> None:
        """Complain once for a run of such messages."""
        if self._all_shown and not whole:
            self.say(str(Garbled()))
        self._all_shown = whole

    def _changed(self) -> None:
        if self.move and (self.view is None or self.move.turn != self.view.turn):
            self.move = None
        self._send_move()
        for listener in self.listeners:
            listener()
