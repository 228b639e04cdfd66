"""A session that is only as alive as its page."""

from pinochle_client.gateway.server_link import GuestSession, ServerLink
from pinochle_client.net.connection import Connection
from pinochle_client.text.trouble import Refused
from pinochle_client.web.page_socket import PageSocket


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
        try:
            await self.connect_patiently()
        except Refused as refused:
            if refused.code not in ("name", "password"):
                raise
        return self.online
