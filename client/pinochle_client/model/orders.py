"""The organiser's orders, as the commands and the console both give them."""

from contextlib import suppress

from pinochle_client.net.connection import Connection
from pinochle_client.net.session import Session
from pinochle_client.text.evening import Evening
from pinochle_client.text.i18n import _
from pinochle_client.text.trouble import Refused, Trouble
from pinochle_protocol import replies, requests
from pinochle_protocol.messages import Ok
from pinochle_protocol.standings import Standings
from pinochle_protocol.text import typed_key

Server = Connection | Session

_IN_FIRST_RELEASE = (
    requests.RemovePlayer,
    requests.CloseTable,
    requests.Notice,
    requests.Stop,
    requests.StartTournament,
    requests.PauseTournament,
    requests.EndTournament,
)


async def reference_of(server: Server) -> replies.Reference | None:
    with suppress(Refused):
        return await server.ask(requests.Reference())
    return None


async def look(server: Server, reference: replies.Reference | None) -> Evening:
    return Evening(
        await server.ask(requests.Players()),
        (await server.ask(requests.List())).tables,
        (await server.ask(requests.Standings())).standings,
        await server.ask(requests.Overview()) if reference else None,
        reference,
    )


def require_support(order: requests.Order[Ok], reference: replies.Reference | None) -> None:
    """The first release's server would ignore `on_timeout`, and call the other new orders malformed."""
    usual_tournament = isinstance(order, requests.OpenTournament) and order.on_timeout == "forfeit"
    if reference is None and not (usual_tournament or isinstance(order, _IN_FIRST_RELEASE)):
        raise Trouble(_("This server is too old for that order. Stop it, and start it again."))


def admission(event: Standings | None, name: str) -> requests.GiveSeat:
    """A bot's place: if possible as a person's partner, and otherwise where most of the round is left."""
    if event is None or event.stage != "playing":
        raise Trouble(_("No tournament is under way."))
    teams = [each.team for each in event.teams]
    if any(typed_key(name) == typed_key(each) and each not in event.bots for team in teams for each in team):
        raise Trouble(_("Someone of that name has a place already."))
    if not event.bots:
        raise Trouble(_("No bot has a place to give up."))
    among_bots = {each for team in teams if set(team) <= set(event.bots) for each in team}
    played = {each: table.played for table in event.tables for each in table.seats}
    return requests.GiveSeat(name, min(event.bots, key=lambda bot: (bot in among_bots, played.get(bot, 0))))


async def give(server: Server, order: requests.Order[Ok]) -> str:
    """Give the order, and say what came of it."""
    match await server.ask(order):
        case replies.SeatGiven(when="next_deal"):
            return _("Done. They play from the next deal.")
        case replies.SeatGiven(when="next_round"):
            return _("Done. They play from the next round.")
    return _("Done.")
