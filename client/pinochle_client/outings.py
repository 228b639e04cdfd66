"""The ways to get to a table. Each yields a connected session, and tidies up after it."""

import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import ExitStack, asynccontextmanager, closing

from pinochle_client import identity
from pinochle_client.i18n import _
from pinochle_client.local_server import private_server
from pinochle_client.session import Session
from pinochle_protocol import requests
from pinochle_protocol.address import Address

Choose = Callable[[str, Sequence[str]], Awaitable[int]]  # a question and its answers; gives the one chosen


async def deal_with_bots(session: Session, create: requests.Create, level: requests.Level) -> None:
    table = (await session.ask(create))["table"]
    await session.ask(requests.Sit(table, 0))
    for _seat in range(3):
        await session.ask(requests.AddBot(level=level))
    await session.ask(requests.Start())


@asynccontextmanager
async def solo(
    name: str, level: requests.Level, create: requests.Create, flags: Sequence[str], choose: Choose
) -> AsyncIterator[Session]:
    password = secrets.token_urlsafe()
    with closing(identity.for_solo()) as me:
        # Asked before connecting, which would set the game going.
        going_on = (
            me.saved.playing
            and await choose(_("You have an unfinished game."), [_("Continue it"), _("Start a new game")])
            == 0
        )
        async with private_server(me.path.with_suffix(""), password, *flags) as address:
            with closing(Session(address, name, password, me.saved.token)) as session:
                session.private = True
                me.keep_for(session)
                await session.connect()
                if not (going_on and session.view):
                    await _start_afresh(session, name)
                    await deal_with_bots(session, create, level)
                yield session


async def _start_afresh(session: Session, name: str) -> None:
    if session.view:
        await session.leave()
    if session.name != name:
        session.close()
        session.name, session.token = name, None
        await session.connect()


@asynccontextmanager
async def join(
    address: Address, name: str, password: str | None, table: str | None = None, exactly: bool = True
) -> AsyncIterator[Session]:
    name, me = identity.for_server(address, name, exactly)
    with ExitStack() as stack:
        session = stack.enter_context(
            closing(Session(address, name, password, me.saved.token if me else None))
        )
        if me:
            stack.enter_context(closing(me)).keep_for(session)
        await session.connect()
        if table and not session.playing:
            await session.ask(requests.Sit(table))
        yield session
