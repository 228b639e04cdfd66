"""A session that is only as alive as its page."""

import asyncio

from pinochle_client.gateway.server_link import GuestSession, ServerLink
from pinochle_client.net.connection import Connection
from pinochle_client.text.trouble import Refused, Unreachable
from pinochle_client.web.page_socket import PageSocket

RETRY_SECONDS = 0.5


class PageSession(GuestSession):
    """Each heartbeat to the server is one that the page has answered, so a sleeping phone is away."""

    def __init__(
        self, link: ServerLink, page: PageSocket, guest_host: str, name: str, token: str | None
    ) -> None:
        super().__init__(link, guest_host, name, token)
        self._page = page
        page.on_beat = self._beat

    def _beat(self) -> None:
        if self._connection:
            self._connection.beat()

    async def _keep_alive(self, connection: Connection) -> None:
        await connection.closed.wait()

    def _answer_probe(self) -> None:
        self._page.ask_for_beat()

    async def get_in(self) -> bool:
        """It waits for a server that is down. False if the name or the password must be asked for again."""
        while True:
            try:
                await self.connect()
                return True
            except Refused as refused:
                if refused.code in ("name", "password"):
                    return False
                if refused.code not in ("limit", "unavailable"):
                    raise
            except Unreachable:
                pass
            await asyncio.sleep(RETRY_SECONDS)
