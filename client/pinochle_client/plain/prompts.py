"""What plain mode adds to the narration: how the table stands, and what to type."""

from collections.abc import Iterator

from pinochle_client.model import game, seating, turn
from pinochle_client.model.dialogs import Question
from pinochle_client.model.narration import by_side, events, hand, holding, plays, seats
from pinochle_client.text import lessons, sides, words
from pinochle_client.text.i18n import _
from pinochle_client.text.scale import points
from pinochle_protocol.cards import SUITS
from pinochle_protocol.forecast import Forecast
from pinochle_protocol.house import Rules
from pinochle_protocol.replies import Reference
from pinochle_protocol.view import Listing, View


def forecast(rules: Rules, suit: str, made: Forecast, bid: int | None) -> str:
    figures = {name: points(rules, getattr(made, name)) for name in ("meld", "low", "median", "high")}
    text = _("melds {meld}; about {median} in all, most likely {low} to {high}", **figures)
    odds = "; " + turn.outlook(rules, made, bid) if bid else ""
    return f"{words.suit_name(suit)}: {text}{odds}."


def listing(table: Listing, reference: Reference | None) -> str:
    free = _("{n} of {total} seats free", n=table.seats.count(None), total=len(table.seats))
    terms = words.terms(table.options, reference)
    return f"{_('Table {id}', id=table.table)}, {table.name}: {free}; {terms}. {sides.occupants(table)}"


def standing(view: View, reference: Reference | None) -> list[str]:
    """Everything that a glance at the table would tell."""
    lines = [f"{_('Table {id}', id=view.table)}, {words.terms(view.options, reference)}.", seats(view)]
    if view.phase == "waiting":
        return lines
    lines.append(_("Totals: {figures}.", figures=by_side(view, view.scores)))
    if view.declarer is not None:
        lines.append(words.bid_by(view, view.declarer, view.contract) + ".")
    lines += [f"{title}: {holding(cards)}." for title, cards in game.cards_of_note(view)]
    if view.trump:
        lines.append(_("Trump is {suit}.", suit=words.suit_name(view.trump)))
        lines.append(_("Taken in tricks: {figures}.", figures=by_side(view, view.taken)))
    return [*lines, *plays(view, view.trick), words.situation(view)]


def prompt(view: View) -> list[str]:
    legal = view.you.legal
    assert legal
    if legal.cards:
        how = _("You may play {cards}. Type one, such as qs or 10h.", cards=holding(legal.cards))
        if legal.can_throw_in:
            how += " " + _("Or type concede, to give up the hand.")
    elif legal.give or legal.bury:
        how = hand(view) + " " + _("Type them on one line, such as: ah 10h qs.")
    elif len(legal.suits) == len(SUITS):
        how = _("Type clubs, diamonds, hearts or spades.")
    elif legal.suits:
        suits = ", ".join(map(words.suit_name, legal.suits))
        how = _("Type a suit in which you hold a marriage: {suits}.", suits=suits)
    elif legal.min_bid is None:
        how = _("Type pass.")
    elif legal.can_pass:
        how = _("Type a number, {n} or more, or pass.", n=points(view.rules, legal.min_bid))
    else:
        how = _("Type a number, {n} or more.", n=points(view.rules, legal.min_bid))
    for each in [each for each in view.you.meld_bids if each.shows != "declare"][:3]:
        how += f" {points(view.rules, each.amount)} {words.meld_bid(view.rules, each.amount, [each])}."
    clock = [_("You have {n} seconds.", n=round(view.clock_ms / 1000))] if view.clock_ms is not None else []
    return [" ".join([words.situation(view), how, *clock])]


def question(asked: Question) -> str:
    others = [
        _("Or type {word}: {answer}.", word=each.name, answer=each.label)
        for each in asked.answers
        if each.name not in ("yes", "no")
    ]
    return " ".join([asked.text, _("Type yes or no."), *others])


def _waits(view: View, reference: Reference | None, taught: bool) -> list[str]:
    asked = game.put_to_me(view)
    lines = [question(asked) if asked else game.pending(view)]
    if view.phase == "waiting" and view.you.seat is not None:
        lines += [words.running_out(view), question(swap) if (swap := seating.swap_asked(view)) else ""]
    if view.play_now and view.phase == "waiting":
        lines.append(seating.advice(view))
        lines.append("" if view.you.seat is None else _("Type start to begin with bots."))
    if view.pause:
        how = _("Type resume.") if game.way_out_of_pause(view) else ""
        lines.append(f"{words.pause_notice(view, 0)} {how}")
    if taught and (view.you.legal or view.rest):
        how = _("Press Enter to go on.") if view.rest and view.options.tutorial else ""
        lines.append(f"{lessons.lesson(view, reference)} {how}")
    return lines


def news(
    old: View | None, view: View, reference: Reference | None = None, taught: bool = False
) -> Iterator[str]:
    """The events since `old`, and what they call for."""
    yield from events(old, view, reference)
    if old and (old.table, old.options) != (view.table, view.options):
        old = None
    if view.result and not (old and old.result):
        yield words.situation(view) if view.round else _("Type rematch, leave or quit.")
        if reference and not (view.round or view.options.tutorial):
            yield _("Type reseat to change the seats or the rules.")
    told = _waits(old, reference, taught) if old else []
    yield from (line for line in _waits(view, reference, taught) if line and line not in told)
    if view.you.legal and not (old and old.you.legal and old.turn == view.turn):
        yield from prompt(view)
