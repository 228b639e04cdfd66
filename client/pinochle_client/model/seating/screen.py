"""What a table shows before its game, and what can be done there."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple, get_args

from pinochle_client.model.action import Action, shortcut
from pinochle_client.model.common import chat, invitation, leaving, our_rules, settings, tables
from pinochle_client.model.controls import Controls
from pinochle_client.model.editor import Editor
from pinochle_client.model.game.felt import Edge, edge_of
from pinochle_client.model.player import Player
from pinochle_client.model.questions import Question, confirmation, proposal
from pinochle_client.model.seating.house_rules import edit_rules
from pinochle_client.text import sides, words
from pinochle_client.text.errors import Miswritten
from pinochle_client.text.i18n import _
from pinochle_protocol import requests
from pinochle_protocol.errors import Error
from pinochle_protocol.fields import Level
from pinochle_protocol.view import Listing, View


class Chair(NamedTuple):
    edge: Edge
    compass: str
    side: int
    name: str
    note: str
    taken: bool
    mine: bool
    actions: Sequence[Action]


class SeatingScreen(NamedTuple):
    controls: Controls
    id: str  # the number by which it is called
    name: str
    chairs: Sequence[Chair]
    advice: str
    clock: str
    terms: str
    reminder: str
    expected: str  # the name of the action that the player most likely wants next


def _options_editor(player: Player) -> Editor:
    rows = settings.table_rows(requests.Configure)
    values = {row.name: getattr(player.view.options, row.name) for row in rows}
    return Editor(_("Table options"), rows, values, lambda: requests.Configure(**values))


def _option_shortcuts(player: Player) -> list[Action]:
    def setting(usage: str, label: str, *rows: str) -> Action:
        return shortcut(usage, label, lambda text: _options_editor(player).save_typed(rows, text))

    return [
        setting("clock SECONDS [forfeit|bot]", _("Set the clock"), "turn_seconds", "on_timeout"),
        setting("away bot|forfeit", _("When time runs out for someone away"), "on_away"),
        setting("speed relaxed|normal|fast", _("Speed"), "speed"),
        setting("hints on|off", _("Hints and forecasts"), "hints"),
    ]


def _add_bot(player: Player) -> Action:
    def typed(word: str) -> requests.AddBot:
        for level in get_args(Level):
            if level == (word.lower() or player.settings.level):
                return requests.AddBot(level=level)
        raise Miswritten

    return Action("bot", _("Add a bot"), partial(typed, ""), ("b",), usage="bot [LEVEL]", typed=typed)


def _other_play_now_table(player: Player) -> Listing | None:
    """One of the other kind, for new players or for the rest, at which people are waiting too."""
    view = player.view
    waiting = (each for each in player.known.tables if each.play_now and each.phase == "waiting")
    others = (each for each in waiting if each.options != view.options and not all(each.seats))
    return next(others, None) if view.play_now else None


def _why_apart(view: View, other: Listing) -> str:
    values = {"names": sides.occupants(other), "id": other.number}
    if other.options.turn_seconds > view.options.turn_seconds:
        return _("{names}: waiting at table {id}, which gives new players hints and more time.", **values)
    return _("{names}: waiting at table {id}, which has a quicker clock than this one.", **values)


def remedies(player: Player, error: Error) -> list[Action]:
    """For house rules that the table cannot take while someone is at it."""
    view = player.known.view
    if view is None or error.cause not in ("too_many_seated", "old_client"):
        return []
    answers = []
    if view.you.seat is not None and error.cause == "too_many_seated":
        answers.append(Action("stand", _("Stand up, and watch"), requests.Watch(view.table)))
    for seat, occupant in enumerate(view.seats):
        if occupant and not occupant.bot and seat != view.you.seat and error.name in (None, occupant.name):
            label = _("Ask {name} to leave", name=occupant.name)
            answers.append(Action(f"dismiss {seat + 1}", label, requests.Dismiss(seat)))
    return answers


def _steps(player: Player) -> list[Action]:
    view = player.view
    level = player.settings.level
    start = partial(Action, "start", keys=("s",), look="primary")
    steps = []
    if not all(view.seats) and view.you.seat is None:
        steps.append(Action("sit", _("Take a seat"), requests.Sit(view.table), ("t",), "primary"))
    if other := _other_play_now_table(player):
        steps.append(Action("join", _("Join table {id}", id=other.number), requests.Sit(other.table), ("j",)))
    if view.play_now:
        steps += [] if view.you.seat is None else [start(_("Start with bots"), requests.StartWithBots(level))]
    elif view.hosting and all(view.seats):
        draw = _("Draw seats") if sides.alone(view) else _("Draw partners")
        steps += [Action("draw", draw, requests.DrawPartners(), ("d",)), start(_("Start"), requests.Start())]
    elif view.hosting:
        fill = partial(tables.start_with_bots, player.session, level)
        question = confirmation(_("Fill the free seats with bots, and start?"), fill)
        steps += [_add_bot(player), start(_("Start"), question)]
    return steps


def controls(player: Player, open_help: Action) -> Controls:
    view = player.view
    tools = [leaving.leave(player, _("Leave"), "escape"), *invitation.invite(player), *chat.open_chat(player)]
    if view.hosting and not view.play_now:
        tools += [
            Action("options", _("Options"), partial(_options_editor, player), ("o",)),
            edit_rules(player),
            our_rules.open_our_rules(player),
        ]
    in_menu = [open_help, *player.front_actions, leaving.quit_client(player)]
    return Controls(_steps(player), tools, in_menu, _option_shortcuts(player) if view.hosting else ())


def swap_asked(view: View) -> Question | None:
    for asker, wanted in view.swaps:
        if wanted == view.you.seat:
            text = _("{name} asks to swap seats with you. Agree?", name=sides.who(view, asker))
            return proposal(text, requests.Swap(asker), requests.Swap(asker, agree=False))
    return None


def _chair_actions(view: View, seat: int) -> list[Action]:
    """Their names count the seats from 1, as people type them."""
    occupant = view.seats[seat]
    number = seat + 1
    offered = []
    if occupant is None:
        offered.append(Action(f"sit {number}", _("Sit"), requests.Sit(view.table, seat)))
        if view.hosting and not view.play_now:
            levels: tuple[Level, ...] = ("normal", "easy", "expert")
            bots = [Action(level, words.level_name(level), requests.AddBot(seat, level)) for level in levels]
            offered.append(
                Action(f"bot {number}", _("Add bot"), Question(_("How well should the bot play?"), bots))
            )
        return offered
    if view.you.seat not in (None, seat):
        asked = (view.you.seat, seat) in view.swaps
        offered.append(
            Action(f"swap {number}", _("Cancel") if asked else _("Swap"), requests.Swap(seat, not asked))
        )
    if view.hosting and occupant.bot:
        offered.append(Action(f"remove {number}", _("Remove"), requests.RemoveBot(seat)))
    elif view.hosting and seat != view.you.seat:
        question = confirmation(
            _("Ask {name} to leave this table?", name=occupant.name), requests.Dismiss(seat)
        )
        offered.append(Action(f"dismiss {number}", _("Remove"), question))
    return offered


def _chair(view: View, seat: int) -> Chair:
    occupant = view.seats[seat]
    note = _("away") if occupant and not occupant.connected else ""
    if occupant and occupant.bot:
        note = _("{level} bot", level=words.level_name(occupant.bot))
    return Chair(
        edge=edge_of(view, seat, None),
        compass=sides.compass(seat, len(view.seats)),
        side=view.sides[seat],
        name=occupant.name if occupant else _("free"),
        note=_("you") if seat == view.you.seat else note,
        taken=occupant is not None,
        mine=seat == view.you.seat,
        actions=_chair_actions(view, seat),
    )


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


def advice(player: Player) -> str:
    view = player.view
    for asker, wanted in view.swaps:
        if asker == view.you.seat:
            return _("You have asked {name} to swap seats.", name=sides.who(view, wanted))
    if view.play_now:
        other = _other_play_now_table(player)
        return f"{_awaited(view)} {_why_apart(view, other)}" if other else _awaited(view)
    if all(view.seats):
        return (
            _("Everyone is seated. Start when you like.") if view.hosting else _("The host starts the game.")
        )
    if view.you.seat is None and sides.alone(view):
        return _("Pick a seat. Everyone plays alone.")
    if view.you.seat is None:
        return _("Pick a seat. Partners sit opposite each other.")
    return _("Wait for friends, or add bots.") if view.hosting else _("Waiting for more players.")


def _expected(view: View) -> str:
    if view.you.seat is not None and view.play_now:
        return "start"
    if view.hosting and all(view.seats):
        return "start"
    return f"bot {view.seats.index(None) + 1}" if view.hosting and view.you.seat is not None else ""


def screen(player: Player, controls: Controls) -> SeatingScreen:
    view = player.view
    terms = [
        *words.extras(view.options, player.known.reference),
        *([_("preset deals")] if view.preset else []),
    ]
    return SeatingScreen(
        controls,
        id=str(view.number),
        name=view.name,
        chairs=[_chair(view, seat) for seat in range(len(view.seats))],
        advice=advice(player),
        clock=words.running_out(view),
        terms=" · ".join(terms),
        reminder=player.session.venue.reminder,
        expected=_expected(view),
    )
