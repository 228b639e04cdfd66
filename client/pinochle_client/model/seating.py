"""A table before its game: seats, bots, settings and the start."""

from functools import partial

from pinochle_client.model import chat, forms, invitation, leaving
from pinochle_client.model.dialogs import Action, Question, confirmation, proposal
from pinochle_client.model.player import Player
from pinochle_client.model.rules_form import RulesForm
from pinochle_client.text import sides, words
from pinochle_client.text.i18n import _
from pinochle_protocol import requests
from pinochle_protocol.view import SeatView, View


def start(player: Player) -> Action:
    if player.view.play_now:
        return Action("start", _("Start with bots"), requests.StartWithBots(player.settings.level))
    if all(player.view.seats) or not player.view.hosting:
        return Action("start", _("Start"), requests.Start())
    fill = partial(player.session.start_with_bots, player.settings.level)
    return Action("start", _("Start"), confirmation(_("Fill the free seats with bots, and start?"), fill))


def swap_asked(view: View) -> Question | None:
    for asker, wanted in view.swaps:
        if wanted == view.you.seat:
            text = _("{name} asks to swap seats with you. Agree?", name=sides.who(view, asker))
            return proposal(text, requests.Swap(asker), requests.Swap(asker, agree=False))
    return None


def actions(player: Player) -> list[Action]:
    view, offered = player.view, [leaving.leave(player)]
    if question := swap_asked(view):
        offered += question.answers
    if not all(view.seats) and view.you.seat is None:
        offered.append(Action("sit", _("Take a seat"), requests.Sit(view.table)))
    if view.play_now:
        offered += [] if view.you.seat is None else [start(player)]
    elif view.hosting:
        draw = _("Draw seats") if sides.alone(view) else _("Draw partners")
        offered += [
            Action("draw", draw, requests.DrawPartners())
            if all(view.seats) and player.session.has_play_now
            else Action("bot", _("Add a bot"), requests.AddBot(level=player.settings.level)),
            Action("options", _("Options"), partial(forms.options_form, player)),
            Action("rules", _("Rules"), partial(RulesForm, player)),
            start(player),
        ]
    return [*offered, *invitation.invite(player), chat.open_chat()]


def _taken_seat_actions(player: Player, seat: int, occupant: SeatView) -> list[Action]:
    view, offered = player.view, []
    can_rearrange = player.session.has_play_now and seat != view.you.seat
    if can_rearrange and view.you.seat is not None:
        asked = (view.you.seat, seat) in view.swaps
        label = _("Cancel") if asked else _("Swap")
        offered.append(Action(f"swap {seat}", label, requests.Swap(seat, agree=not asked)))
    if view.hosting and occupant.bot:
        offered.append(Action(f"remove {seat}", _("Remove"), requests.RemoveBot(seat)))
    elif view.hosting and can_rearrange:
        text = _("Ask {name} to leave this table?", name=occupant.name)
        offered.append(Action(f"dismiss {seat}", _("Remove"), confirmation(text, requests.Dismiss(seat))))
    return offered


def seat_actions(player: Player, seat: int) -> list[Action]:
    view = player.view
    if occupant := view.seats[seat]:
        return _taken_seat_actions(player, seat, occupant)
    offered = [Action(f"sit {seat}", _("Sit"), requests.Sit(view.table, seat))]
    if view.hosting and not view.play_now:
        levels: tuple[requests.Level, ...] = ("normal", "easy", "expert")
        bots = [Action(level, words.level_name(level), requests.AddBot(seat, level)) for level in levels]
        which = Question(_("How well should the bot play?"), bots)
        offered.append(Action(f"bot {seat}", _("Add bot"), which))
    return offered


def seat_note(view: View, seat: int) -> str:
    occupant = view.seats[seat]
    if occupant and occupant.bot:
        return _("{level} bot", level=words.level_name(occupant.bot))
    if seat == view.you.seat:
        return _("you")
    return _("away") if occupant and not occupant.connected else ""


def _awaited(view: View) -> str:
    people = [seat for seat in view.seats if seat and not seat.bot]
    sentences = []
    if free := view.seats.count(None):
        sentences.append(_("Waiting for {n} more.", n=free))
    if here := [seat.name for seat in people if seat.connected]:
        sentences.append(_("Here: {names}.", names=", ".join(here)))
    if away := [seat.name for seat in people if not seat.connected]:
        sentences.append(_("Waiting for {names} to come back.", names=", ".join(away)))
    return " ".join([*sentences, _("The game starts when everyone is here.")])


def advice(view: View) -> str:
    if question := swap_asked(view):
        return question.text
    for asker, wanted in view.swaps:
        if asker == view.you.seat:
            return _("You have asked {name} to swap seats.", name=sides.who(view, wanted))
    if view.play_now:
        return _awaited(view)
    if all(view.seats):
        return (
            _("Everyone is seated. Start when you like.") if view.hosting else _("The host starts the game.")
        )
    if view.you.seat is None and sides.alone(view):
        return _("Pick a seat. Everyone plays alone.")
    if view.you.seat is None:
        return _("Pick a seat. Partners sit opposite each other.")
    return _("Wait for friends, or add bots.") if view.hosting else _("Waiting for more players.")


def terms(player: Player) -> str:
    """Besides the clock, which has a sentence of its own."""
    extras = words.extras(player.view.options, player.session.reference)
    return " · ".join([*extras, *([_("preset deals")] if player.view.preset else [])])
