"""Each guest's tab, kept running while their page is gone, so that they come back to what they left."""

import asyncio
from collections.abc import Mapping
from contextlib import closing

from pinochle_client.gateway.server_link import ServerLink
from pinochle_client.model.login import name_is_taken
from pinochle_client.model.player import Player
from pinochle_client.net.reconnecting import connect_patiently
from pinochle_client.net.session import Session
from pinochle_client.text.errors import ExplainedError, Refused
from pinochle_client.text.i18n import _
from pinochle_client.web.guests import Guest
from pinochle_client.web.page_link import PageLink, must_log_in_again
from pinochle_client.web.page_socket import PageSocket, Picture
from pinochle_client.web.tab import Tab, farewell

KEPT_SECONDS = 2 * 3600
MOST_KEPT = 256  # of those with no page


class KeptTab:
    def __init__(self, link: ServerLink, guest: Guest) -> None:
        self.guest = guest
        self.link = PageLink(link, guest.settings.name, guest.token)
        self.session = Session(self.link)
        self.link.on_welcome = self._follow_welcome
        self.session.listeners.append(self._follow_name)
        self._tab = Tab(Player(self.session, guest.settings))
        self._token: str | None = None  # of the person whom the tab has been showing
        self._ready = asyncio.Event()  # the server has welcomed the present page, or the tab has ended
        self.task = asyncio.create_task(self._run())
        self.task.add_done_callback(lambda _task: self._ready.set())

    async def _run(self) -> Picture:
        """Gives the last picture."""
        try:
            with closing(self.session):
                await connect_patiently(self.session)
                await self._tab.run()
        except ExplainedError as error:
            if isinstance(error, Refused) and must_log_in_again(error):
                return Picture(go="/?again=taken" if name_is_taken(error) else "/?again")
            return farewell(str(error))
        if self.link.token != self._token:
            return Picture(go="/")
        return farewell(_("You have left. Any seat in a game is kept for you."))

    def _follow_name(self) -> None:
        if self.link.name != self.guest.settings.name:
            self.guest.settings.change(name=self.link.name)

    def _follow_welcome(self) -> None:
        self.guest.keep(self.link.token)
        self._token = self._token or self.link.token
        if self.link.token == self._token:
            self._ready.set()
        else:
            self._tab.player.quit()

    async def show_on(self, page: PageSocket, guest: Guest, wishes: Mapping[str, str]) -> Picture:
        """Until the tab ends. If the page goes first this is cancelled, and the tab runs on."""
        vars(self.guest.settings).update(vars(guest.settings))  # the first page may have changed them
        self.link.name = guest.settings.name
        self._tab.hide()
        self._ready.clear()
        self.link.attach(page)
        try:
            await self._ready.wait()
            if not self.task.done():
                self._tab.show_on(page, wishes)
            await asyncio.wait([self.task])
            return self.task.result()
        finally:
            if self.link.page is page:
                self._tab.hide()
                self.link.detach()


class KeptTabs:
    def __init__(self, link: ServerLink) -> None:
        self._link = link
        self._tabs: dict[str, KeptTab] = {}  # by cookie
        self._expiries: dict[str, asyncio.TimerHandle] = {}  # of those with no page, the oldest first

    def take(self, guest: Guest) -> KeptTab:
        """The guest's own, unless their cookie has come to stand for another token."""
        kept = self._tabs.get(guest.cookie)
        if kept and (kept.task.done() or kept.guest.token != guest.token):
            self._drop(guest.cookie)
        self._cancel_expiry(guest.cookie)
        if guest.cookie not in self._tabs:
            self._tabs[guest.cookie] = KeptTab(self._link, guest)
        return self._tabs[guest.cookie]

    def put_aside(self, cookie: str) -> None:
        """Its page has gone."""
        self._expiries[cookie] = asyncio.get_running_loop().call_later(KEPT_SECONDS, self._drop, cookie)
        if self._tabs[cookie].task.done():
            self._drop(cookie)
        if len(self._expiries) > MOST_KEPT:
            self._drop(next(iter(self._expiries)))

    def _cancel_expiry(self, cookie: str) -> None:
        if expiry := self._expiries.pop(cookie, None):
            expiry.cancel()

    def _drop(self, cookie: str) -> None:
        self._cancel_expiry(cookie)
        self._tabs.pop(cookie).task.cancel()
