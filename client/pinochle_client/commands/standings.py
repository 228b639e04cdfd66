"""`pinochle standings`: a tournament, live or as CSV, or the list of them all."""

import sys
from argparse import Namespace
from functools import partial
from itertools import count
from pathlib import Path

from pinochle_client.commands import ways_to_join
from pinochle_client.commands.onlooker_session import onlooker
from pinochle_client.model.front import Front
from pinochle_client.model.tournament.page import Tournament
from pinochle_client.net.organiser import read_key
from pinochle_client.net.session import Session
from pinochle_client.profile.files import default_data
from pinochle_client.text import standings_text
from pinochle_client.text.columns import print_rows
from pinochle_client.text.errors import ExplainedError
from pinochle_client.text.i18n import _
from pinochle_protocol import requests
from pinochle_protocol.address import is_loopback, parse_address
from pinochle_protocol.standings import Standings


async def run(front: Front, given: Namespace) -> None:
    async with onlooker(front, given) as session:
        if given.list:
            await _list(session)
        elif given.csv is not None:
            _write(standings_text.as_csv(await _find(session, given.tournament)), given.csv)
        elif given.deals_csv is not None:
            _write(await _deals(session, await _find(session, given.tournament)), given.deals_csv)
        else:
            if given.tournament:
                await _find(session, given.tournament)  # so that a wrong id is an error, not a screen
            await _learn_web_address(session)
            await front.visit(session, partial(Tournament, key=given.tournament))


async def _learn_web_address(session: Session) -> None:
    """It is known only on the host's own machine."""
    key = read_key(default_data())
    host, port = session.link.address
    ours = key and is_loopback(host) and parse_address(key.address).port == port
    if ours and (ways := await ways_to_join.current(default_data())):
        session.venue.web_address = ways.link


async def _find(session: Session, key: str | None) -> Standings:
    if (found := (await session.ask(requests.Standings(key))).standings) is None:
        raise ExplainedError(_("There is no tournament."))
    return found


async def _list(session: Session) -> None:
    tournaments: list[Standings] = []
    for page in count(1):
        reply = await session.ask(requests.Tournaments(page))
        tournaments += reply.tournaments
        if not reply.more:
            break
    if tournaments:
        print_rows(standings_text.list_table(tournaments))
    else:
        print_rows([[_("No tournament has been played.")]])


async def _deals(session: Session, standings: Standings) -> str:
    wanted = (requests.DealResults(deal + 1, standings.id) for deal in range(standings.deals_finished))
    return standings_text.deals_as_csv(standings, [(await session.ask(each)).results for each in wanted])


def _write(text: str, path: str) -> None:
    try:
        # Excel reads a file as UTF-8 only if it starts with a byte order mark.
        Path(path).write_bytes(text.encode("utf-8-sig")) if path else sys.stdout.buffer.write(text.encode())
    except OSError as error:
        raise ExplainedError(f"{path}: {error.strerror}") from None
