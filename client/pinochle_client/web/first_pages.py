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


class _NameTaken(Trouble):
    def __init__(self) -> None:
        super().__init__(_("Your name is now in use on another device."))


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
    if isinstance(trouble, _NameTaken | login.NotConfirmed):
        return str(trouble)
    return _("The game's server is not answering. Ask the host, and try again.")


async def _call(session: GuestSession) -> Trouble | None:
    """Say hello and hang up. Gives what kept the session out."""
    with closing(session):
        try:
            await session.connect()
        except Trouble as trouble:
            return trouble
    return None


async def _arrive_as(session: GuestSession, name: str) -> None:
    """A guest who has a token stays the same person, under whichever name they give."""
    with closing(session):
        await session.connect()
        if session.name != name.strip():
            await session.rename(name)


def _first_stop(form: dict[str, str]) -> str:
    if table := form.get("table"):
        return f"/?table={quote(table[:20])}"
    return "/?play" if "play" in form or "beginner" in form else "/"


class FirstPages:
    def __init__(self, given: Namespace, link: ServerLink, folder: Path) -> None:
        self._given, self._link, self._folder = given, link, folder

    async def _look_in(self, request: web.Request, password: str | None) -> Trouble | None:
        """What keeps an onlooker with this password out."""
        session = GuestSession(self._link, request.remote or "", f"page {secrets.token_hex(4)}")
        session.password, session.onlooker = password, True
        return await _call(session)

    async def _ask_name(
        self, request: web.Request, name: str, table: str, trouble: Trouble | None = None, password: str = ""
    ) -> web.Response:
        """A password that is right is kept, so that it is not asked for again."""
        password = password or guests.password_of(request) or ""
        shut_out = await self._look_in(request, password or None)
        locked = isinstance(shut_out, Refused) and shut_out.code == "password"
        trouble = trouble or (None if locked else shut_out)
        taken = login.name_is_taken(trouble) or isinstance(trouble, _NameTaken | login.NotConfirmed)
        problem = _problem(trouble) if trouble else ""
        response = _html("join", name=name, table=table, locked=locked, problem=problem, taken=taken)
        if password and not shut_out:
            guests.set_cookie(response, guests.PASSWORD_COOKIE, password)
        return response

    def _session(self, request: web.Request, guest: Guest, name: str, password: str | None) -> GuestSession:
        session = GuestSession(self._link, request.remote or "", name, guest.token)
        session.password = password or guests.password_of(request)
        return session

    async def front(self, request: web.Request) -> web.Response:
        guest, table = Guest(self._folder, request), request.match_info.get("table", "")[:20]
        if guest.token is None or "again" in request.query:
            i18n.begin(i18n.language_named(request.query.get("lang", "")[:20]) or guest.settings.language)
            trouble = _NameTaken() if request.query.get("again") == "taken" else None
            return await self._ask_name(request, guest.settings.name, table, trouble)
        i18n.begin(guest.settings.language)
        if "confirm" in request.query:
            return await self._wait_for_confirmation(request, guest)
        return _see(f"/?table={quote(table)}") if table else _html("play")

    async def _wait_for_confirmation(self, request: web.Request, guest: Guest) -> web.Response:
        """The page loads itself again until there is an answer."""
        session = self._session(request, guest, guest.settings.name, None)
        try:
            if (unconfirmed := await login.still_unconfirmed(session)) is None:
                return _see("/")
            text = login.whom_to_ask(unconfirmed, session.name)
        except (Refused, login.NotConfirmed) as trouble:
            return await self._ask_name(request, session.name, "", trouble)
        except Trouble as trouble:
            return _html("confirm", text=_problem(trouble), code="")
        return _html("confirm", text=text, code=unconfirmed.code)

    async def join(self, request: web.Request) -> web.Response:
        form, guest = await _form(request), Guest(self._folder, request)
        name, password, table = (form.get(field, "") for field in ("name", "password", "table"))
        language = i18n.language_named(request.query.get("lang", "")[:20])
        i18n.begin(language or guest.settings.language)
        session, unconfirmed = self._session(request, guest, name, password), None
        try:
            if "that_is_me" in form:
                unconfirmed = await login.say_that_is_me(session)
            else:
                await _arrive_as(session, name)
        except Trouble as trouble:
            return await self._ask_name(request, name, table, trouble, password)

        def keep() -> None:
            guest.keep(session.token)
            guest.settings.change(name=session.name, language=i18n.language())
            if "beginner" in form:
                guest.settings.change(beginner=True)

        await asyncio.to_thread(keep)
        response = _see("/?confirm" if unconfirmed else _first_stop(form))
        guests.set_cookie(response, guests.GUEST_COOKIE, guest.cookie)
        guests.set_cookie(response, guests.PASSWORD_COOKIE, session.password or "")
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
