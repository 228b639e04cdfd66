"""The ways to get to a table. Each connects, lets the player stay as long as they like, and tidies up."""

import secrets
import tempfile
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import ExitStack, closing
from pathlib import Path

from pinochle_client.commands.children import private_server
from pinochle_client.model.front import Declined, Front
from pinochle_client.net import discovery
from pinochle_client.net.connection import Refused, Trouble
from pinochle_client.net.session import Session
from pinochle_client.profile import identity
from pinochle_client.text.i18n import _, from_server
from pinochle_protocol import requests
from pinochle_protocol.address import Address, parse_address


async def from_menu(front: Front, outings: Mapping[str, Callable[[], Awaitable[None]]]) -> None:
    """Offer the menu again after each outing, with whatever went wrong."""
    notice = ""
    while chosen := await front.menu(list(outings), notice):
        notice = ""
        try:
            await outings[chosen]()
        except Declined:
            pass
        except Trouble as trouble:
            notice = str(trouble)


async def solo(front: Front, create: requests.Create, flags: Sequence[str] = ()) -> None:
    name, password = front.settings.name, secrets.token_urlsafe()
    with closing(identity.for_solo()) as me:
        # Asked before connecting, which would set the game going.
        answers = [_("Continue it, with its own settings"), _("Start a new game")]
        going_on = me.saved.playing and await front.choose(_("You have an unfinished game."), answers) == 0
        async with private_server(
            me.path.with_suffix(""), password, *flags, meanwhile=front.warm_up
        ) as address:
            with closing(Session(address, name, password, me.saved.token)) as session:
                session.private = True
                me.keep_for(session)
                await session.connect()
                if not (going_on and session.view):
                    await _start_afresh(session, name)
                    await session.deal_with_bots(create, front.settings.level)
                await front.visit(session)


async def _start_afresh(session: Session, name: str) -> None:
    if session.view:
        await session.leave()
    if session.name != name:
        session.close()
        session.name, session.token = name, None
        await session.connect()


async def tutorial(front: Front, flags: Sequence[str] = ()) -> None:
    password = secrets.token_urlsafe()
    with tempfile.TemporaryDirectory() as scratch:
        async with private_server(Path(scratch), password, *flags, meanwhile=front.warm_up) as address:
            with closing(Session(address, front.settings.name, password)) as session:
                session.private = True
                await session.connect()
                await session.start_tutorial()
                await front.visit(session)


async def get_in(front: Front, session: Session, may_rename: bool = True) -> None:
    """Connect, asking for the password or another name if the server wants one."""
    may_ask_password = not session.password
    while True:
        try:
            return await session.connect()
        except Refused as refused:
            problem = from_server(refused.error)
            if refused.code == "password" and may_ask_password:
                need = problem if session.password else _("This server needs a password.")
                session.password = await front.ask(
                    need + " " + _("Ask the host, and type it here."), secret=True
                )
            elif refused.code == "name" and may_rename:
                session.name = await front.ask(problem + " " + _("What shall we call you?"))
            else:
                raise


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
    servers, request = await discovery.find(), _("The server's address, as its host reads it out:")
    if not servers and not may_type:
        raise Trouble(discovery.nothing_found())
    if not servers:
        return await _ask_address(front, discovery.nothing_found() + " " + request)
    chosen = 0
    if len(servers) > 1:
        chosen = await front.choose(_("Which server?"), [*map(str, servers[:14]), _("Type an address")])
    return servers[chosen].addresses[0] if chosen < len(servers[:14]) else await _ask_address(front, request)


async def join(
    front: Front,
    address: Address,
    password: str | None = None,
    table: str | None = None,
    exactly: bool = False,
) -> None:
    """With `exactly`, the player has insisted on their name, and gets no other."""
    with ExitStack() as stack:
        session = remembered_session(stack, address, front.settings.name, password, exactly)
        await get_in(front, session, may_rename=not exactly)
        if table and not session.playing:
            await session.ask(requests.Sit(table))
        await front.visit(session)


def remembered_session(
    stack: ExitStack, address: Address, name: str, password: str | None, exactly: bool
) -> Session:
    """Not yet connected, and with the token from this player's last visit."""
    name, me = identity.for_server(address, name, exactly)
    session = stack.enter_context(closing(Session(address, name, password, me.saved.token if me else None)))
    if me:
        stack.enter_context(closing(me)).keep_for(session)
    return session
