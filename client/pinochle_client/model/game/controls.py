"""What a player can do during a game, besides choosing a move."""

from dataclasses import replace
from functools import partial

from msgspec import convert

from pinochle_client.model.action import Action, shortcut
from pinochle_client.model.common import chat, invitation, leaving, settings
from pinochle_client.model.controls import Controls
from pinochle_client.model.editor import Editor, Value
from pinochle_client.model.game import moves, reports
from pinochle_client.model.game.forecasts import ForecastsInWords
from pinochle_client.model.game.review import Review
from pinochle_client.model.history.replay import Replay, replay_by_id
from pinochle_client.model.lobby.play_now import after_the_tutorial
from pinochle_client.model.player import Player
from pinochle_client.model.questions import Question, confirmation, proposal
from pinochle_client.model.tournament.page import open_tournament
from pinochle_client.text import lessons, scale, sides
from pinochle_client.text.errors import typed_number
from pinochle_client.text.i18n import _
from pinochle_protocol import requests
from pinochle_protocol.view import Legal, View


def put_to_me(view: View) -> Question | None:
    """What another player at the table has asked this one."""
    for claim in view.claims:
        if claim.seat in view.to_admit:
            names = {"name": claim.name, "seat": sides.who(view, claim.seat)}
            if claim.seat in view.to_admit_now and claim.at_next_deal:
                text = _("{name} replaces {seat} at the next deal. Let them have those cards now?", **names)
            elif claim.seat in view.to_admit_now:
                text = _("Let {name} replace {seat} now, and see those cards?", **names)
            elif sides.is_partner(view, claim.seat):
                text = _("Let {name} be your partner from the next deal, in place of {seat}?", **names)
            else:
                text = _("Let {name} replace {seat} at the next deal?", **names)
            return proposal(text, requests.Admit(claim.seat), requests.Admit(claim.seat, agree=False))
    if view.pause_asked and view.you.seat in view.pause_asked.undecided:
        text = _("{name} asks for a pause. Agree?", name=sides.who(view, view.pause_asked.seat))
        return proposal(text, requests.Pause(), requests.Resume())
    if view.last_hand_asked and view.you.seat not in (None, *view.last_hand_asked):
        text = _(
            "{name} asks to make this the last hand. Agree?", name=sides.who(view, view.last_hand_asked[0])
        )
        return proposal(text, requests.LastHand(), requests.LastHand(agree=False))
    return None


def awaiting_others(view: View) -> str:
    """What has been asked, and is for someone else to answer."""
    if put_to_me(view):
        return ""
    if view.pause_asked:
        name = sides.who(view, view.pause_asked.seat)
        return _("{name} has asked for a pause. Play goes on until their opponents agree.", name=name)
    if view.last_hand_asked:
        return _("A last hand has been asked for. Everyone must agree.")
    for claim in view.claims:
        names = {"name": claim.name, "seat": sides.who(view, claim.seat)}
        if claim.at_next_deal:
            return _("{name} replaces {seat} at the next deal.", **names)
        return _("{name} has asked to replace {seat}.", **names)
    return ""


def turned_down(before: View, view: View, own_name: str) -> str:
    """What this player had asked for, if it has just come to nothing."""
    if before.table != view.table or view.result:
        return ""
    asked_for_pause = before.pause_asked and before.pause_asked.seat == view.you.seat
    if asked_for_pause and not (view.pause_asked or view.pause):
        return _("The others did not agree to a pause.")
    if view.you.seat in before.last_hand_asked and not view.last_hand_asked and view.hands == before.hands:
        return _("The others did not agree to a last hand.")
    had_claim, has_claim = (any(claim.name == own_name for claim in each.claims) for each in (before, view))
    if had_claim and not has_claim and view.you.seat is None:
        return _("You did not get that seat. You can ask for another.")
    return ""


def take_over() -> Action:
    return Action(
        "take_over", _("Take over from that bot"), requests.Back(), ("enter",), "primary", usage="back"
    )


def _after_the_game(player: Player) -> list[Action]:
    view = player.view
    steps = []
    if view.you.seat not in (None, *view.ready):
        steps.append(Action("rematch", _("Rematch"), requests.Rematch(), ("g",), "primary"))
    if view.you.seat is not None or view.hosting:
        label = _("Seats and rules") if view.hosting else _("Change seats")
        steps.append(Action("reseat", label, requests.Reseat(), ("c",)))
    return [*steps, leaving.leave(player, _("Leave"), "l")]


def _undertakings(player: Player, legal: Legal) -> list[Action]:
    """The moves that only some tables have, and only at one moment of a hand."""
    turn = player.view.turn
    if legal.can_redeal:
        return [Action("redeal", _("Redeal"), moves.making(player, requests.Redeal(turn)).does, ("d",))]
    if legal.can_shoot:
        return [Action("shoot", _("Shoot the moon"), moves.making(player, requests.Shoot(turn)).does, ("*",))]
    return []


def _beside_a_card(player: Player, legal: Legal) -> list[Action]:
    view = player.view
    if len(view.you.hand) == 1 or player.in_tutorial:
        return []
    if legal.can_lay_down:
        lay_down = moves.making(player, requests.LayDown(view.turn)).does
        return [Action("lay_down", _("The rest are mine"), lay_down, ("l",), "primary", usage="laydown")]
    if (card := moves.only_card(view)) and not player.settings.auto_play:

        def from_now_on() -> None:
            player.settings.change(auto_play=True)
            player.session.make(card)

        return [Action("auto", _("Always play my only legal card"), from_now_on, ("o",))]
    return []


def _practice(player: Player) -> list[Action]:
    """Once, it asks before it makes the game a practice game."""
    view = player.view

    def action(name: str, label: str, request: requests.TakeBack | requests.DealAgain) -> Action:
        asking = confirmation(_("This game will then count in no record. Go on?"), request)
        return Action(name, label, request if view.practice or view.result else asking)

    mid_hand = view.phase not in ("scored", "over")
    offered = [action("again", _("Play this deal again"), requests.DealAgain())]
    if mid_hand and any(seat == view.you.seat for seat, _bid in view.bids):
        offered.insert(0, action("undo", _("Take back my last move"), requests.TakeBack()))
    if mid_hand and view.last_hand:
        offered.append(action("redo", _("Play the last deal again"), requests.DealAgain(last_scored=True)))
    return offered


def _change_speed(player: Player) -> Action:
    values: dict[str, Value] = {"speed": player.view.options.speed}

    def save() -> requests.Configure:
        return convert(values, requests.Configure)

    editor = Editor(_("Speed"), [settings.speed_row()], values, save)
    typed = partial(editor.save_typed, ["speed"])
    return Action("speed", _("Speed"), editor, usage="speed relaxed|normal|fast", typed=typed)


def _ways_to_end(view: View) -> list[Action]:
    is_last = 0 < view.hands <= view.hands_scored + 1
    if is_last or view.round or view.options.tutorial or view.you.seat in view.last_hand_asked:
        return []
    return [Action("last", _("Make this the last hand"), requests.LastHand())]


def steps(player: Player) -> list[Action]:
    """How to go on when no move is awaited. A stray Enter must not take one that matters."""
    view = player.view
    go_on = partial(Action, "ready", _("Go on"), keys=("enter",), look="primary")
    resume = partial(Action, "resume", keys=("g",), look="primary")
    if player.has_stand_in and not view.pause:
        return [take_over()]
    if view.you.legal:
        return [*_undertakings(player, view.you.legal), *_beside_a_card(player, view.you.legal)]
    if player.in_tutorial and (view.rest == "scored" or view.phase == "over"):
        return [go_on(Question(lessons.farewell(view), after_the_tutorial(player)))]
    if view.phase == "over" and not view.round:
        return _after_the_game(player)
    if view.pause and (view.you.seat is not None or view.hosting):
        if view.pause.reason in ("restart", "dropped", "round"):
            return [resume(_("Go on with bots") if view.pause.awaited else _("Go on"), requests.GoOn())]
        can_end = view.pause.reason == "asked" and view.pause.ends_ms is None
        return [resume(_("End the pause"), requests.Resume())] if can_end else []
    is_reading = view.rest in ("meld", "scored") or (view.rest and player.in_tutorial)
    return [go_on(requests.Ready())] if is_reading and view.you.seat not in (None, *view.ready) else []


def _seats_to_claim(view: View) -> list[Action]:
    if view.you.seat is not None or view.phase == "over":
        return []
    claims = []
    for number, seat in enumerate(view.seats):
        if seat and (seat.bot or not seat.connected):
            at_will = view.play_now and seat.bot
            label = (
                _("Replace {name}", name=seat.name) if at_will else _("Ask to replace {name}", name=seat.name)
            )
            claims.append(Action(f"claim {number + 1}", label, requests.Claim(number)))
    return claims


def _opponent_is_on_the_clock(player: Player) -> bool:
    view = player.view
    if view.to_act is None or view.you.seat is None or player.clock is None:
        return False
    occupant = view.seats[view.to_act]
    is_person = occupant is not None and not (occupant.bot or occupant.stand_in)
    return is_person and view.sides[view.to_act] != view.sides[view.you.seat]


def _tools(player: Player, open_help: Action, hint: Action) -> list[Action]:
    view = player.view
    tool = partial(Action, harmless=True)
    tools = [open_help, tool("melds", _("Melds"), partial(reports.melds_page, player), ("m", "f2"))]
    if view.round:
        tools.append(replace(open_tournament(player, "b", "f3"), label=_("Standings")))
    else:
        tools.append(
            tool("scores", _("Scores"), partial(reports.ScoreSheet, player, _("Scores")), ("b", "f3"))
        )
    if view.hints and view.you.legal:
        tools.append(hint)
    if view.you.legal and view.you.legal.can_throw_in:
        give_up = moves.making(player, requests.ThrowIn(view.turn)).does
        tools.append(Action("give_up", _("Give up"), give_up, ("x",), usage="concede"))
    elif view.last_hand or view.round:
        tools.append(tool("review", _("Review"), partial(Review, player, _("Review")), ("r", "f6")))
    if _opponent_is_on_the_clock(player):
        tools.append(Action("more_time", _("Give 30 s"), requests.MoreTime(), ("+",), usage="moretime"))
    tools += chat.open_chat(player)
    if claims := _seats_to_claim(view):
        tools.append(tool("sit", _("Take a seat"), Question("", claims, _("Take a seat")), ("t",)))
    return tools


def _menu(player: Player) -> list[Action]:
    view = player.view
    menu = [Action("no", _("Back to the table"))]
    if player.session.playing and not (view.pause or view.round):
        menu.append(Action("pause", _("Ask for a pause"), requests.Pause()))
    if player.session.playing:
        menu += _ways_to_end(view)
    if view.alone_with_bots:
        menu += [*_practice(player), *([_change_speed(player)] if player.session.playing else [])]
    if view.last_hand and view.game:
        just_scored = view.phase in ("scored", "over") and not view.forfeit
        replay = partial(Replay, player, view.game, view.hand_number if just_scored else view.hand_number - 1)
        by_id = replay_by_id(player)
        menu.append(Action("replay", _("Replay the last hand"), replay, usage=by_id.usage, typed=by_id.typed))
    if player.taught and not player.in_tutorial:
        stop = partial(player.settings.change, lessons=False)
        menu.append(replace(settings.lessons_switch(player), label=_("Stop explaining"), does=stop))
    others = [*invitation.invite(player), settings.open_settings(player), *player.front_actions]
    menu += [replace(each, keys=()) for each in others]  # their letters belong to the moves here
    if not player.session.venue.private:
        menu.append(leaving.leave(player, _("Leave the table")))
    return [*menu, leaving.quit_client(player)]


def _shortcuts(player: Player) -> list[Action]:
    def forecast(bid: str) -> ForecastsInWords:
        return ForecastsInWords(player, scale.typed(player.rules, typed_number(bid)) if bid else None)

    return [
        shortcut("forecast [BID]", _("Your side's points under each trump, if you declare"), forecast),
        shortcut("handover", _("Let a bot play for you"), lambda text: requests.HandOver()),
        *_seats_to_claim(player.view),
    ]


def controls(player: Player, open_help: Action, hint: Action) -> Controls:
    tools = _tools(player, open_help, hint)
    reminder = player.session.venue.reminder
    return Controls(steps(player), tools, _menu(player), _shortcuts(player), "escape", reminder)
