"""`pinochle history`: finished games, the players' record, replays and exports."""

import sys
from argparse import Namespace

from pinochle_client.commands.onlooker import onlooker
from pinochle_client.model.front import Front
from pinochle_client.model.history.replay import Replay
from pinochle_client.net.session import Session
from pinochle_client.text import past_games
from pinochle_client.text.columns import print_rows
from pinochle_client.text.i18n import _
from pinochle_protocol import requests
from pinochle_protocol.record import RecordedHand, Summary


async def _print(session: Session, page: int) -> None:
    games = await session.ask(requests.History(page))
    first = await session.ask(requests.Tallies(page))
    tallies = [
        first,
        *[await session.ask(requests.Tallies(page, form)) for form in first.forms if form != first.form],
    ]
    print_rows(past_games.games_table(games.games) if games.games else [[_("No finished games.")]])
    for table in (table for each in tallies if each.players for table in past_games.tally_tables(each)):
        print()
        print_rows(table)
    if games.more or any(each.more for each in tallies):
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
