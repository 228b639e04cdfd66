"""`pinochle standings`: the tournament, live or as CSV."""

import sys
from argparse import Namespace
from pathlib import Path

from pinochle_client.commands.onlooker import onlooker
from pinochle_client.model.front import Front
from pinochle_client.model.tournament import Tournament
from pinochle_client.text import standings
from pinochle_client.text.i18n import _
from pinochle_client.text.trouble import Trouble
from pinochle_protocol import requests


async def run(front: Front, given: Namespace) -> None:
    async with onlooker(front, given) as session:
        if given.csv is None:
            await front.visit(session, Tournament)
            return
        if (found := (await session.ask(requests.Standings())).standings) is None:
            raise Trouble(_("There is no tournament."))
    _write(standings.as_csv(found), given.csv)


def _write(text: str, path: str) -> None:
    try:
        # Excel reads a file as UTF-8 only if it starts with a byte order mark.
        Path(path).write_bytes(text.encode("utf-8-sig")) if path else sys.stdout.buffer.write(text.encode())
    except OSError as error:
        raise Trouble(f"{path}: {error.strerror}") from None
