"""`pinochle history` and `pinochle standings`: looking at a server without playing on it."""

import secrets
import sys
from argparse import Namespace
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, closing
from pathlib import Path

from msgspec import convert

from pinochle_client.commands import join
from pinochle_client.commands.children import private_server
from pinochle_client.model.front import Front
from pinochle_client.net import discovery
from pinochle_client.net.connection import Trouble
from pinochle_client.net.session import Session
from pinochle_client.profile import identity
from pinochle_client.text import past_games, standings
from pinochle_client.text.columns import print_rows
from pinochle_client.text.i18n import _
from pinochle_protocol import requests
from pinochle_protocol.address import Address
from pinochle_protocol.standings import Standings

THIS_MACHINE = Address("127.0.0.1")


async def _print(session: Session, page: int) -> None:
    games, tallies = await session.ask(requests.History(page)), await session.ask(requests.Tallies(page))
    listed = past_games.games(games)
    print_rows(past_games.games_table(listed) if listed else [[_("No finished games.")]])
    for table in past_games.tally_tables(tallies) if tallies["players"] else ():
        print()
        print_rows(table)
    if games["more"] or tallies["more"]:
        print("\n" + _("There is more: add --page {n}.", n=page + 1))


@asynccontextmanager
async def _onlooker(front: Front, given: Namespace) -> AsyncIterator[Session]:
    async with AsyncExitStack() as stack:
        address, password = given.address, given.password
        if getattr(given, "solo", False):
            folder = stack.enter_context(closing(identity.for_solo())).path.with_suffix("")
            address = await stack.enter_async_context(
                private_server(folder, password := secrets.token_urlsafe())
            )
        elif address is None:
            here = await discovery.versions_at(THIS_MACHINE)
            address = THIS_MACHINE if here else await join.pick_server(front, may_type=False)
        # Not as the player: that would close their other window, or set a waiting game going.
        session = stack.enter_context(closing(Session(address, f"onlooker {secrets.token_hex(3)}", password)))
        await join.get_in(front, session)
        yield session


async def history(front: Front, given: Namespace) -> None:
    async with _onlooker(front, given) as session:
        if given.replay:
            await session.ask(requests.Replay(given.replay, given.hand))
            await front.replay(session, given.replay, given.hand)
        elif game := given.export or given.export_deals:
            written = past_games.as_json if given.export else past_games.as_deals
            sys.stdout.buffer.write(written(*await past_games.fetch(session, game)))
        else:
            await _print(session, given.page)


async def show_standings(front: Front, given: Namespace) -> None:
    async with _onlooker(front, given) as session:
        if given.csv is None:
            await front.standings(session)
            return
        if (found := (await session.ask(requests.Standings()))["standings"]) is None:
            raise Trouble(_("There is no tournament."))
    _write(standings.as_csv(convert(found, Standings)), given.csv)


def _write(text: str, path: str) -> None:
    try:
        # Excel reads a file as UTF-8 only if it starts with a byte order mark.
        Path(path).write_bytes(text.encode("utf-8-sig")) if path else sys.stdout.buffer.write(text.encode())
    except OSError as error:
        raise Trouble(f"{path}: {error.strerror}") from None
