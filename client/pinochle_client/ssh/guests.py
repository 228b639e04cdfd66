"""Knowing a guest again, by their ssh key or a short code, and their stay on the server."""

import asyncio
import hashlib
import time
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import msgspec

from pinochle_client.gateway.server_link import GuestLink, ServerLink
from pinochle_client.model.action import Action
from pinochle_client.model.front import Front
from pinochle_client.model.login import get_in
from pinochle_client.model.player import Player
from pinochle_client.net.session import Session
from pinochle_client.profile import settings
from pinochle_client.profile.files import write_private
from pinochle_client.ssh.encoding import UTF8
from pinochle_client.ssh.lines import GuestPlain
from pinochle_client.ssh.terminal import GuestTerminal
from pinochle_client.terminal.front import FullScreen
from pinochle_client.terminal.widgets.shell import OWN_PROCESS
from pinochle_client.text import i18n
from pinochle_client.text.errors import ExplainedError
from pinochle_client.text.i18n import _
from pinochle_protocol.text import PLAYER_NAME_LIMIT, name_key, random_code

CODE_LENGTH = 6
CODE_TRIES = 3
REMEMBERED = 1000


class Arrival(NamedTuple):
    login: str
    key: str | None  # its fingerprint
    host: str
    terminal: GuestTerminal


class Guest(msgspec.Struct, frozen=True):
    login: str
    has_key: bool
    token: str
    seen: float


def _entry(login: str, proof: str) -> str:
    return hashlib.sha256(f"{name_key(login)}\n{proof}".encode()).hexdigest()


class GuestBook:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._guests: dict[str, Guest] = {}
        with suppress(OSError, ValueError):
            self._guests = msgspec.json.decode(path.read_bytes(), type=dict[str, Guest])

    def has_code(self, login: str) -> bool:
        return any(each.login == name_key(login) and not each.has_key for each in self._guests.values())

    def token(self, login: str, proof: str) -> str | None:
        guest = self._guests.get(_entry(login, proof))
        return guest.token if guest else None

    def sign(self, login: str, proof: str, has_key: bool, token: str) -> None:
        self._guests[_entry(login, proof)] = Guest(name_key(login), has_key, token, time.time())
        self._guests = dict(sorted(self._guests.items(), key=lambda each: each[1].seen)[-REMEMBERED:])
        write_private(self._path, msgspec.json.encode(self._guests))


async def _earlier_code(front: Front, book: GuestBook, login: str) -> str | None:
    text = _("Been here before? Type your code to get your seat back, or press Enter if you are new.")
    for _try in range(CODE_TRIES):
        code = "".join(each for each in (await front.ask(text)).lower() if each.isalnum())
        if not code or book.token(login, code):
            return code or None
        await asyncio.sleep(0.5)
        text = _("That code is wrong. Try again, or press Enter if you are new.")
    raise ExplainedError(_("That code is wrong."))


async def _wants_plain_mode(front: FullScreen, session: Session) -> bool:
    """A visit on the full screen, and whether it ended by asking for plain mode."""
    asked = False

    def switch(player: Player) -> None:
        nonlocal asked
        asked = True
        player.quit()

    front.extras = lambda player: [Action("plain", _("Plain mode"), partial(switch, player))]
    await front.visit(session)
    return asked


async def stay(link: ServerLink, book: GuestBook, arrival: Arrival) -> None:
    login = arrival.login[:PLAYER_NAME_LIMIT]
    key = arrival.key
    terminal = arrival.terminal
    chosen = settings.load(None, terminal.environment, login)
    chosen.letters = terminal.encoding != UTF8
    front = FullScreen(chosen) if terminal.can_draw else GuestPlain(chosen, terminal.lines())
    i18n.begin(chosen.language)
    OWN_PROCESS.set(False)
    known = key or (await _earlier_code(front, book, login) if book.has_code(login) else None)
    proof = known or random_code(CODE_LENGTH)
    with closing(Session(GuestLink(link, arrival.host, login, book.token(login, proof)))) as session:

        def keep() -> None:
            if session.link.token and session.link.token != book.token(login, proof):
                book.sign(login, proof, bool(key), session.link.token)

        session.listeners.append(keep)
        await get_in(front, session.link)
        if not key:
            session.venue.reminder = _(
                "Your code is {code}. It gets your seat back if you are cut off.", code=proof
            )
            session.venue.greeting = "" if known else session.venue.reminder
        following = asyncio.create_task(link.keep_web_address_current(session))
        try:
            if not isinstance(front, FullScreen) or await _wants_plain_mode(front, session):
                session.venue.greeting = ""  # plain mode begins by telling the code
                await GuestPlain(chosen, terminal.lines()).visit(session)
        finally:
            following.cancel()
