"""`pinochle history`: finished games, the players' record, replays and exports."""

import sys
from argparse import Namespace

from pinochle_client.commands.onlooker import onlooker
from pinochle_client.model.front import Front
from pinochle_client.model.history import Replay
from pinochle_client.net.session import Session
from pinochle_client.text import past_games
from pinochle_client.text.columns import print_rows
from pinochle_client.text.i18n import _
from pinochle_protocol import requests
from pinochle_protocol.record import RecordedHand, Summary


async def _print(session: Session, page: int) -> None:
    games, tallies = await session.ask(requests.History(page)), await session.ask(requests.Tallies(page))
    listed = games.games
    print_rows(past_games.games_table(listed) if listed else [[_("No finished games.")]])
    for table in past_games.tally_tables(tallies) if tallies.players else ():
        print()
        print_rows(table)
    if games.more or tallies.more:
        print("\n" + _("There is more: add --page {n}.", n=page + 1))


async def _export(session: Session, game: str) -> tuple[Summary, list[RecordedHand]]:
    pages = [await session.ask(requests.Export(game))]
    while pages[-1].more:
        pages.append(await session.ask(requests.Export(game, len(pages) + 1)))
    return pages[0].summary, [hand for page in pages for hand in page.hands]


async def run(front: Front, given: Namespace) -> None:
    async with onlooker(front, given) as session:
        if given.replay:
            await session.ask(requests.Replay(given.replay, given.hand))
            await front.visit(session, lambda player: Replay(player, given.replay, given.hand))
        elif game := given.export or given.export_deals:
            written = past_games.as_json if given.export else past_games.as_deals
            sys.stdout.buffer.write(written(*await _export(session, game)))
        else:
            await _print(session, given.page)
