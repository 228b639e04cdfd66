"""The table in sentences, with cards spelled out and nothing drawn."""

from collections.abc import Iterable, Iterator, Sequence

from pinochle_client.model import game
from pinochle_client.model.dialogs import Question
from pinochle_client.text import lessons, words
from pinochle_client.text.i18n import _
from pinochle_protocol.cards import SEATS, SUITS, Card, Play
from pinochle_protocol.forecast import Forecast
from pinochle_protocol.replies import Reference
from pinochle_protocol.view import HandScore, Listing, Meld, View


def _rank(card: Card) -> str:
    return {"A": _("ace"), "K": _("king"), "Q": _("queen"), "J": _("jack")}.get(card[0]) or words.rank(card)


def card_name(card: Card) -> str:
    return _("{rank} of {suit}", rank=_rank(card), suit=words.suit_name(card[1]))


def holding(cards: Sequence[Card]) -> str:
    suits = {suit: [_rank(card) for card in cards if card[1] == suit] for suit in SUITS}
    return "; ".join(f"{words.suit_name(suit)}: {', '.join(ranks)}" for suit, ranks in suits.items() if ranks)


def hand(view: View) -> str:
    return (
        _("Your hand: {cards}.", cards=holding(view.you.hand)) if view.you.hand else _("You hold no cards.")
    )


def meld_list(melds: Sequence[Meld]) -> str:
    named = [f"{words.meld_name(meld.name)} {meld.points} ({holding(meld.cards)})" for meld in melds]
    return ", ".join(named) or _("no melds")


def melds(view: View) -> list[str]:
    return [f"{words.who(view, seat)}: {meld_list(view.melds[seat])}." for seat in SEATS if view.melds]


def by_team(view: View, figures: Sequence[object]) -> str:
    return ", ".join(f"{words.team_name(view, side)} {figures[side]}" for side in words.sides(view))


def scored(view: View, score: HandScore) -> str:
    sums = [_("{meld} melds + {tricks} tricks", meld=score.meld[n], tricks=score.tricks[n]) for n in (0, 1)]
    return f"{words.verdict(view, score)} {by_team(view, sums)}."


def forecast(suit: str, points: Forecast, bid: int | None) -> str:
    figures = {"meld": points.meld, "low": points.low, "median": points.median, "high": points.high}
    text = _("melds {meld}; about {median} in all, most likely {low} to {high}", **figures)
    odds = "; " + _("{chance}% to make {n}", chance=round(100 * points.chance(bid)), n=bid) if bid else ""
    return f"{words.suit_name(suit)}: {text}{odds}."


def seats(view: View) -> str:
    def described(seat: int) -> str:
        occupant = view.seats[seat]
        if occupant is None:
            return _("free")
        tags = game.seat_tags(view, seat)
        kinds = ("bot", "away", "stand-in") if view.you.seat is None else ("bot", "away", "stand-in", "place")
        notes = [
            _("away") if kind == "away" else text for kind in kinds for each, text in tags if each == kind
        ]
        return occupant.name + (f" ({', '.join(notes)})" if notes else "")

    return "; ".join(_("seat {n}: {who}", n=seat + 1, who=described(seat)) for seat in SEATS) + "."


def listing(table: Listing, reference: Reference | None) -> str:
    names = ", ".join(seat.name for seat in table.seats if seat)
    free = _("{n} of 4 seats free", n=table.seats.count(None))
    terms = words.terms(table.options, reference)
    return f"{_('Table {id}', id=table.table)}, {table.name}: {free}; {terms}. {names}"


def _plays(view: View, plays: Iterable[Play]) -> list[str]:
    return [
        _("{name} plays the {card}.", name=words.who(view, seat), card=card_name(card))
        for seat, card in plays
    ]


def standing(view: View, reference: Reference | None) -> list[str]:
    """Everything that a glance at the table would tell."""
    lines = [f"{_('Table {id}', id=view.table)}, {words.terms(view.options, reference)}.", seats(view)]
    if view.phase == "waiting":
        return lines
    lines.append(_("Totals: {figures}.", figures=by_team(view, view.scores)))
    if view.declarer is not None:
        lines.append(_("{name} bid {n}", name=words.who(view, view.declarer), n=view.contract) + ".")
    if view.trump:
        lines.append(_("Trump is {suit}.", suit=words.suit_name(view.trump)))
        lines.append(_("Taken in tricks: {figures}.", figures=by_team(view, view.taken)))
    return [*lines, *_plays(view, view.trick), words.situation(view)]


def prompt(view: View) -> list[str]:
    legal = view.you.legal
    assert legal
    if legal.cards:
        how = _("You may play {cards}. Type one, such as qs or 10h.", cards=holding(legal.cards))
        if legal.can_throw_in:
            how += " " + _("Or type concede, to give up the hand.")
    elif legal.give:
        how = hand(view) + " " + _("Type them on one line, such as: ah 10h qs.")
    elif legal.suits:
        how = _("Type clubs, diamonds, hearts or spades.")
    elif legal.min_bid is None:
        how = _("Type pass.")
    elif legal.can_pass:
        how = _("Type a number, {n} or more, or pass.", n=legal.min_bid)
    else:
        how = _("Type a number, {n} or more.", n=legal.min_bid)
    clock = [_("You have {n} seconds.", n=round(view.clock_ms / 1000))] if view.clock_ms is not None else []
    return [" ".join([words.situation(view), how, *clock])]


def _this_hand(old: View | None, view: View) -> Iterator[str]:
    """What has happened in the hand on the table. `old` is a view of the same hand, if one was told."""
    if old is None and view.dealer is not None:
        yield _("Hand {n}. {name} deals.", n=view.hand_number, name=words.who(view, view.dealer))
        if view.you.hand:
            yield hand(view)
    for seat, amount in view.bids[len(old.bids) if old else 0 :]:
        name = words.who(view, seat)
        yield _("{name} bids {n}.", name=name, n=amount) if amount else _("{name} passes.", name=name)
    if view.trump and not (old and old.trump):
        yield _("Trump is {suit}.", suit=words.suit_name(view.trump))
    if view.you.received and not (old and old.you.received):
        yield _("Passed to you") + f": {holding(view.you.received)}."
    if view.melds and not (old and old.melds):
        yield from melds(view)
    told = len(old.trick) if old else 0
    if view.last_trick and view.last_trick != (old and old.last_trick):
        yield from _plays(view, view.last_trick.cards[told:])
        yield _("{name} takes the trick.", name=words.who(view, view.last_trick.winner))
        told = 0
    yield from _plays(view, view.trick[told:])


def question(asked: Question) -> str:
    others = [
        _("Or type {word}: {answer}.", word=each.name, answer=each.label)
        for each in asked.answers
        if each.name not in ("yes", "no")
    ]
    return " ".join([asked.text, _("Type yes or no."), *others])


def _waits(view: View, reference: Reference | None) -> list[str]:
    asked = game.put_to_me(view)
    lines = [question(asked) if asked else game.pending(view)]
    if view.pause:
        how = _("Type resume.") if game.way_out_of_pause(view) else ""
        lines.append(f"{words.pause_notice(view, 0)} {how}")
    if view.options.tutorial and (view.you.legal or view.rest):
        how = _("Press Enter to go on.") if view.rest else ""
        lines.append(f"{lessons.lesson(view, reference)} {how}")
    return lines


def news(old: View | None, view: View, reference: Reference | None = None) -> Iterator[str]:
    """What a listener who was told `old` has yet to hear."""
    if old is None or (old.table, old.options) != (view.table, view.options):
        old = None
        yield f"{_('Table {id}', id=view.table)}, {words.terms(view.options, reference)}."
        yield from lessons.welcome() if view.options.tutorial else ()
    if old is None or seats(old) != seats(view):
        yield seats(view)
    same_hand = old and (old.game, old.hand_number) == (view.game, view.hand_number)
    if same_hand:
        yield from _this_hand(old, view)
    if old and view.last_hand and (view.last_hand, view.scores) != (old.last_hand, old.scores):
        yield scored(view, view.last_hand)
        yield _("Totals: {figures}.", figures=by_team(view, view.scores))
    if not same_hand:
        yield from _this_hand(None, view)
    if view.result and not (old and old.result):
        yield " ".join(
            [*words.outcome(view), words.situation(view) if view.round else _("Type rematch, leave or quit.")]
        )
    yield from (
        line
        for line in _waits(view, reference)
        if line and line not in (_waits(old, reference) if old else ())
    )
    if view.you.legal and not (old and old.you.legal and old.turn == view.turn):
        yield from prompt(view)
