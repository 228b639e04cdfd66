"""The pages that come before a socket: the one that asks for a name, and the board's."""

import asyncio
import secrets
from argparse import Namespace
from contextlib import closing
from pathlib import Path
from urllib.parse import parse_qsl, quote

from aiohttp import web

from pinochle_client.gateway.server_link import GuestSession, ServerLink
from pinochle_client.model import login
from pinochle_client.text import i18n
from pinochle_client.text.i18n import _
from pinochle_client.text.trouble import Refused, Trouble
from pinochle_client.web import drawing, guests
from pinochle_client.web.guests import Guest
from pinochle_client.web.ways_to_join import ways_to_join


def _html(template: str, **values: object) -> web.Response:
    return web.Response(text=drawing.page(template, **values), content_type="text/html")


def _see(address: str) -> web.Response:
    return web.Response(status=303, headers={"Location": address})


async def _form(request: web.Request) -> dict[str, str]:
    try:
        return dict(parse_qsl((await request.read()).decode(), keep_blank_values=True))
    except ValueError:
        raise web.HTTPBadRequest(text=_("This page sent a message that makes no sense.")) from None


def _problem(trouble: Trouble) -> str:
    if isinstance(trouble, Refused):
        return login.problem_in(trouble)
    return _("The game's server is not answering. Ask the host, and try again.")


async def _call(session: GuestSession) -> Trouble | None:
    """Say hello and hang up. Gives what kept the session out."""
    with closing(session):
        try:
            await session.connect()
        except Trouble as trouble:
            return trouble
    return None


class FirstPages:
    def __init__(self, given: Namespace, link: ServerLink, folder: Path) -> None:
        self._given, self._link, self._folder = given, link, folder

    async def _look_in(self, request: web.Request, password: str | None) -> Trouble | None:
        """What keeps an onlooker with this password out."""
        session = GuestSession(self._link, request.remote or "", f"page {secrets.token_hex(4)}")
        session.password, session.onlooker = password, True
        return await _call(session)

    async def _ask_name(self, request: web.Request, name: str, table: str, problem: str = "") -> web.Response:
        trouble = await self._look_in(request, None)
        locked = isinstance(trouble, Refused) and trouble.code == "password"
        if trouble and not locked:
            problem = problem or _problem(trouble)
        return _html("join", name=name, table=table, locked=locked, problem=problem)

    async def front(self, request: web.Request) -> web.Response:
        guest, table = Guest(self._folder, request), request.match_info.get("table", "")[:20]
        if guest.token is None or "again" in request.query:
            i18n.begin(i18n.language_named(request.query.get("lang", "")[:20]) or guest.settings.language)
            return await self._ask_name(request, guest.settings.name, table)
        i18n.begin(guest.settings.language)
        return _see(f"/?table={quote(table)}") if table else _html("play")

    async def join(self, request: web.Request) -> web.Response:
        form, guest = await _form(request), Guest(self._folder, request)
        name, password, table = (form.get(field, "") for field in ("name", "password", "table"))
        language = i18n.language_named(request.query.get("lang", "")[:20])
        i18n.begin(language or guest.settings.language)
        token = guest.token if name.strip() == guest.settings.name else None
        session = GuestSession(self._link, request.remote or "", name, token)
        session.password = password or None
        if trouble := await _call(session):
            return await self._ask_name(request, name, table, _problem(trouble))

        def keep() -> None:
            guest.keep(session.token)
            guest.settings.change(name=session.name, language=i18n.language())
            if "beginner" in form:
                guest.settings.change(beginner=True)

        await asyncio.to_thread(keep)
        plays = "play" in form or "beginner" in form
        response = _see(f"/?table={quote(table[:20])}" if table else "/?play" if plays else "/")
        guests.set_cookie(response, guests.GUEST_COOKIE, guest.cookie)
        guests.set_cookie(response, guests.PASSWORD_COOKIE, password)
        return response

    async def _board(self, request: web.Request, trouble: Trouble | None, problem: str = "") -> web.Response:
        ways = await ways_to_join(request, self._given, self._link)
        return _html("board", ways=ways, locked=isinstance(trouble, Refused), problem=problem)

    async def board(self, request: web.Request) -> web.Response:
        return await self._board(request, await self._look_in(request, guests.password_of(request)))

    async def unlock_board(self, request: web.Request) -> web.Response:
        password = (await _form(request)).get("password", "")
        if trouble := await self._look_in(request, password):
            return await self._board(request, trouble, _problem(trouble))
        guests.set_cookie(response := _see(request.path_qs), guests.PASSWORD_COOKIE, password)
        return response
