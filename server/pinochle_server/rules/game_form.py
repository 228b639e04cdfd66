"""The forms of the game, as data: the deck, the seats and their sides, and the deal."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from pinochle_protocol.cards import FACES, Card
from pinochle_protocol.fields import FormName
from pinochle_protocol.house import Rules


@dataclass(frozen=True, eq=False)
class Deck:
    ranks: str
    copies: int
    last_trick: int
    max_bid: int
    melds: Mapping[str, tuple[int, ...]]  # its points, and those of each multiple that is a meld of its own
    meld_bids: range = range(0)  # the bids that may speak to a partner, where they begin at its start

    @cached_property
    def faces(self) -> tuple[Card, ...]:
        return tuple(face for face in FACES if face[0] in self.ranks)

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        return self.faces * self.copies


@dataclass(frozen=True, eq=False)
class Form:
    name: FormName  # the players' record is stored under it
    deck: Deck
    sides: tuple[int, ...]  # by seat
    kitty: int = 0

    @cached_property
    def players(self) -> int:
        return len(self.sides)

    @cached_property
    def seats(self) -> range:
        return range(self.players)

    @cached_property
    def side_count(self) -> int:
        return len(set(self.sides))

    @cached_property
    def hand_size(self) -> int:
        return (len(self.deck.cards) - self.kitty) // self.players

    @cached_property
    def deal_sizes(self) -> tuple[int, ...]:
        """Of each hand, and then of any kitty."""
        return (self.hand_size,) * self.players + ((self.kitty,) if self.kitty else ())

    @cached_property
    def no_points(self) -> tuple[int, ...]:
        return (0,) * self.side_count

    def left_of(self, seat: int) -> int:
        return (seat + 1) % self.players

    def others(self, seat: int) -> list[int]:
        """Clockwise, from this seat's left."""
        return [(seat + steps) % self.players for steps in range(1, self.players)]

    def allied(self, seat: int, other: int) -> bool:
        return self.sides[seat] == self.sides[other]

    def partners(self, seat: int) -> list[int]:
        return [other for other in self.others(seat) if self.allied(seat, other)]

    def by_side(self, by_seat: list[int]) -> tuple[int, ...]:
        totals = list(self.no_points)
        for side, amount in zip(self.sides, by_seat, strict=True):
            totals[side] += amount
        return tuple(totals)


DECKS = {
    "single": Deck(
        ranks="ATKQJ9",
        copies=2,
        last_trick=10,
        max_bid=3000,
        melds={
            "run": (150, 1500),
            "trump_marriage": (40,),
            "marriage": (20,),
            "dix": (10,),
            "aces": (100, 1000),
            "kings": (80, 800),
            "queens": (60, 600),
            "jacks": (40, 400),
            "pinochle": (40, 300),
        },
    ),
    "double": Deck(
        ranks="ATKQJ",
        copies=4,
        last_trick=20,
        max_bid=5000,
        melds={
            "run": (150, 1500, 2250, 3000),
            "trump_marriage": (40,),
            "marriage": (20,),
            "aces": (100, 1000, 1500, 2000),
            "kings": (80, 800, 1200, 1600),
            "queens": (60, 600, 900, 1200),
            "jacks": (40, 400, 600, 800),
            "pinochle": (40, 300, 600, 900),
        },
        meld_bids=range(500, 600),
    ),
}
# By the house rules `deck`, `players` and `kitty`.
FORMS = {
    ("single", 4, False): Form("single-deck", DECKS["single"], (0, 1, 0, 1)),
    ("single", 4, True): Form("single-deck-kitty", DECKS["single"], (0, 1, 0, 1), kitty=4),
    ("double", 4, False): Form("double-deck", DECKS["double"], (0, 1, 0, 1)),
    ("single", 3, True): Form("three-handed", DECKS["single"], (0, 1, 2), kitty=3),
    ("single", 3, False): Form("three-handed-no-kitty", DECKS["single"], (0, 1, 2)),
}


def form_of(rules: Rules) -> Form:
    return FORMS[rules.deck, rules.players, rules.kitty]


def form_named(name: FormName) -> Form:
    return next(form for form in FORMS.values() if form.name == name)
