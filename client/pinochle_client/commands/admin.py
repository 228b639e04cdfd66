"""`pinochle admin`: the organiser's orders, proved by a key in the server's data folder."""

import asyncio
from argparse import Namespace
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path
from typing import Any

import msgspec

from pinochle_client.net.connection import Connection, Dropped, Refused, Trouble, Unreachable, dial
from pinochle_client.profile.files import FOLDERS
from pinochle_client.text import house_rules, words
from pinochle_client.text.columns import print_rows
from pinochle_client.text.i18n import _
from pinochle_protocol import ORGANISER_FILE, requests
from pinochle_protocol.address import parse_address
from pinochle_protocol.framing import Message
from pinochle_protocol.view import Listing

DEFAULT_DATA = FOLDERS.user_data_path / "server"


class Key(msgspec.Struct):
    address: str  # from this machine
    public: str
    secret: str


@asynccontextmanager
async def as_organiser(data: Path) -> AsyncIterator[tuple[Connection, Key]]:
    not_running = Unreachable(
        _("No server is running with {folder}. Start one, or give its --data.", folder=data)
    )
    try:
        key = msgspec.json.decode((data / ORGANISER_FILE).read_bytes(), type=Key)
        connection = await dial(parse_address(key.address), lambda message: None)
    except PermissionError:
        raise Trouble(_("Only the owner of {folder} can give the server orders.", folder=data)) from None
    except (OSError, ValueError, Unreachable):
        raise not_running from None
    with closing(connection):
        try:
            await asyncio.wait_for(connection.ask(requests.Organise(key.secret)), 5)
        except (Refused, Dropped, TimeoutError):
            raise not_running from None
        yield connection, key


def _print_omitted(reply: Message) -> None:
    if reply["omitted"]:
        print(_("and {n} more", n=reply["omitted"]))


def _tournament_order(given: Namespace) -> requests.Order:
    if given.step == "open":
        chosen: dict[str, Any] = {
            name: getattr(given, name) for name in requests.OpenTournament.__struct_fields__ if name in given
        }
        if "rules" in chosen:
            chosen["rules"] = house_rules.read(given.rules)
        return requests.OpenTournament(**chosen)
    if given.step in ("pause", "resume"):
        return requests.PauseTournament(given.step == "pause")
    return requests.StartTournament() if given.step == "start" else requests.EndTournament()


async def give(given: Namespace) -> None:
    async with as_organiser(given.data or DEFAULT_DATA) as (server, _key):
        match given.order:
            case "players":
                reply = await server.ask(requests.Players())
                rows = [
                    [each["name"], each["table"] or "", each["address"] or _("away")]
                    for each in reply["players"]
                ]
                print_rows([[_("name"), _("table"), _("address")], *rows])
                _print_omitted(reply)
            case "tables":
                reply = await server.ask(requests.List())
                rows = [
                    [
                        each.table,
                        each.name,
                        each.phase,
                        ", ".join(seat.name for seat in each.seats if seat),
                        words.terms(each.options),
                    ]
                    for each in msgspec.convert(reply["tables"], list[Listing])
                ]
                print_rows([[_("table"), _("name"), "", _("Players"), _("Rules")], *rows])
                _print_omitted(reply)
            case "remove":
                await server.ask(requests.RemovePlayer(" ".join(given.words)))
            case "close":
                await server.ask(requests.CloseTable(given.table))
            case "notice":
                await server.ask(requests.Notice(" ".join(given.words)))
            case "tournament":
                await server.ask(_tournament_order(given))
            case "stop":
                await server.ask(requests.Stop())
                await server.closed.wait()
        if given.order not in ("players", "tables"):
            print(_("Done."))
