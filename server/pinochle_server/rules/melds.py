"""Finding a hand's melds at their best value."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from pinochle_protocol.cards import SUITS, Card, Suit
from pinochle_protocol.house import Rules
from pinochle_protocol.meld_points import MULTIPLES
from pinochle_protocol.view import Meld
from pinochle_server.rules.game_form import form_of

# The melds whose cards are the same under any trump.
SETS = {
    "aces": tuple("A" + suit for suit in SUITS),
    "kings": tuple("K" + suit for suit in SUITS),
    "queens": tuple("Q" + suit for suit in SUITS),
    "jacks": tuple("J" + suit for suit in SUITS),
    "pinochle": ("JD", "QS"),
}


@lru_cache(64)
def meld_values(rules: Rules) -> Mapping[str, tuple[int, ...]]:
    """At a table with these rules: each meld's points, and those of its multiples."""
    return rules.meld_points.over(form_of(rules).deck.melds)


def find_melds(hand: Sequence[Card], trump: str, rules: Rules) -> tuple[Meld, ...]:
    points = meld_values(rules)

    def copies(cards: Sequence[Card]) -> int:
        return min(map(hand.count, cards))

    def as_one(name: str, cards: tuple[Card, ...]) -> Iterator[Meld]:
        if held := copies(cards):
            shown = tuple(card for card in cards for _copy in range(held))
            yield Meld(MULTIPLES[held - 1] + name, shown, points[name][held - 1])

    def each(name: str, cards: tuple[Card, ...], less: int = 0) -> list[Meld]:
        return [Meld(name, cards, points[name][0]) for _copy in range(copies(cards) - less)]

    run = tuple(rank + trump for rank in "ATKQJ")
    royals = "K" + trump, "Q" + trump
    melds = [meld for meld in as_one("run", run) if meld.points]
    runs = copies(run) if melds else 0
    if runs and rules.run_extra:
        extra = tuple(card for card in royals for _copy in range(hand.count(card) - runs))
        melds = [
            Meld(each.name, each.cards + extra, each.points + len(extra) * rules.run_extra) for each in melds
        ]
    else:
        melds += each("trump_marriage", royals, 0 if rules.marriage_in_run else runs)
    for suit in SUITS:
        if suit != trump:
            melds += each("marriage", ("K" + suit, "Q" + suit))
    melds += each("dix", ("9" + trump,))
    for name, cards in SETS.items():
        melds += as_one(name, cards)
    return tuple(meld for meld in melds if meld.points)


def nameable_suits(hand: Sequence[Card], rules: Rules) -> tuple[Suit, ...]:
    """Those that this hand may make trump."""
    if not rules.marriage_for_trump:
        return SUITS
    return tuple(suit for suit in SUITS if "K" + suit in hand and "Q" + suit in hand)


class Group(NamedTuple):
    """Faces that meld together."""

    name: str
    cards: tuple[Card, ...]
    points: tuple[int, ...]  # by how many times they are all held, from none
    needs: tuple[tuple[Card, int], ...] = ()  # it counts only in a hand with so many of each of these


@lru_cache(64)
def meld_groups(trump: str, rules: Rules) -> tuple[Group, ...]:
    """A hand's melds are the sum of these, so a run's points omit its marriage's. Trump may be empty."""
    deck = form_of(rules).deck
    values = meld_values(rules)

    def each(name: str, *cards: Card) -> Group:
        return Group(name, cards, tuple(held * values[name][0] for held in range(deck.copies + 1)))

    groups = [
        each("trump_marriage" if suit == trump else "marriage", "K" + suit, "Q" + suit) for suit in SUITS
    ]
    marriage = values["trump_marriage"][0]
    within = 2 * rules.run_extra or (0 if rules.marriage_in_run else marriage)
    runs = (points and points - held * within for held, points in enumerate((0, *values["run"])))
    if trump:
        run = tuple(rank + trump for rank in "ATKQJ")
        groups.append(Group("run", run, tuple(runs)))
        if rules.run_extra:
            # Beside a run that scores, each king and queen counts alone, and their marriages are taken back.
            needs = tuple((card, 1 + values["run"].count(0)) for card in run)
            for ranks, points in (("K", rules.run_extra), ("Q", rules.run_extra), ("KQ", -marriage)):
                by_times = tuple(held * points for held in range(deck.copies + 1))
                groups.append(Group("run", tuple(rank + trump for rank in ranks), by_times, needs))
        groups += [each("dix", "9" + trump)] if "dix" in values else []
    return (*groups, *(Group(name, cards, (0, *values[name])) for name, cards in SETS.items()))


def meld_points(hand: Sequence[Card], trump: str, rules: Rules) -> int:
    return _meld_points(tuple(hand), trump, rules)


@lru_cache(512)  # a bot counts the same hand at each of its calls
def _meld_points(hand: tuple[Card, ...], trump: str, rules: Rules) -> int:
    return sum(meld.points for meld in find_melds(hand, trump, rules))


def cards_shown(melds: Sequence[Meld], rules: Rules) -> Counter[Card]:
    """The cards that a hand must hold to make these melds."""
    unshared = ("marriage", "dix") if rules.marriage_in_run else ("marriage", "dix", "run")
    shown = Counter(card for meld in melds if meld.name.endswith(unshared) for card in meld.cards)
    for meld in melds:
        shown |= Counter(meld.cards)
    return shown
