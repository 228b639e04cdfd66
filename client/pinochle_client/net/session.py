"""A player's stay on one server. It joins the link to what is known, and says when either has changed."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from pinochle_client.net import decoding
from pinochle_client.net.link import Link
from pinochle_client.net.server_state import Known
from pinochle_client.text.errors import Dropped, ExplainedError, Garbled, Refused
from pinochle_client.text.i18n import from_server
from pinochle_protocol import pushes, replies, requests
from pinochle_protocol.address import Address, is_loopback
from pinochle_protocol.framing import Message
from pinochle_protocol.messages import R_co, Request


@dataclass
class Venue:
    """What the command that opened the session knows about its server."""

    address_for_friends: Address
    private: bool = False  # the server is this client's own, with no lobby to go back to
    server_data: Path | None = None  # the server's folder, for its organiser and never for a guest
    reminder: str = ""  # kept in sight: how friends join, or a guest's code
    web_address: str = ""  # where friends can join in a browser
    greeting: str = ""  # to be read before anything else


class Session:
    def __init__(self, link: Link) -> None:
        self.link = link
        self.known = Known()
        self.venue = Venue(link.address)
        self.listeners: list[Callable[[], None]] = []
        self.say: Callable[[str], None] = lambda notice: None
        self.missed: list[str] = []  # what happened while the player was away, until they are told
        self.has_quit = False
        self.move: requests.Move | None = None  # made, and not yet seen in a view
        self._move_unsent = False
        self._all_shown = True
        link.on_push = self._receive
        link.on_connect = self._welcomed

    @property
    def online(self) -> bool:
        return self.link.connection is not None

    @property
    def playing(self) -> bool:
        view = self.known.view
        return view is not None and view.you.seat is not None and view.phase not in ("waiting", "over")

    async def ask(self, request: Request[R_co]) -> R_co:
        return await self.link.ask(request)

    async def catch_up(self) -> None:
        """Until every view that earlier requests caused has come."""
        await self.ask(requests.Ping())

    def close(self) -> None:
        self.link.close()

    def make(self, move: requests.Move) -> None:
        """Send a move, again if need be: its `turn` lets the server count it only once."""
        view = self.known.view
        if view and move.turn == view.turn and (self.move is None or self._move_unsent):
            self.move = move
            self._move_unsent = True
            self.changed()

    def _send_move(self) -> None:
        view = self.known.view
        if self.move and (view is None or self.move.turn != view.turn):
            self.move = None
        if self.move and self._move_unsent and self.link.connection and view and view.you.legal:
            self._move_unsent = False
            self.link.connection.send(self.move).add_done_callback(partial(self._move_answered, self.move))

    def _move_answered(self, move: requests.Move, answered: "asyncio.Future[Message | None]") -> None:
        if move is not self.move or self.known.view is None:
            return
        try:
            decoding.reply(move, answered.result())
        except ExplainedError as error:
            if isinstance(error, Dropped) or (isinstance(error, Refused) and error.code == "unavailable"):
                self._move_unsent = True  # it goes again with the next view in which it is our turn
                return
            self.move = None
            self.say(
                from_server(error.error, self.known.view.rules) if isinstance(error, Refused) else str(error)
            )

    def _welcomed(self, welcome: replies.Welcome, reference: replies.Reference) -> None:
        if welcome.addresses and is_loopback(self.link.address.host):
            self.venue.address_for_friends = self.link.address._replace(host=welcome.addresses[0])
        if news := self.known.take_welcome(welcome, reference):
            self.missed.append(news)
        self.changed()

    def _receive(self, message: Message) -> None:
        push, whole = decoding.push(message)
        if self._all_shown and not whole:  # once for a run of such messages
            self.say(str(Garbled()))
        self._all_shown = whole
        if isinstance(push, pushes.Probe):
            self.link.answer_probe()
        elif push is None:
            self.known.view_missed |= message.get("type") == "view"
        elif news := self.known.take_push(push):
            # What comes with the answer to `hello` was kept for this player, and there may be several.
            (self.say if self.online else self.missed.append)(news)
        self.changed()

    def changed(self) -> None:
        self._send_move()
        for listener in list(self.listeners):
            listener()
