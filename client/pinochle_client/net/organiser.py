"""Reaching a server as its organiser, by the key in its data folder."""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, closing
from pathlib import Path

import msgspec

from pinochle_client.net.connection import CONNECT_SECONDS, Connection, dial
from pinochle_client.text.i18n import _
from pinochle_client.text.trouble import Trouble, Unreachable
from pinochle_protocol import ORGANISER_FILE, requests
from pinochle_protocol.address import parse_address
from pinochle_protocol.key_file import Key


def read_key(data: Path) -> Key | None:
    try:
        key = msgspec.json.decode((data / ORGANISER_FILE).read_bytes(), type=Key)
        parse_address(key.address)
    except (OSError, ValueError):
        return None
    return key


@asynccontextmanager
async def as_organiser(data: Path) -> AsyncIterator[tuple[Connection, Key]]:
    not_running = Unreachable(
        _("No server is running with {folder}. Start one, or give its --data.", folder=data)
    )
    if (key := read_key(data)) is None:
        if os.path.exists(data) and not os.access(data, os.R_OK | os.X_OK):  # noqa: ASYNC240
            raise Trouble(_("Only the owner of {folder} can give the server orders.", folder=data))
        raise not_running
    async with AsyncExitStack() as stack:
        try:
            connection = stack.enter_context(closing(await dial(parse_address(key.address))))
            await asyncio.wait_for(connection.ask(requests.Organise(key.secret)), CONNECT_SECONDS)
        except (Trouble, TimeoutError):
            raise not_running from None
        yield connection, key
