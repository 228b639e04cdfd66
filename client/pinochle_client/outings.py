"""The ways to get to a table. Each yields a connected session, and tidies up after it."""

import secrets
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path

from pinochle_client.local_server import private_server
from pinochle_client.session import Session
from pinochle_protocol import requests
from pinochle_protocol.address import Address


async def deal_with_bots(session: Session, create: requests.Create, level: requests.Level) -> None:
    table = (await session.ask(create))["table"]
    await session.ask(requests.Sit(table, 0))
    for _seat in range(3):
        await session.ask(requests.AddBot(level=level))
    await session.ask(requests.Start())


@asynccontextmanager
async def solo(
    name: str, level: requests.Level, create: requests.Create, *flags: str
) -> AsyncIterator[Session]:
    password = secrets.token_urlsafe()
    with tempfile.TemporaryDirectory() as data:
        async with private_server(Path(data), password, *flags) as address:
            with closing(Session(address, name, password)) as session:
                session.private = True
                await session.connect()
                await deal_with_bots(session, create, level)
                yield session


@asynccontextmanager
async def join(
    address: Address, name: str, password: str | None, table: str | None
) -> AsyncIterator[Session]:
    with closing(Session(address, name, password)) as session:
        await session.connect()
        if table:
            await session.ask(requests.Sit(table))
        yield session
