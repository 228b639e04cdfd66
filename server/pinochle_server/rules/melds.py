"""Finding a hand's melds at their best value."""

from collections import Counter
from collections.abc import Iterator, Sequence

from pinochle_protocol.cards import SUITS, Card
from pinochle_protocol.house import Rules
from pinochle_protocol.view import Meld

# name, cards, points, and points for holding it twice
SETS = (
    ("aces", tuple("A" + suit for suit in SUITS), 100, 1000),
    ("kings", tuple("K" + suit for suit in SUITS), 80, 800),
    ("queens", tuple("Q" + suit for suit in SUITS), 60, 600),
    ("jacks", tuple("J" + suit for suit in SUITS), 40, 400),
    ("pinochle", ("JD", "QS"), 40, 300),
)


def find_melds(hand: Sequence[Card], trump: str, rules: Rules) -> tuple[Meld, ...]:
    def copies(cards: Sequence[Card]) -> int:
        return min(map(hand.count, cards))

    def once_or_twice(name: str, cards: tuple[Card, ...], single: int, double: int) -> Iterator[Meld]:
        if (held := copies(cards)) == 1:
            yield Meld(name, cards, single)
        elif held == 2:
            yield Meld(f"double_{name}", tuple(card for card in cards for _ in range(2)), double)

    run = tuple(rank + trump for rank in "ATKQJ")
    melds = list(once_or_twice("run", run, 150, 1500))
    royal = ("K" + trump, "Q" + trump)
    melds += [Meld("trump_marriage", royal, 40)] * (
        copies(royal) - (0 if rules.marriage_in_run else copies(run))
    )
    for suit in SUITS:
        if suit != trump:
            couple = ("K" + suit, "Q" + suit)
            melds += [Meld("marriage", couple, 20)] * copies(couple)
    melds += [Meld("dix", ("9" + trump,), 10)] * hand.count("9" + trump)
    for each in SETS:
        melds += once_or_twice(*each)
    return tuple(melds)


def meld_groups(trump: str) -> list[Sequence[Card]]:
    """Each set of faces that melds together."""
    marriages = [("K" + suit, "Q" + suit) for suit in SUITS]
    return [*marriages, [rank + trump for rank in "ATKQJ"], ["9" + trump], *(each[1] for each in SETS)]


def meld_points(hand: Sequence[Card], trump: str, rules: Rules) -> int:
    return sum(meld.points for meld in find_melds(hand, trump, rules))


def cards_shown(melds: Sequence[Meld], rules: Rules) -> Counter[Card]:
    """The cards that a hand must hold to make these melds."""
    unshared = ("marriage", "dix") if rules.marriage_in_run else ("marriage", "dix", "run")
    shown = Counter(card for meld in melds if meld.name.endswith(unshared) for card in meld.cards)
    for meld in melds:
        shown |= Counter(meld.cards)
    return shown
