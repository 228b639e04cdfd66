"""What the first pages learn of the server, as an onlooker."""

from contextlib import closing
from typing import NamedTuple

from pinochle_client.gateway.server_link import GuestLink
from pinochle_client.text.errors import ExplainedError
from pinochle_protocol import requests
from pinochle_protocol.standings import Standings


class Glimpse(NamedTuple):
    shut_out: ExplainedError | None = None  # what kept the onlooker out, who then knows nothing more
    table_is_gone: bool = False
    open_for_entries: Standings | None = None


async def _is_gone(link: GuestLink, table: str) -> bool:
    listed = await link.ask(requests.List())
    return not listed.omitted and all(each.table != table for each in listed.tables)


async def _open_for_entries(link: GuestLink) -> Standings | None:
    standings = (await link.ask(requests.Standings())).standings
    return standings if standings and standings.takes_entries else None


async def look_in(link: GuestLink, table: str) -> Glimpse:
    link.onlooker = True
    with closing(link):
        try:
            await link.connect()
            table_is_gone = bool(table) and await _is_gone(link, table)
            return Glimpse(None, table_is_gone, await _open_for_entries(link))
        except ExplainedError as error:
            return Glimpse(error)
