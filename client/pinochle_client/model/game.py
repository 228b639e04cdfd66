"""A table during its game: what it is waiting for, and what the player can do besides moving."""

from functools import partial

from pinochle_client.model import chat, forms, invitation, leaving, pages, turn
from pinochle_client.model.dialogs import Action, Question, proposal
from pinochle_client.model.history import Replay
from pinochle_client.model.player import Player
from pinochle_client.model.tournament import Tournament
from pinochle_client.text import lessons, sides, words
from pinochle_client.text.i18n import _
from pinochle_client.text.scale import points
from pinochle_protocol import requests
from pinochle_protocol.cards import Card
from pinochle_protocol.view import SeatView, View


def prompt(player: Player) -> str:
    if player.session.covered:
        return _("A bot is playing for you.")
    return words.situation(player.view, player.session.view_age)


def put_to_me(view: View) -> Question | None:
    """What another player has asked this one. It is never a dialog, which could catch the keys of a move."""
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
    return None


def pending(view: View) -> str:
    """What has been asked, and awaits someone else."""
    if view.pause_asked:
        name = sides.who(view, view.pause_asked.seat)
        return _("{name} has asked for a pause. Play goes on until their opponents agree.", name=name)
    for claim in view.claims:
        names = {"name": claim.name, "seat": sides.who(view, claim.seat)}
        if claim.at_next_deal:
            return _("{name} replaces {seat} at the next deal.", **names)
        return _("{name} has asked to replace {seat}.", **names)
    return ""


def way_out_of_pause(view: View) -> Action | None:
    if view.pause is None or not (view.you.seat is not None or view.hosting):
        return None
    if view.pause.reason in ("restart", "dropped", "round"):
        return Action("resume", _("Go on with bots"), requests.GoOn())
    if view.pause.reason == "asked" and view.pause.ends_ms is None:
        return Action("resume", _("End the pause"), requests.Resume())
    return None


def take_over() -> Action:
    return Action("take_over", _("Take over from that bot"), requests.Back())


def _reseat(player: Player) -> list[Action]:
    view = player.view
    if not player.session.has_play_now or (view.you.seat is None and not view.hosting):
        return []
    return [Action("reseat", _("Seats and rules") if view.hosting else _("Change seats"), requests.Reseat())]


def next_steps(player: Player) -> list[Action]:
    """How to go on when no move is awaited."""
    view = player.view
    waited_for = view.you.seat not in (None, *view.ready)
    if player.learning and (view.rest == "scored" or view.phase == "over"):
        finish = Action("yes", _("Finish"), partial(leaving.leave_now, player))
        return [Action("ready", _("Go on"), Question(lessons.farewell(view), [finish]))]
    if view.phase == "over" and not view.round:
        rematch = [Action("rematch", _("Rematch"), requests.Rematch())] if waited_for else []
        return [*rematch, *_reseat(player), leaving.leave(player)]
    if view.pause:
        return [way_out] if (way_out := way_out_of_pause(view)) else []
    if waited_for and (view.rest in ("meld", "scored") or (view.rest and player.learning)):
        return [Action("ready", _("Go on"), requests.Ready())]
    return []


def _seats_to_claim(view: View) -> list[Action]:
    if view.you.seat is not None or view.phase == "over":
        return []

    def label(seat: SeatView) -> str:
        if view.play_now and seat.bot:
            return _("Replace {name}", name=seat.name)
        return _("Ask to replace {name}", name=seat.name)

    return [
        Action(f"claim {number}", label(seat), requests.Claim(number))
        for number, seat in enumerate(view.seats)
        if seat and (seat.bot or not seat.connected)
    ]


def _menu(player: Player) -> Question:
    view, session, answers = player.view, player.session, [Action("no", _("Back to the table"))]
    if session.playing and not (view.pause or view.round):
        answers.append(Action("pause", _("Ask for a pause"), requests.Pause()))
    if view.last_hand and view.game:
        just_scored = view.phase in ("scored", "over") and not view.forfeit
        number = view.hand_number if just_scored else view.hand_number - 1
        replay = partial(Replay, player, view.game, number)
        answers.append(Action("replay", _("Replay the last hand"), replay))
    if player.taught and not player.learning:
        stop = partial(player.settings.change, lessons=False)
        answers.append(Action("lessons", _("Stop explaining"), stop))
    answers += [*invitation.invite(player), forms.open_settings(player), *player.front_actions]
    if not session.private:
        answers.append(leaving.leave(player, _("Leave the table")))
    return Question(session.reminder, [*answers, leaving.quit_client(player)], _("Menu"))


def actions(player: Player) -> list[Action]:
    view = player.view
    offered = [Action("help", _("Help"), pages.Help), Action("melds", _("Melds"), pages.Melds)]
    if view.round:
        offered.append(Action("scores", _("Standings"), partial(Tournament, player)))
    else:
        offered.append(Action("scores", _("Scores"), partial(pages.ScoreSheet, player)))
    if view.hints and view.you.legal:
        offered.append(Action("hint", _("Hint"), partial(turn.hint, player)))
    if view.you.legal and view.you.legal.can_throw_in:
        offered.append(Action("give_up", _("Give up"), turn.making(player, requests.ThrowIn(view.turn)).does))
    elif view.last_hand or view.round:
        offered.append(Action("review", _("Review"), partial(pages.Review, player)))
    if not player.session.private:
        offered.append(chat.open_chat())
    if seats := _seats_to_claim(view):
        offered.append(Action("sit", _("Take a seat"), Question("", seats, _("Take a seat"))))
    return [*offered, Action("menu", _("Menu"), partial(_menu, player))]


def seat_tags(view: View, seat: int) -> list[tuple[str, str]]:
    """What to say beside a seat's name: each tag's kind, and its text."""
    occupant, tags = view.seats[seat], []
    if view.you.seat is None:
        tags.append(("place", sides.compass(seat, len(view.seats))))
    elif view.you.seat == seat or sides.is_partner(view, seat):
        tags.append(("place", _("you") if view.you.seat == seat else _("partner")))
    if occupant and occupant.bot:
        tags.append(("bot", _("bot")))
    if occupant and not occupant.connected:
        grace = None if view.to_act == seat else occupant.grace_ms  # the countdown shows it running
        tags.append(("away", _("away") if grace is None else _("away, {n} s grace", n=round(grace / 1000))))
    if occupant and occupant.stand_in:
        tags.append(("stand-in", _("bot playing")))
    if seat in view.fallen:
        tags.append(("stand-in", _("too slow: normal moved")))
    if view.dealer == seat:
        tags.append(("role", _("dealer")))
    if view.declarer == seat:
        tags.append(("role", _("bid {n}", n=points(view.rules, view.contract))))
    return tags


def side_melds(view: View) -> list[int]:
    by_seat = [sum(meld.points for meld in melds) for melds in view.melds or [()] * len(view.seats)]
    return [sum(by_seat[seat] for seat in seats) for seats in sides.seats_by_side(view.sides)]


def points_so_far(view: View) -> list[tuple[str, ...]]:
    """For each side, the reader's first: its name, melds, tricks and their sum."""
    melds, shown = side_melds(view), partial(points, view.rules)
    figures = [(meld, taken, meld + taken) for meld, taken in zip(melds, view.taken, strict=True)]
    return [(sides.name(view, side), *map(shown, figures[side])) for side in sides.in_turn(view)]


def contract_progress(view: View) -> str:
    if view.declarer is None or view.contract is None or view.melds is None:
        return ""
    side = view.sides[view.declarer]
    needed = max(view.contract - side_melds(view)[side], view.rules.tricks_to_save)
    if (short := needed - view.taken[side]) <= 0:
        return _("The bid is made") if view.taken[side] else _("Melds cover the bid")
    if view.kitty and view.to_act is not None:
        return _("{n} to go, less any buried", n=points(view.rules, short))
    if sides.alone(view):
        return _("The bidder needs {n} more", n=points(view.rules, short))
    return _("Bidders need {n} more", n=points(view.rules, short))


def last_call(view: View, seat: int) -> tuple[int | None, str] | None:
    """That seat's latest, and what it tells a partner."""
    calls = [amount for caller, amount in view.bids if caller == seat]
    return (calls[-1], words.meld_bid(view.rules, calls[-1], view.meld_bids)) if calls else None


def cards_of_note(view: View) -> list[tuple[str, tuple[Card, ...]]]:
    """Those that have changed hands, each set with its title."""
    sets = [(_("Passed to you"), view.you.received), (_("You buried"), view.you.buried)]
    sets += [] if view.you.buried else [(_("Kitty"), view.kitty or ())]
    return [(title, cards) for title, cards in sets if cards]
