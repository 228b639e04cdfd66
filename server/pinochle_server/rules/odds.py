"""What a shuffle deals, and how often it should. Trump is chosen, not dealt, so any suit counts here."""

from collections.abc import Sequence
from functools import cache, lru_cache, reduce
from math import comb

from pinochle_protocol.cards import SUITS, Card
from pinochle_protocol.meld_points import MULTIPLES
from pinochle_server.rules.game_form import Deck, Form
from pinochle_server.rules.melds import SETS

Ways = list[int]  # to choose cards, by how many are chosen

# Each meld as its alternatives, which share no card.
_ALTERNATIVES: dict[str, Sequence[Sequence[Card]]] = {
    "marriage": [["K" + suit, "Q" + suit] for suit in SUITS],
    "dix": [["9" + suit] for suit in SUITS],
    "run": [[rank + suit for rank in "ATKQJ"] for suit in SUITS],
    **{name: [cards] for name, cards in SETS.items()},
}


@cache
def _melds(deck: Deck) -> dict[str, tuple[Sequence[Sequence[Card]], int]]:
    """By name: its alternatives, and the copies needed of each card."""
    return {
        multiple + name: (options, copies)
        for copies, multiple in enumerate(MULTIPLES, 1)
        for name, options in _ALTERNATIVES.items()
        if len(deck.melds.get(name, ())) >= copies
    }


@lru_cache(8)  # every table of a tournament holds the same hands
def holdings(hand: tuple[Card, ...], deck: Deck) -> dict[str, int]:
    """The hand's aces, and 1 for each meld that it holds at least."""
    held = [{card for card in hand if hand.count(card) >= copies} for copies in range(deck.copies + 1)]
    melds = (name for name, (options, n) in _melds(deck).items() if any(map(held[n].issuperset, options)))
    return {"ace": sum(card[0] == "A" for card in hand), **dict.fromkeys(melds, 1)}


def _times(one: Ways, other: Ways) -> Ways:
    return [sum(one[n] * other[size - n] for n in range(size + 1)) for size in range(len(one))]


@cache
def odds(form: Form) -> dict[str, float]:
    """The exact mean of `holdings` over all hands."""
    deck = form.deck
    cards = len(form.deck.cards)

    def any_of(count: int) -> Ways:
        return [comb(count, size) for size in range(form.hand_size + 1)]

    chances = {"ace": form.hand_size / len(deck.ranks)}
    hands = comb(cards, form.hand_size)
    for name, (options, copies) in _melds(deck).items():
        faces = len(options[0])
        enough = [ways if size >= copies else 0 for size, ways in enumerate(any_of(deck.copies))]
        making = reduce(_times, [enough] * faces)
        lacking = [a - b for a, b in zip(any_of(deck.copies * faces), making, strict=True)]
        without = reduce(_times, [lacking] * len(options), any_of(cards - deck.copies * faces * len(options)))
        chances[name] = (hands - without[-1]) / hands
    return chances
