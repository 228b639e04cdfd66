"""Walking away from a table, and what is asked first if a game is going on."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from pinochle_client.model.action import Action
from pinochle_client.model.common.tables import leave_table
from pinochle_client.model.player import Player
from pinochle_client.model.questions import Question
from pinochle_client.text import sides
from pinochle_client.text.errors import ExplainedError
from pinochle_client.text.i18n import _
from pinochle_protocol import requests

QUIT_SECONDS = 2


async def _quit(player: Player) -> None:
    if not (player.session.venue.private or player.onlooker):
        player.session.has_quit = True
        with suppress(ExplainedError, TimeoutError):  # if the server cannot be told, they are only away
            await asyncio.wait_for(player.session.ask(requests.Quit()), QUIT_SECONDS)
    player.quit()


async def _quit_unless_signed_up(player: Player) -> None:
    entrant = None
    with suppress(ExplainedError, TimeoutError):
        entrant = (await asyncio.wait_for(player.session.ask(requests.Standings()), QUIT_SECONDS)).you.entrant
    if entrant is None:
        await _quit(player)
        return
    answers = [
        Action("no", _("Stay")),
        Action("yes", _("Quit; I will be right back"), player.quit),
        Action("withdraw", _("Withdraw, and quit"), partial(_quit, player)),
    ]
    player.open(Question(f"{_('You are signed up for the tournament.')} {_('Go anyway?')}", answers))


async def leave_now(player: Player) -> None:
    await (_quit(player) if player.session.venue.private else leave_table(player.session))


async def _hand_over(player: Player, then: Callable[[Player], Awaitable[None]]) -> None:
    await player.session.ask(requests.HandOver())
    await then(player)


def _question(state: str, *answers: Action) -> Question:
    return Question(f"{state} {_('Go anyway?')}", [Action("no", _("Keep playing")), *answers])


def _leaving(player: Player) -> object:
    session = player.session
    view = player.view
    if session.venue.private:
        return _quitting(player)
    if not session.playing or player.in_tutorial:
        return leave_now(player)
    if view.round and view.round.mixer:
        sit_out = Action("sitout", _("Sit out the next round"), requests.SitOut())
        go = Action("yes", _("Leave the mixer"), partial(leave_now, player))
        return _question(_("A bot will finish your round."), sit_out, go)
    to_bot = Action("bot", _("Give my seat to a bot, and leave"), partial(_hand_over, player, leave_now))
    if player.has_stand_in or view.options.on_timeout == "bot":
        return _question(_("The game is not over."), replace(to_bot, name="yes"))
    if view.round:
        give_up = Action("yes", _("Forfeit this deal for my team"), partial(leave_now, player))
        state = _("Leaving forfeits this deal, unless you give your seat to a bot.")
        return _question(state, to_bot, give_up)
    if sides.alone(view):
        forfeit = Action("yes", _("Forfeit, which ends the game"), partial(leave_now, player))
        return _question(_("The game is not over."), to_bot, forfeit)
    forfeit = Action("yes", _("Forfeit the game for my team"), partial(leave_now, player))
    return _question(_("The game is not over, and your team may forfeit."), to_bot, forfeit)


def _quitting(player: Player) -> object:
    if player.in_tutorial:
        return leave_now(player)
    if not player.session.playing:
        return _quit_unless_signed_up(player)
    view = player.view
    go = player.quit
    if sum(1 for seat in view.seats if seat and not seat.bot) == 1 and not view.round:
        saved = _("The game is saved, and waits for you to come back.")
        return _question(saved, Action("yes", _("Quit"), go))
    state = _("The game is not over.")
    if view.round and not player.has_stand_in:
        state = _("Your table will wait until your grace ends. Then a bot plays until you are back.")
    elif (
        view.options.on_timeout == view.options.on_away == "forfeit"
        and view.options.turn_seconds
        and not player.has_stand_in
    ):
        state = _("If your time runs out while you are gone, your team may forfeit.")
        if sides.alone(view):
            state = _("If your time runs out while you are gone, you forfeit.")
    to_bot = Action("bot", _("Let a bot play for me, and quit"), partial(_hand_over, player, _quit))
    return _question(state, to_bot, Action("yes", _("Quit; I will be right back"), go))


def leave(player: Player, label: str, *keys: str) -> Action:
    return Action("leave", label, partial(_leaving, player), keys)


def quit_client(player: Player, *keys: str) -> Action:
    return Action("quit", _("Quit"), partial(_quitting, player), keys)
