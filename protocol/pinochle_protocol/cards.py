"""A card is two letters, rank then suit: `TH` is the ten of hearts."""

from collections.abc import Iterable
from typing import Literal

Card = str
Suit = Literal["C", "D", "H", "S"]
Play = tuple[int, Card]

RANKS = "ATKQJ9"
SUITS: tuple[Suit, ...] = ("C", "D", "H", "S")
SUIT_NAMES: dict[str, str] = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
SUIT_SYMBOLS: dict[str, str] = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
FACES: tuple[Card, ...] = tuple(rank + suit for suit in SUITS for rank in RANKS)
# These, and the three functions of a seat below, hold for the default form alone. A view has `sides`.
DECK = FACES * 2
HAND_SIZE = 12
SEATS = range(4)

_PLACE = {card: place for place, card in enumerate(FACES)}


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    """By suit, then from high to low."""
    return tuple(sorted(cards, key=_PLACE.__getitem__))


def team(seat: int) -> int:
    return seat % 2


def partner(seat: int) -> int:
    return (seat + 2) % 4


def left_of(seat: int) -> int:
    return (seat + 1) % 4
