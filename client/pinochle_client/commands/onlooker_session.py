"""Looking at a server without playing on it."""

import secrets
from argparse import Namespace
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, closing

from pinochle_client.commands import join
from pinochle_client.commands.children import private_server
from pinochle_client.model.front import Front
from pinochle_client.model.login import get_in
from pinochle_client.net import discovery
from pinochle_client.net.link import Link
from pinochle_client.net.organiser import read_key
from pinochle_client.net.session import Session
from pinochle_client.profile import identity
from pinochle_client.profile.files import default_data
from pinochle_client.text.errors import Refused
from pinochle_protocol.address import Address, parse_address

THIS_MACHINE = Address("127.0.0.1")


class _OnlookerLink(Link):
    async def connect(self) -> None:
        """The host is not asked for their own password. Their secret is new at each start of the server."""
        try:
            await super().connect()
        except Refused as refused:
            key = read_key(default_data()) if refused.code == "password" and not self.password else None
            if key is None or parse_address(key.address) != self.address:
                raise
            self.password = key.secret
            try:
                await super().connect()
            finally:
                self.password = None


@asynccontextmanager
async def onlooker(front: Front, given: Namespace) -> AsyncIterator[Session]:
    async with AsyncExitStack() as stack:
        address = given.address
        password = given.password
        if getattr(given, "solo", False):
            folder = stack.enter_context(closing(identity.for_solo())).folder
            address, password = await stack.enter_async_context(private_server(folder))
        elif address is None:
            here = await discovery.answer_at(THIS_MACHINE)
            address = THIS_MACHINE if here else await join.pick_server(front, may_type=False)
        # Not as the player: that would close their other window, or set a waiting game going.
        name = f"onlooker {secrets.token_hex(3)}"
        session = stack.enter_context(closing(Session(_OnlookerLink(address, name, password))))
        session.link.onlooker = True
        await get_in(front, session.link)
        yield session
