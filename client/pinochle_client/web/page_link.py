"""A link to the server that is only as alive as its page."""

import asyncio
from collections.abc import Callable

from pinochle_client.gateway.server_link import GuestLink, ServerLink
from pinochle_client.net.connection import Connection
from pinochle_client.text.errors import Refused
from pinochle_client.web.page_socket import PageSocket


def must_log_in_again(refused: Refused) -> bool:
    return refused.code in ("name", "password")


class PageLink(GuestLink):
    """Each heartbeat to the server is one that the page has answered, so a sleeping phone is away."""

    def __init__(self, server: ServerLink, name: str, token: str | None) -> None:
        super().__init__(server, "", name, token)
        self.page: PageSocket | None = None
        self.on_welcome: Callable[[], None] = lambda: None
        self._page_answers = asyncio.Event()

    def attach(self, page: PageSocket) -> None:
        """The link is always a new one, so that the server charges any silence before it to grace."""
        self.detach()
        self.page = page
        self._guest_host = page.host
        page.on_beat = self._beat
        self._page_answers.set()

    def detach(self) -> None:
        if self.page:
            self.page.on_beat = lambda: None
        self.page = None
        self._page_answers.clear()
        self.close()

    def _beat(self) -> None:
        self._page_answers.set()
        if self.connection:
            self.connection.beat()

    async def connect(self) -> None:
        """Not for a silent page, whose guest would seem to be here and letting their clock run out."""
        await self._page_answers.wait()
        await super().connect()
        self.on_welcome()
        if self.page is None:
            self.close()

    async def keep_alive(self, connection: Connection) -> None:
        await connection.closed.wait()
        if self.page:
            self._page_answers.clear()
            self.page.ask_for_beat()

    def answer_probe(self) -> None:
        """A page that was cut off until just now has had no time to move. A closed link draws on grace."""
        if self.page and self.page.steady:
            self.page.ask_for_beat()
        else:
            self.close()
