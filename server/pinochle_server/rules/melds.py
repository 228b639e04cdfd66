"""Finding a hand's melds at their best value."""

from collections import Counter
from collections.abc import Iterator, Sequence

from pinochle_protocol.cards import SUITS, Card
from pinochle_protocol.house import Rules
from pinochle_protocol.view import Meld

# For each meld: its points, and those of its double where that is a meld of its own.
POINTS = {
    "run": (150, 1500),
    "trump_marriage": (40,),
    "marriage": (20,),
    "dix": (10,),
    "aces": (100, 1000),
    "kings": (80, 800),
    "queens": (60, 600),
    "jacks": (40, 400),
    "pinochle": (40, 300),
}
# The melds whose cards are the same under any trump.
SETS = {
    "aces": tuple("A" + suit for suit in SUITS),
    "kings": tuple("K" + suit for suit in SUITS),
    "queens": tuple("Q" + suit for suit in SUITS),
    "jacks": tuple("J" + suit for suit in SUITS),
    "pinochle": ("JD", "QS"),
}


def find_melds(hand: Sequence[Card], trump: str, rules: Rules) -> tuple[Meld, ...]:
    def copies(cards: Sequence[Card]) -> int:
        return min(map(hand.count, cards))

    def once_or_twice(name: str, cards: tuple[Card, ...]) -> Iterator[Meld]:
        if (held := copies(cards)) == 1:
            yield Meld(name, cards, POINTS[name][0])
        elif held == 2:
            yield Meld(f"double_{name}", tuple(card for card in cards for _ in range(2)), POINTS[name][1])

    def each(name: str, cards: tuple[Card, ...], less: int = 0) -> list[Meld]:
        return [Meld(name, cards, POINTS[name][0]) for _copy in range(copies(cards) - less)]

    run = tuple(rank + trump for rank in "ATKQJ")
    melds = list(once_or_twice("run", run))
    melds += each("trump_marriage", ("K" + trump, "Q" + trump), 0 if rules.marriage_in_run else copies(run))
    for suit in SUITS:
        if suit != trump:
            melds += each("marriage", ("K" + suit, "Q" + suit))
    melds += each("dix", ("9" + trump,))
    for name, cards in SETS.items():
        melds += once_or_twice(name, cards)
    return tuple(melds)


def meld_groups(trump: str) -> list[Sequence[Card]]:
    """Each set of faces that melds together."""
    marriages = [("K" + suit, "Q" + suit) for suit in SUITS]
    return [*marriages, [rank + trump for rank in "ATKQJ"], ["9" + trump], *SETS.values()]


def meld_points(hand: Sequence[Card], trump: str, rules: Rules) -> int:
    return sum(meld.points for meld in find_melds(hand, trump, rules))


def cards_shown(melds: Sequence[Meld], rules: Rules) -> Counter[Card]:
    """The cards that a hand must hold to make these melds."""
    unshared = ("marriage", "dix") if rules.marriage_in_run else ("marriage", "dix", "run")
    shown = Counter(card for meld in melds if meld.name.endswith(unshared) for card in meld.cards)
    for meld in melds:
        shown |= Counter(meld.cards)
    return shown
