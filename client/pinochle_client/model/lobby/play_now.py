"""Play now: getting a seat with one tap."""

from functools import partial

from pinochle_client.model.action import Action
from pinochle_client.model.player import Player
from pinochle_client.model.questions import Question
from pinochle_client.text.i18n import _
from pinochle_protocol import requests
from pinochle_protocol.view import Listing


async def _find_a_seat(player: Player, request: requests.PlayNow) -> None:
    placed = await player.session.ask(request)
    await player.session.catch_up()
    if placed.offer:
        player.open(_offer_of_a_seat(player, placed.offer))
    elif placed.seat is None:
        player.session.say(_("You watch this deal, and play from the next."))


def _offer_of_a_seat(player: Player, table: Listing) -> Question:
    names = ", ".join(seat.name for seat in table.seats if seat and not seat.bot)
    text = _(
        "A game is under way with {names}. Take a bot's seat there? If not, you get a new table.", names=names
    )
    decline = partial(_find_a_seat, player, requests.PlayNow(learning=player.settings.beginner))
    accept = partial(_find_a_seat, player, requests.PlayNow(offer=True, table=table.table))
    answers = [Action("yes", _("Take the bot's seat"), accept), Action("no", _("Open a new table"), decline)]
    return Question(text, answers, _("Play now"))


async def _play_now(player: Player, beginner: bool) -> None:
    player.settings.change(beginner=beginner, asked_if_new=True)
    await _find_a_seat(player, requests.PlayNow(offer=True, learning=beginner))


def play_now(player: Player) -> Action:
    return Action(
        "play", _("Play now"), partial(_play_now, player, player.settings.beginner), ("p",), "primary"
    )


def play_as_beginner(player: Player) -> Action:
    return Action("beginner", _("I am new: play with help"), partial(_play_now, player, True))
