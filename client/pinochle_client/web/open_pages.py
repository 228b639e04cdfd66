"""The pages that are open: each guest's tab, and the boards."""

import secrets
from argparse import Namespace
from collections.abc import Awaitable, Callable
from contextlib import closing
from pathlib import Path

from aiohttp import web

from pinochle_client.gateway import program
from pinochle_client.gateway.server_link import ServerLink
from pinochle_client.model.player import Player
from pinochle_client.text import i18n
from pinochle_client.text.i18n import _
from pinochle_client.text.trouble import Trouble
from pinochle_client.web import board, drawing, guests, tab
from pinochle_client.web.guests import Guest
from pinochle_client.web.page_session import PageSession
from pinochle_client.web.page_socket import PageSocket, Picture
from pinochle_client.web.ways_to_join import ways_to_join


class OpenPages:
    def __init__(self, given: Namespace, link: ServerLink, folder: Path) -> None:
        self.given = given
        self.link = link
        self.folder = folder
        self.present: dict[PageSocket, str] = {}  # each open page, and its guest's address
        self._tabs: dict[str, PageSocket] = {}  # by cookie

    async def _serve(
        self,
        request: web.Request,
        work: Callable[[PageSocket], Awaitable[Picture]],
        farewell: Callable[[str], Picture],
        instead_of: PageSocket | None = None,
    ) -> web.StreamResponse:
        page, host = await PageSocket.accept(request), request.remote or ""

        async def if_there_is_room() -> Picture:
            others = [each for other, each in self.present.items() if other is not instead_of]
            if not program.has_room(host, others, self.given.max_guests):
                raise Trouble(_("There is no room for more guests just now. Try again later."))
            self.present[page] = host
            return await work(page)

        try:
            await page.serve(if_there_is_room(), farewell)
        finally:
            self.present.pop(page, None)
        return page.response

    async def play(self, request: web.Request) -> web.StreamResponse:
        guest = Guest(self.folder, request)
        i18n.begin(guest.settings.language)

        async def play(page: PageSocket) -> Picture:
            if guest.token is None:
                return Picture(go="/")
            if older := self._tabs.get(guest.cookie):
                older.end(lambda: _("You are now playing in another tab or window."))
            self._tabs[guest.cookie] = page
            try:
                return await self._visit(request, guest, page)
            finally:
                if self._tabs.get(guest.cookie) is page:
                    del self._tabs[guest.cookie]

        return await self._serve(request, play, tab.farewell, self._tabs.get(guest.cookie))

    async def _visit(self, request: web.Request, guest: Guest, page: PageSocket) -> Picture:
        session = PageSession(self.link, page, request.remote or "", guest.settings.name, guest.token)
        with closing(session):
            session.password = guests.password_of(request)
            session.web_address = (await ways_to_join(request, self.given, self.link)).link
            session.listeners.append(lambda: guest.keep(session.token))
            if not await session.get_in():
                return Picture(go="/?again")
            return await tab.Tab(Player(session, guest.settings), page).run(request.query)

    async def board(self, request: web.Request) -> web.StreamResponse:
        async def show(page: PageSocket) -> Picture:
            name = f"board {secrets.token_hex(3)}"
            with closing(PageSession(self.link, page, request.remote or "", name, None)) as session:
                session.password, session.onlooker = guests.password_of(request), True
                if not await session.get_in():
                    return Picture(go="/board")
                return await board.show(session, page, await ways_to_join(request, self.given, self.link))

        return await self._serve(request, show, lambda text: Picture(drawing.parts("ended", text=text)))
