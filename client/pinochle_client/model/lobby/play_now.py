"""Play now: getting a seat with one tap."""

from functools import partial

from pinochle_client.model.action import Action
from pinochle_client.model.common.leaving import leave_now
from pinochle_client.model.common.tables import start_tutorial
from pinochle_client.model.player import Player
from pinochle_client.model.questions import Question
from pinochle_client.model.tournament.page import Tournament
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


def _offer_of_the_tutorial(player: Player) -> Question:
    answers = [
        Action("yes", _("Learn in one hand"), partial(start_tutorial, player.session)),
        Action("no", _("Play now, with help"), partial(_play_now, player, True)),
    ]
    return Question(_("New to pinochle? The tutorial teaches it in one hand, with no clock."), answers)


async def _play_now(player: Player, beginner: bool) -> None:
    settings = player.settings
    settings.change(beginner=beginner, asked_if_new=True)
    if beginner and not settings.knows_of_tutorial:
        settings.change(knows_of_tutorial=True)
        player.open(_offer_of_the_tutorial(player))
        return
    find_a_seat = partial(_find_a_seat, player, requests.PlayNow(offer=True, learning=beginner))
    found = await player.session.ask(requests.Standings())
    if found.standings and found.standings.takes_entries and not found.you.entrant:
        answers = [
            Action("yes", _("Tournament"), partial(Tournament, player)),
            Action("no", _("Play now"), find_a_seat),
        ]
        player.open(Question(_("A tournament is open for sign-up. Look at it first?"), answers))
    else:
        await find_a_seat()


async def _leave_tutorial(player: Player, to_play: bool) -> None:
    player.settings.change(beginner=True, knows_of_tutorial=True)
    await leave_now(player)
    if to_play:
        await _play_now(player, beginner=True)


def after_the_tutorial(player: Player) -> list[Action]:
    """From now on, Play now leads to learning tables."""
    finish = Action("yes", _("Finish"), partial(_leave_tutorial, player, False))
    play = Action("play", _("Play now, with help"), partial(_leave_tutorial, player, True))
    return [finish] if player.session.venue.private else [finish, play]


def play_now(player: Player) -> Action:
    return Action(
        "play", _("Play now"), partial(_play_now, player, player.settings.beginner), ("p",), "primary"
    )


def play_as_beginner(player: Player) -> Action:
    return Action("beginner", _("I am new: play with help"), partial(_play_now, player, True))
