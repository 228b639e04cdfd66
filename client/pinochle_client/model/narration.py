"""What happens at a table, in sentences with the cards spelled out, for a screen reader."""

from collections.abc import Iterable, Iterator, Sequence

from pinochle_client.model import game
from pinochle_client.text import lessons, words
from pinochle_client.text.i18n import _
from pinochle_protocol.cards import SEATS, SUITS, Card, Play
from pinochle_protocol.replies import Reference
from pinochle_protocol.view import HandScore, Meld, View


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


def plays(view: View, cards: Iterable[Play]) -> list[str]:
    return [
        _("{name} plays the {card}.", name=words.who(view, seat), card=card_name(card))
        for seat, card in cards
    ]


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
        yield from plays(view, view.last_trick.cards[told:])
        yield _("{name} takes the trick.", name=words.who(view, view.last_trick.winner))
        told = 0
    yield from plays(view, view.trick[told:])


def events(old: View | None, view: View, reference: Reference | None) -> Iterator[str]:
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
        yield " ".join(words.outcome(view))
