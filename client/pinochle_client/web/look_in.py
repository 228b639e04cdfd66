"""What the first pages learn of the server, as an onlooker."""

from contextlib import closing
from typing import NamedTuple

from pinochle_client.gateway.server_link import GuestLink
from pinochle_client.text.errors import ExplainedError
from pinochle_protocol import requests


class Glimpse(NamedTuple):
    shut_out: ExplainedError | None = None  # what kept the onlooker out, who then knows nothing more
    table_is_gone: bool = False
    sign_up_is_open: bool = False


async def _is_gone(link: GuestLink, table: str) -> bool:
    listed = await link.ask(requests.List())
    return not listed.omitted and all(each.table != table for each in listed.tables)


async def _sign_up_is_open(link: GuestLink) -> bool:
    standings = (await link.ask(requests.Standings())).standings
    return standings is not None and standings.stage == "sign_up"


async def look_in(link: GuestLink, table: str) -> Glimpse:
    link.onlooker = True
    with closing(link):
        try:
            await link.connect()
            table_is_gone = bool(table) and await _is_gone(link, table)
            return Glimpse(None, table_is_gone, await _sign_up_is_open(link))
        except ExplainedError as error:
            return Glimpse(error)
