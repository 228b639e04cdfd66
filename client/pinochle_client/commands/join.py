"""`pinochle join`: finding a server, and playing on it."""

from argparse import Namespace
from contextlib import ExitStack, closing

from pinochle_client.model.front import Front
from pinochle_client.model.login import get_in
from pinochle_client.net import discovery
from pinochle_client.net.link import Link
from pinochle_client.net.session import Session
from pinochle_client.profile import identity
from pinochle_client.profile.identity import Identity
from pinochle_client.text.errors import ExplainedError
from pinochle_client.text.i18n import _
from pinochle_protocol import requests
from pinochle_protocol.address import Address, parse_address


async def _ask_address(front: Front, text: str) -> Address:
    while True:
        try:
            address = parse_address(await front.ask(text, front.settings.address))
        except ValueError:
            text = _("Write HOST or HOST:PORT, such as 192.168.1.20:7466.")
        else:
            front.settings.change(address=str(address))
            return address


async def pick_server(front: Front, may_type: bool) -> Address:
    front.tell(_("Looking for servers..."))
    servers = await discovery.find()
    request = _("The server's address, as its host reads it out:")
    if not servers and not may_type:
        raise ExplainedError(discovery.nothing_found())
    if not servers:
        return await _ask_address(front, discovery.nothing_found() + " " + request)
    chosen = 0
    if len(servers) > 1:
        chosen = await front.choose(_("Which server?"), [*map(str, servers[:14]), _("Type an address")])
    return servers[chosen].addresses[0] if chosen < len(servers[:14]) else await _ask_address(front, request)


async def run(front: Front, given: Namespace) -> None:
    """A player who gave --name has insisted on it, and gets no other."""
    address = given.address or await pick_server(front, may_type="from_menu" in given)
    exactly = "name" in given
    with ExitStack() as stack:
        session = remembered_session(stack, address, front.settings.name, given.password, exactly)
        await get_in(front, session.link, may_rename=not exactly)
        if given.table and not session.playing:
            await session.ask(requests.Sit(given.table))
        await front.visit(session)


def keep_identity(me: Identity, session: Session) -> None:
    session.listeners.append(lambda: me.keep(session.link.token, session.playing) if session.online else None)


def remembered_session(
    stack: ExitStack, address: Address, name: str, password: str | None, exactly: bool
) -> Session:
    """Not yet connected, and with the token from this player's last visit."""
    name, me = identity.for_server(address, name, exactly)
    session = stack.enter_context(
        closing(Session(Link(address, name, password, me.saved.token if me else None)))
    )
    if me:
        session.listeners.append(lambda: me.move(address, session.link.name))
        keep_identity(stack.enter_context(closing(me)), session)
    return session
