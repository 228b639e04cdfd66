"""The pages that come before a stream: the one that asks for a name, and the board's."""

import asyncio
import secrets
from argparse import Namespace
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

from aiohttp import web

from pinochle_client.gateway.server_link import GuestLink, ServerLink
from pinochle_client.model import login
from pinochle_client.text import i18n
from pinochle_client.text.errors import ExplainedError, Refused
from pinochle_client.text.i18n import _
from pinochle_client.web import drawing, guests
from pinochle_client.web.guests import Guest
from pinochle_client.web.server_status import ServerStatus, fetch_status
from pinochle_client.web.ways_to_join import ways_to_join
from pinochle_protocol import requests


class _NameTaken(ExplainedError):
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


def _problem(error: ExplainedError) -> str:
    if isinstance(error, Refused):
        return login.problem_in(error)
    if isinstance(error, _NameTaken | login.NotConfirmed):
        return str(error)
    return _("The game's server is not answering. Ask the host, and try again.")


async def _arrive_as(link: GuestLink, name: str) -> None:
    """A guest who has a token stays the same person, under whichever name they give."""
    with closing(link):
        await link.connect()
        if link.name != name.strip():
            link.name = (await link.ask(requests.Rename(name))).name


def _invitation(values: Mapping[str, str]) -> dict[str, str]:
    """The wishes of a link: a table, and perhaps the seat whose partner the guest is to be."""
    if not values.get("table"):
        return {}
    return {wish: values[wish][:20] for wish in ("table", "with") if values.get(wish)}


def _first_stop(form: dict[str, str]) -> str:
    if "mixer" in form:
        return "/?mixer"
    if "tournament" in form:
        return "/?tournament"
    if invitation := _invitation(form):
        return f"/?{urlencode(invitation)}"
    return "/?play" if "play" in form or "beginner" in form else "/"


async def to_the_front(request: web.Request) -> web.Response:
    return _see("/")


class FirstPages:
    def __init__(self, given: Namespace, server: ServerLink, folder: Path) -> None:
        self._given = given
        self._server = server
        self._folder = folder

    async def _server_status(
        self, request: web.Request, password: str | None, table: str = ""
    ) -> ServerStatus:
        link = GuestLink(self._server, request.remote or "", f"page {secrets.token_hex(4)}")
        link.password = password
        return await fetch_status(link, table)

    async def _ask_name(
        self,
        request: web.Request,
        name: str,
        invitation: Mapping[str, str],
        error: ExplainedError | None = None,
        password: str = "",
    ) -> web.Response:
        """A password that is right is kept, so that it is not asked for again."""
        password = password or guests.password_of(request) or ""
        status = await self._server_status(request, password or None, invitation.get("table", ""))
        shut_out = status.shut_out
        locked = isinstance(shut_out, Refused) and shut_out.code == "password"
        error = error or (None if locked else shut_out)
        taken = login.name_is_taken(error) or isinstance(error, _NameTaken | login.NotConfirmed)
        problem = _problem(error) if error else ""
        response = _html(
            "join",
            name=name,
            invitation={} if status.table_is_gone else invitation,
            status=status,
            locked=locked,
            problem=problem,
            taken=taken,
        )
        if password and not shut_out:
            guests.set_cookie(response, guests.PASSWORD_COOKIE, password)
        return response

    def _link(self, request: web.Request, guest: Guest, name: str, password: str | None) -> GuestLink:
        link = GuestLink(self._server, request.remote or "", name, guest.token)
        link.password = password or guests.password_of(request)
        return link

    async def front(self, request: web.Request) -> web.Response:
        guest = Guest(self._folder, request)
        invitation = _invitation({**request.query, **request.match_info})
        if guest.token is None or "again" in request.query:
            i18n.begin(i18n.language_named(request.query.get("lang", "")[:20]) or guest.settings.language)
            error = _NameTaken() if request.query.get("again") == "taken" else None
            return await self._ask_name(request, guest.settings.name, invitation, error)
        i18n.begin(guest.settings.language)
        if "confirm" in request.query:
            return await self._wait_for_confirmation(request, guest)
        return _see(_first_stop(invitation)) if request.match_info else _html("play")

    async def _wait_for_confirmation(self, request: web.Request, guest: Guest) -> web.Response:
        """The page loads itself again until there is an answer."""
        link = self._link(request, guest, guest.settings.name, None)
        try:
            if (unconfirmed := await login.still_unconfirmed(link)) is None:
                return _see("/")
            text = login.whom_to_ask(unconfirmed, link.name)
        except (Refused, login.NotConfirmed) as error:
            return await self._ask_name(request, link.name, {}, error)
        except ExplainedError as error:
            return _html("confirm", text=_problem(error), code="")
        return _html("confirm", text=text, code=unconfirmed.code)

    async def join(self, request: web.Request) -> web.Response:
        form = await _form(request)
        guest = Guest(self._folder, request)
        name = form.get("name", "")
        password = form.get("password", "")
        language = i18n.language_named(request.query.get("lang", "")[:20])
        i18n.begin(language or guest.settings.language)
        link = self._link(request, guest, name, password)
        unconfirmed = None
        try:
            if "that_is_me" in form:
                unconfirmed = await login.say_that_is_me(link)
            else:
                await _arrive_as(link, name)
        except ExplainedError as error:
            return await self._ask_name(request, name, _invitation(form), error, password)

        def keep() -> None:
            guest.keep(link.token)
            guest.settings.change(name=link.name, language=i18n.language())
            if "beginner" in form:
                guest.settings.change(beginner=True)

        await asyncio.to_thread(keep)
        response = _see("/?confirm" if unconfirmed else _first_stop(form))
        guests.set_cookie(response, guests.GUEST_COOKIE, guest.cookie)
        guests.set_cookie(response, guests.PASSWORD_COOKIE, link.password or "")
        return response

    async def _board(
        self, request: web.Request, error: ExplainedError | None, problem: str = ""
    ) -> web.Response:
        ways = await ways_to_join(request, self._given, self._server)
        return _html("board", ways=ways, locked=isinstance(error, Refused), problem=problem)

    async def board(self, request: web.Request) -> web.Response:
        status = await self._server_status(request, guests.password_of(request))
        return await self._board(request, status.shut_out)

    async def unlock_board(self, request: web.Request) -> web.Response:
        password = (await _form(request)).get("password", "")
        if error := (await self._server_status(request, password)).shut_out:
            return await self._board(request, error, _problem(error))
        guests.set_cookie(response := _see(request.path_qs), guests.PASSWORD_COOKIE, password)
        return response
