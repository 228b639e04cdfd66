"""`pinochle history`: print a server's record, export a game, or replay one."""

import secrets
import sys
from argparse import Namespace
from contextlib import AsyncExitStack, closing

from pinochle_client import finding, identity, outings, record
from pinochle_client.front import Front
from pinochle_client.i18n import _
from pinochle_client.local_server import private_server
from pinochle_client.printing import print_rows
from pinochle_client.session import Session
from pinochle_protocol import requests
from pinochle_protocol.address import Address

THIS_MACHINE = Address("127.0.0.1")


async def _print(session: Session, page: int) -> None:
    games, tallies = await session.ask(requests.History(page)), await session.ask(requests.Tallies(page))
    rows = [*map(record.game_row, record.games(games))]
    print_rows(
        [[_("game"), _("ended"), _("winners"), "", "", ""], *rows] if rows else [[_("No finished games.")]]
    )
    for table in record.tally_tables(tallies) if tallies["players"] else ():
        print()
        print_rows(table)
    if games["more"] or tallies["more"]:
        print("\n" + _("There is more: add --page {n}.", n=page + 1))


async def show(front: Front, given: Namespace) -> None:
    async with AsyncExitStack() as stack:
        address, password = given.address, given.password
        if given.solo:
            folder, password = (
                stack.enter_context(closing(identity.for_solo())).path.with_suffix(""),
                secrets.token_urlsafe(),
            )
            address = await stack.enter_async_context(private_server(folder, password))
        elif address is None:
            here = await finding.versions_at(THIS_MACHINE)
            address = THIS_MACHINE if here else await outings.pick_server(front, may_type=False)
        # Not as the player: that would close their other window, or set a waiting game going.
        session = stack.enter_context(closing(Session(address, f"history {secrets.token_hex(3)}", password)))
        await outings.get_in(front, session)
        if given.replay:
            await session.ask(requests.Replay(given.replay, given.hand))
            await front.replay(session, given.replay, given.hand)
        elif game := given.export or given.export_deals:
            written = record.as_json if given.export else record.as_deals
            sys.stdout.buffer.write(written(*await record.fetch(session, game)))
        else:
            await _print(session, given.page)
