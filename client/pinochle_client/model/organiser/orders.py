"""The organiser's orders, as the commands and the console both give them."""

from pinochle_client.net.connection import Connection
from pinochle_client.net.session import Session
from pinochle_client.text.errors import ExplainedError
from pinochle_client.text.i18n import _
from pinochle_client.text.organiser_status import Evening
from pinochle_protocol import replies, requests
from pinochle_protocol.messages import Ok
from pinochle_protocol.standings import Standings
from pinochle_protocol.text import typed_key

Server = Connection | Session


async def look(server: Server, reference: replies.Reference) -> Evening:
    return Evening(
        await server.ask(requests.Players()),
        (await server.ask(requests.List())).tables,
        (await server.ask(requests.Standings())).standings,
        await server.ask(requests.Overview()),
        reference,
    )


def admission(standings: Standings | None, name: str) -> requests.GiveSeat:
    """A bot's place: if possible as a person's partner, and otherwise where most of the round is left."""
    if standings is None or standings.stage != "playing":
        raise ExplainedError(_("No tournament is under way."))
    if standings.mixer:
        raise ExplainedError(_("A mixer has no fixed teams. Anyone can sign up for its next round."))
    teams = [each.team for each in standings.teams]
    if any(
        typed_key(name) == typed_key(each) and each not in standings.bots for team in teams for each in team
    ):
        raise ExplainedError(_("Someone of that name has a place already."))
    if not standings.bots:
        raise ExplainedError(_("No bot has a place to give up."))
    among_bots = {each for team in teams if set(team) <= set(standings.bots) for each in team}
    played = {each: table.played for table in standings.tables for each in table.seats}
    return requests.GiveSeat(
        name, min(standings.bots, key=lambda bot: (bot in among_bots, played.get(bot, 0)))
    )


async def give(server: Server, order: requests.Order[Ok]) -> str:
    """Give the order, and say what came of it."""
    match await server.ask(order):
        case replies.SeatGiven(when="next_deal"):
            return _("Done. They play from the next deal.")
        case replies.SeatGiven(when="next_round"):
            return _("Done. They play from the next round.")
    return _("Done.")
