"""A player's stay on one server: the newest view, the lobby, and the way to send requests."""

import asyncio
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from itertools import chain, repeat
from pathlib import Path
from time import monotonic

from msgspec.structs import replace

from pinochle_client.net import decoding
from pinochle_client.net.chat_log import ChatLog, Remark
from pinochle_client.net.connection import CONNECT_SECONDS, Connection, dial
from pinochle_client.text import entries
from pinochle_client.text.i18n import _, from_server
from pinochle_client.text.trouble import Dropped, Garbled, Refused, Trouble, Unreachable
from pinochle_protocol import VERSION, VERSIONS, pushes, replies, requests
from pinochle_protocol.address import Address, is_loopback
from pinochle_protocol.framing import Message
from pinochle_protocol.house import DEFAULT, PRESETS, Rules, version_needed
from pinochle_protocol.messages import R_co, Request
from pinochle_protocol.view import Listing, View

MOVES = frozenset({"give", "throw_in"})
RETRY_SECONDS = (0, 0.25, 0.5, 1)
ASK_AGAIN_SECONDS = 1  # slow enough that the refusals never add up to a flood
TRIES = 10
QUIT_SECONDS = 2


def _why_closed(reason: str) -> str:
    return {
        "tournament": _("The tournament is over."),
        "dismissed": _("The table's host has asked you to leave it."),
        "replaced": _("The organiser has given your seat to someone else."),
        "away": _("While you were away, your place at the table was given up."),
    }.get(reason, _("That table has been closed."))


def _why_ended(last_word: pushes.Bye | pushes.Stopping) -> str:
    match last_word:
        case pushes.Stopping():
            return _("The evening is over: the organiser has stopped the server. Every game is saved.")
        case pushes.Bye(reason="replaced"):
            return _("You have joined from somewhere else, so this window has closed.")
        case pushes.Bye(banned=True):
            return _("The organiser has banned you from this server.")
    return _("The organiser has removed you from the server.")


class Session:
    def __init__(
        self, address: Address, name: str, password: str | None = None, token: str | None = None
    ) -> None:
        self.address = self.address_for_friends = address
        self.name = name
        self.password = password
        self.token = token
        self.onlooker = False  # it only looks, so the server counts no player; set before connecting
        self.private = False  # the server is this client's own, with no lobby to go back to
        self.server_data: Path | None = None  # the server's folder, for its organiser and never for a guest
        self.reminder = ""  # kept in sight: how friends join, or a guest's code
        self.web_address = ""  # where friends can join in a browser, if that is known
        self.greeting = ""  # to be read before anything else
        self.version = VERSION  # of the protocol, as agreed with the server
        self.reference: replies.Reference | None = None  # the first release's server has none
        self.view: View | None = None
        self.view_missed = False  # the newest could not be shown, so `view` is an older one
        self.tables: tuple[Listing, ...] = ()
        self.chat = ChatLog()
        self.standings_news = 0  # grows whenever they may have changed
        self.move: requests.Move | None = None  # made, and not yet seen in a view
        self.listeners: list[Callable[[], None]] = []
        self.say: Callable[[str], None] = lambda notice: None
        self.on_rename: Callable[[str], None] = lambda name: None
        self.missed: list[str] = []  # what happened while the player was away, until they are told
        self.new_devices: tuple[pushes.NewDevice, ...] = ()
        self._all_shown = True
        self._quitting = False
        self._move_unsent = False
        self._view_at = 0.0
        self._following = False
        self.stage: str | None = None  # the tournament's, if it has been told since connecting
        self._farewell: pushes.Bye | pushes.Stopping | None = None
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
    def has_play_now(self) -> bool:
        """The first release's server has neither this nor the reference."""
        return self.reference is not None

    @property
    def rules(self) -> Rules:
        return self.view.rules if self.view else DEFAULT

    @property
    def presets(self) -> list[str]:
        """Those that this server has."""
        return [name for name, rules in PRESETS.items() if version_needed(rules) <= self.version]

    @property
    def view_age(self) -> float:
        return monotonic() - self._view_at

    def hello(self) -> requests.Hello:
        who = self.name, self.password, self.token
        return requests.Hello(
            [*VERSIONS], *who, heartbeat=True, moves=MOVES, onlooker=self.onlooker, keep_name=True
        )

    async def say_that_is_me(self) -> replies.Unconfirmed | None:
        """Get the token of whoever has this name. Until it is confirmed, calling again says how it stands."""
        with closing(await dial(self.address)) as connection:
            try:
                async with asyncio.timeout(CONNECT_SECONDS):
                    welcome = await connection.ask(replace(self.hello(), that_is_me=True))
            except TimeoutError:
                raise Dropped from None
        self.name, self.token = welcome.name, welcome.token
        return welcome.unconfirmed

    async def connect(self) -> None:
        """Say hello and, for a player who is at a table, wait for its view."""
        connection = await dial(self.address, self._receive)
        self.new_devices = ()
        try:
            async with asyncio.timeout(CONNECT_SECONDS):
                welcome = await connection.ask(self.hello())
                self.name, self.token, self.version = welcome.name, welcome.token, welcome.version
                if welcome.addresses and is_loopback(self.address.host):
                    self.address_for_friends = self.address._replace(host=welcome.addresses[0])
                with suppress(Refused, Garbled):
                    self.reference = await connection.ask(requests.Reference())  # it comes after the view
        except BaseException as error:
            connection.close()
            if isinstance(error, Refused) and error.code == "token":
                self.token = None
                return await self.connect()
            if isinstance(error, Refused):
                raise Refused(error.error, self._advice(error)) from None
            if isinstance(error, Dropped | TimeoutError | Garbled):
                text = _(
                    "{address} does not answer as a pinochle server does. Check the port.",
                    address=self.address,
                )
                raise Unreachable(text) from None
            raise
        self._connection = connection
        self.standings_news, self.stage = self.standings_news + 1, None
        if self.view and not welcome.table:
            self.view = self.move = None
            self.view_missed = False
            self.missed.append(_why_closed("away"))
        self.changed()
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
            await self._keep_alive(self._connection)
            self._connection = None
            if self._quitting:
                await asyncio.Event().wait()  # connecting again would undo it
            if self._farewell:
                raise Trouble(_why_ended(self._farewell))
            self.changed()
            await self.connect_patiently()
            if self._following:
                with suppress(Trouble, TimeoutError):
                    await asyncio.wait_for(self.follow_lobby(True), CONNECT_SECONDS)

    async def _keep_alive(self, connection: Connection) -> None:
        """Send the heartbeat, and return once the connection has closed."""
        await connection.keep_alive()

    def _answer_probe(self) -> None:
        if self._connection:
            self._connection.send(requests.Ping())

    async def connect_patiently(self) -> None:
        """It waits for a server that is down or full."""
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

    async def quit(self) -> None:
        """Tell the server that this player has gone on purpose. If it cannot be told, they are only away."""
        self._quitting = True
        with suppress(Trouble, TimeoutError):
            await asyncio.wait_for(self.ask(requests.Quit()), QUIT_SECONDS)

    async def rename(self, name: str) -> None:
        self.name = (await self.ask(requests.Rename(name))).name
        self.on_rename(self.name)
        self.changed()

    def close(self) -> None:
        if self._connection:
            self._connection.close()

    async def ask(self, request: Request[R_co]) -> R_co:
        """It waits and asks again if requests come too fast, or if the expert's answer gave way to a move."""
        tries = 0
        while True:
            if self._connection is None:
                raise Dropped
            try:
                return await self._connection.ask(request)
            except Refused as refused:
                # Other limits have the same code, and waiting does not lift them.
                too_fast = refused.error.message.startswith("Too many requests")
                gave_way = isinstance(request, requests.FOR_EXPERT) and refused.code == "unavailable"
                if (tries := tries + 1) == TRIES or not (too_fast or gave_way):
                    raise
            await self._wait_to_ask_again()

    async def _wait_to_ask_again(self) -> None:
        await asyncio.sleep(ASK_AGAIN_SECONDS)

    async def catch_up(self) -> None:
        """Until every view that earlier requests caused has come."""
        await self.ask(requests.Ping())

    async def follow_lobby(self, follow: bool) -> None:
        self._following = follow
        self.tables = (await self.ask(requests.List(follow))).tables
        self.changed()

    async def open_table(self, create: requests.Create) -> None:
        await self.ask(requests.Sit((await self.ask(create)).table))
        await self.catch_up()

    async def start_with_bots(self, level: requests.Level) -> None:
        for _seat in range(self.view.seats.count(None) if self.view else 0):
            await self.ask(requests.AddBot(level=level))
        await self.ask(requests.Start())
        await self.catch_up()

    async def start_tutorial(self) -> None:
        await self.open_table(requests.Create(tutorial=True))
        await self.start_with_bots("easy")

    async def leave(self) -> None:
        await self.ask(requests.Leave())
        self.view, self.view_missed = None, False
        self.changed()

    def make(self, move: requests.Move) -> None:
        """Send a move, again if need be: its `turn` lets the server count it only once."""
        if self.view and move.turn == self.view.turn and (self.move is None or self._move_unsent):
            self.move, self._move_unsent = move, True
            self.changed()

    def _send_move(self) -> None:
        if self.move and self._move_unsent and self._connection and self.view and self.view.you.legal:
            self._move_unsent = False
            self._connection.send(self.move).add_done_callback(partial(self._move_answered, self.move))

    def _move_answered(self, move: requests.Move, answered: "asyncio.Future[Message | None]") -> None:
        if move is not self.move:
            return
        try:
            decoding.reply(move, answered.result())
        except Trouble as trouble:
            unavailable = isinstance(trouble, Refused) and trouble.code == "unavailable"
            if unavailable or isinstance(trouble, Dropped):
                self._move_unsent = True  # it goes again with the next view in which it is our turn
            else:
                self.move = None
                self.say(
                    from_server(trouble.error, self.rules) if isinstance(trouble, Refused) else str(trouble)
                )

    def _receive(self, message: Message) -> None:
        push, whole = decoding.push(message)
        if self._all_shown and not whole:  # once for a run of such messages
            self.say(str(Garbled()))
        self._all_shown = whole
        match push:
            case View():
                self.view, self.view_missed, self._view_at = push, False, monotonic()
            case None if message.get("type") == "view":
                self.view_missed = True
            case pushes.Lobby(tables):
                self.tables = tables
            case pushes.Chat(name, text):
                self.chat.add(Remark(name, text))
            case pushes.Notice(text):
                self._tell(_("From the organiser: {text}", text=text))
            case pushes.Standings(stage):
                self.standings_news += 1
                if stage == "sign_up" and self.stage != stage and self.view:
                    self.say(_("A tournament is open. Sign up for it in the lobby."))
                self.stage = stage
            case pushes.Closed(table, reason):
                if self.view and self.view.table == table:
                    self.view, self.view_missed = None, False
                self._tell(_why_closed(reason))
            case pushes.Partner() | pushes.Latecomer() if news := entries.news(push):
                self._tell(news)
            case pushes.BotStoodIn():
                self._tell(_("A bot stood in for you while you were away."))
            case pushes.NewDevices(devices):
                self.new_devices = devices
            case pushes.Probe():
                self._answer_probe()
            case pushes.Bye() | pushes.Stopping():
                self._farewell = push
        self.changed()

    def _tell(self, news: str) -> None:
        """What comes with the answer to `hello` was kept for this player, and there may be several."""
        if self.online:
            self.say(news)
        else:
            self.missed.append(news)

    def changed(self) -> None:
        if self.move and (self.view is None or self.move.turn != self.view.turn):
            self.move = None
        self._send_move()
        for listener in list(self.listeners):
            listener()
