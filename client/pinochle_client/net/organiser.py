"""Reaching a server as its organiser, by the key in its data folder."""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, closing
from pathlib import Path

import msgspec

from pinochle_client.net.connection import CONNECT_SECONDS, Connection, dial
from pinochle_client.net.link import Link, checked_reference
from pinochle_client.net.session import Session
from pinochle_client.text.errors import Dropped, ExplainedError, Unreachable
from pinochle_client.text.i18n import _
from pinochle_protocol import ORGANISER_FILE, VERSIONS, replies, requests
from pinochle_protocol.address import Address, parse_address
from pinochle_protocol.key_file import Key

LOOK_SECONDS = 0.05


def read_key(data: Path) -> Key | None:
    try:
        key = msgspec.json.decode((data / ORGANISER_FILE).read_bytes(), type=Key)
        parse_address(key.address)
    except (OSError, ValueError):
        return None
    return key


async def _call(data: Path) -> tuple[Connection, Key]:
    text = _("No server is running with {folder}. Start one, or give its --data.", folder=data)
    not_running = Unreachable(text)
    if (key := read_key(data)) is None:
        if os.path.exists(data) and not os.access(data, os.R_OK | os.X_OK):  # noqa: ASYNC240
            raise ExplainedError(_("Only the owner of {folder} can give the server orders.", folder=data))
        raise not_running
    with ExitStack() as unless_let_in:
        try:
            connection = unless_let_in.enter_context(closing(await dial(parse_address(key.address))))
            await asyncio.wait_for(connection.ask(requests.Organise(key.secret, VERSIONS)), CONNECT_SECONDS)
        except (ExplainedError, TimeoutError):
            raise not_running from None
        unless_let_in.pop_all()
    return connection, key


@asynccontextmanager
async def as_organiser(data: Path) -> AsyncIterator[tuple[Connection, Key]]:
    connection, key = await _call(data)
    with closing(connection):
        yield connection, key


async def prove_organiser(session: Session) -> None:
    """Let this session's link take orders. The secret is new at each start, and goes only to its server."""
    key = read_key(session.venue.server_data) if session.venue.server_data else None
    if key is None or parse_address(key.address) != session.link.address:
        raise Dropped
    await session.ask(requests.Organise(key.secret, VERSIONS))


async def until_stopped(session: Session) -> None:
    """The last thing that a server does is to delete its key."""
    for _look in range(round(CONNECT_SECONDS / LOOK_SECONDS)):
        if not (session.venue.server_data and read_key(session.venue.server_data)):
            return
        await asyncio.sleep(LOOK_SECONDS)


class OrganiserLink(Link):
    """It is no player, so it needs no password. It follows the server through a restart, to any port."""

    def __init__(self, data: Path) -> None:
        super().__init__(Address("127.0.0.1"), "")
        self._data = data

    async def connect(self) -> None:
        connection, key = await _call(self._data)
        try:
            reference = await checked_reference(connection)
        except Dropped as dropped:
            raise Unreachable(str(dropped)) from None
        self.address = parse_address(key.address)
        self.connection = connection
        self.on_connect(replies.Welcome(max(VERSIONS), "", ""), reference)
