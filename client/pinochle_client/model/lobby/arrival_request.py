"""What a guest wished for, by the link or the button that brought them."""

from collections.abc import Mapping

from pinochle_client.model.action import Action
from pinochle_client.model.lobby.play_now import play_now
from pinochle_client.model.player import Player
from pinochle_client.model.questions import Question
from pinochle_client.model.tournament.page import Tournament
from pinochle_client.text import words
from pinochle_client.text.i18n import _
from pinochle_protocol import requests
from pinochle_protocol.view import Listing


def _partners_seat(table: Listing, inviter: str) -> int | None:
    """A free one on the side of that seat."""
    seats = range(len(table.seats))
    side = next((table.sides[seat] for seat in seats if str(seat) == inviter), None)
    return next((seat for seat in seats if table.sides[seat] == side and not table.seats[seat]), None)


async def _go_to(player: Player, table_id: str, inviter: str) -> None:
    session = player.session
    table = next(
        (each for each in (await session.ask(requests.List())).tables if each.table == table_id), None
    )
    elsewhere = [play_now(player), Action("lobby", _("See the tables"))]
    if table is None or table.tournament:
        player.open(Question(_("That table has been closed."), elsewhere))
    elif all(table.seats):
        text = _("Every seat at table {id} is taken.", id=table.number)
        watch = Action("watch", _("Watch"), requests.Watch(table_id))
        player.open(Question(text, [watch, *elsewhere], words.table_title(table.number)))
    else:
        seat = _partners_seat(table, inviter)
        await session.ask(requests.Sit(table_id, seat))
        if inviter and seat is None:
            session.say(_("Their partner's seat is taken, so you have another. You can ask to swap."))


async def _join_mixer(player: Player) -> None:
    """The link may be older than the mixer that it was for."""
    player.open(Tournament(player))
    standings = (await player.session.ask(requests.Standings())).standings
    if standings and standings.mixer and standings.takes_entries:
        await player.session.ask(requests.SignUp())


def follow(player: Player, wishes: Mapping[str, str]) -> None:
    view = player.known.view
    table = wishes.get("table", "").lower()
    if table and not player.session.playing and not (view and view.table == table):
        player.start(_go_to(player, table, wishes.get("with", "")))
    elif view is None and "mixer" in wishes:
        player.start(_join_mixer(player))
    elif view is None and "tournament" in wishes:
        player.open(Tournament(player))
    elif view is None and "play" in wishes:
        player.do(play_now(player))
