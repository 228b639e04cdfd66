"""`pinochle admin`: the organiser's orders."""

from argparse import Namespace
from contextlib import suppress

from pinochle_client.commands import supervisor
from pinochle_client.net.connection import Connection
from pinochle_client.net.organiser import as_organiser
from pinochle_client.profile import rules_file
from pinochle_client.profile.files import DEFAULT_DATA
from pinochle_client.text import words
from pinochle_client.text.columns import print_rows
from pinochle_client.text.i18n import _
from pinochle_client.text.trouble import Refused, Unreachable
from pinochle_protocol import requests
from pinochle_protocol.messages import Ok


def _print(rows: list[list[str]], omitted: int) -> None:
    print_rows(rows)
    if omitted:
        print(_("and {n} more", n=omitted))


async def _list_players(server: Connection) -> None:
    reply = await server.ask(requests.Players())
    rows = [[each.name, each.table or "", each.address or _("away")] for each in reply.players]
    _print([[_("name"), _("table"), _("address")], *rows], reply.omitted)


async def _list_tables(server: Connection) -> None:
    reply, reference = await server.ask(requests.List()), None
    with suppress(Refused):
        reference = await server.ask(requests.Reference())
    rows = [[_("table"), _("name"), "", _("Players"), _("Rules")]]
    for each in reply.tables:
        names = ", ".join(seat.name for seat in each.seats if seat)
        rows.append([each.table, each.name, each.phase, names, words.terms(each.options, reference)])
    _print(rows, reply.omitted)


def _order(given: Namespace) -> requests.Order[Ok]:
    match given.order, getattr(given, "step", None):
        case "remove", _:
            return requests.RemovePlayer(" ".join(given.words))
        case "close", _:
            return requests.CloseTable(given.table)
        case "notice", _:
            return requests.Notice(" ".join(given.words))
        case "tournament", "open":
            known = requests.OpenTournament.__struct_fields__
            chosen = {name: value for name, value in vars(given).items() if name in known}
            if "rules" in chosen:
                chosen["rules"] = rules_file.read(given.rules)
            return requests.OpenTournament(**chosen)
        case "tournament", "pause" | "resume":
            return requests.PauseTournament(given.step == "pause")
        case "tournament", step:
            return requests.StartTournament() if step == "start" else requests.EndTournament()
    return requests.Stop()


async def run(given: Namespace) -> None:
    data = given.data or DEFAULT_DATA
    try:
        async with as_organiser(data) as (server, _key):
            if given.order in ("players", "tables"):
                await (_list_players if given.order == "players" else _list_tables)(server)
                return
            await server.ask(_order(given))
            if given.order == "stop":
                await server.closed.wait()
    except Unreachable:
        if given.order != "stop" or not supervisor.server_is_coming_back(data):
            raise
        supervisor.ask_to_stop(data)
    print(_("Done."))
