"""`pinochle history`: finished games, the players' record, replays, exports and the night's summary."""

import sys
from argparse import Namespace
from pathlib import Path

from pinochle_client.commands.onlooker_session import onlooker
from pinochle_client.model.front import Front
from pinochle_client.model.history.honours import caught_up
from pinochle_client.model.history.replay import Replay, whole_hand
from pinochle_client.net.session import Session
from pinochle_client.text import night_html, past_games
from pinochle_client.text.columns import print_rows
from pinochle_client.text.errors import ExplainedError, Refused
from pinochle_client.text.i18n import _
from pinochle_protocol import requests
from pinochle_protocol.record import Position, RecordedHand, Summary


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


async def _summary(session: Session) -> str:
    night = await caught_up(session.ask, requests.Tonight())
    hands: dict[night_html.HandId, list[Position]] = {}
    for key in dict.fromkeys((each.game, each.hand) for each in night.honours if each.game):
        try:
            hands[key] = await whole_hand(session, requests.Replay(*key))
        except Refused as refused:
            if refused.code != "not_allowed":  # which it is if another table is playing that preset deal
                raise
    return night_html.document(night, hands)


def _write(text: str, path: str) -> None:
    try:
        Path(path).write_text(text, "utf-8")
    except OSError as error:
        raise ExplainedError(f"{path}: {error.strerror}") from None


async def run(front: Front, given: Namespace) -> None:
    async with onlooker(front, given) as session:
        if given.replay:
            await session.ask(requests.Replay(given.replay, given.hand))
            await front.visit(session, lambda player: Replay(player, given.replay, given.hand))
        elif given.summary is not None:
            _write(await _summary(session), given.summary)
        elif game := given.export or given.export_deals:
            written = past_games.as_json if given.export else past_games.as_deals
            sys.stdout.buffer.write(written(*await _export(session, game)))
        else:
            await _print(session, given.page)
