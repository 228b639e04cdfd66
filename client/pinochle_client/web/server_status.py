"""What the first pages learn of the server, as an onlooker."""

from contextlib import closing
from typing import NamedTuple

from pinochle_client.gateway.server_link import GuestLink
from pinochle_client.text.errors import ExplainedError
from pinochle_protocol import replies, requests
from pinochle_protocol.standings import Standings


class ServerStatus(NamedTuple):
    shut_out: ExplainedError | None = None  # what kept the onlooker out, who then knows nothing more
    table_is_gone: bool = False
    open_for_entries: Standings | None = None
    table_number: int | None = None


async def _open_for_entries(link: GuestLink) -> Standings | None:
    standings = (await link.ask(requests.Standings())).standings
    return standings if standings and standings.takes_entries else None


async def fetch_status(link: GuestLink, table: str) -> ServerStatus:
    link.onlooker = True
    with closing(link):
        try:
            await link.connect()
            listed = await link.ask(requests.List()) if table else replies.TableList(())
            number = next(
                (each.number for each in listed.tables if table in (each.table, str(each.number))), None
            )
            table_is_gone = bool(table) and number is None and not listed.omitted
            return ServerStatus(None, table_is_gone, await _open_for_entries(link), number)
        except ExplainedError as error:
            return ServerStatus(error)
