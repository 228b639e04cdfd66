"""What a shuffle deals, and how often it should. Trump is chosen, not dealt, so any suit counts here."""

from collections.abc import Sequence
from functools import cache, lru_cache, reduce
from math import comb

from pinochle_protocol.cards import HAND_SIZE, SUITS, Card
from pinochle_server.rules.melds import SETS

Ways = list[int]  # to choose cards, by how many are chosen

# Each meld as its alternatives, which share no card, and the copies needed of each of its cards.
_RUNS = [[rank + suit for rank in "ATKQJ"] for suit in SUITS]
_MELDS: dict[str, tuple[Sequence[Sequence[Card]], int]] = {
    "marriage": ([["K" + suit, "Q" + suit] for suit in SUITS], 1),
    "dix": ([["9" + suit] for suit in SUITS], 1),
    "run": (_RUNS, 1),
    **{name: ([cards], 1) for name, cards in SETS.items()},
    "double_run": (_RUNS, 2),
    **{f"double_{name}": ([cards], 2) for name, cards in SETS.items()},
}


@lru_cache(4)  # every table of a tournament holds the same four
def holdings(hand: tuple[Card, ...]) -> dict[str, int]:
    """The hand's aces, and 1 for each meld that it holds at least."""
    held = {1: set(hand), 2: {card for card in hand if hand.count(card) == 2}}
    melds = [name for name, (options, copies) in _MELDS.items() if any(map(held[copies].issuperset, options))]
    return {"ace": sum(card[0] == "A" for card in hand), **dict.fromkeys(melds, 1)}


def _times(one: Ways, other: Ways) -> Ways:
    return [sum(one[n] * other[size - n] for n in range(size + 1)) for size in range(HAND_SIZE + 1)]


def _any_of(cards: int) -> Ways:
    return [comb(cards, size) for size in range(HAND_SIZE + 1)]


@cache
def odds() -> dict[str, float]:
    """The exact mean of `holdings` over all hands."""
    chances = {"ace": 8 * HAND_SIZE / 48}
    for name, (options, copies) in _MELDS.items():
        faces = len(options[0])
        enough = [ways if size >= copies else 0 for size, ways in enumerate(_any_of(2))]
        lacking = [a - b for a, b in zip(_any_of(2 * faces), reduce(_times, [enough] * faces), strict=True)]
        without = reduce(_times, [lacking] * len(options), _any_of(48 - 2 * faces * len(options)))
        chances[name] = 1 - without[HAND_SIZE] / comb(48, HAND_SIZE)
    return chances
