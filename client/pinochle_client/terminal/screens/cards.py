"""Cards, as pictures and as short labels."""

from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from pinochle_client.terminal.widgets.canvas import DOTTED, ROUND, SOLID, Canvas
from pinochle_client.terminal.widgets.text import Span
from pinochle_client.text import words
from pinochle_protocol.cards import SUIT_SYMBOLS, Card


class Size(NamedTuple):
    width: int
    height: int


def size_for(canvas: Canvas) -> Size:
    if canvas.width >= 140 and canvas.height >= 41:
        return Size(11, 7)
    return Size(8, 5) if canvas.width >= 104 and canvas.height >= 29 else Size(6, 4)


def suit_label(suit: str, before: str = "", after: str = "") -> Span:
    return f"suit-{suit.lower()}", before + SUIT_SYMBOLS[suit] + after


def label(card: Card) -> Span:
    return suit_label(card[1], words.rank(card))


def labels(cards: Iterable[Card]) -> list[Span]:
    return [span for card in cards for span in (label(card), ("card", " "))][:-1]


def by_suit(hand: Iterable[Card]) -> list[Span]:
    """A sorted hand at its shortest: each suit once, and then its ranks."""
    ranks = {suit: "".join(map(words.rank, held)) for suit, held in groupby(hand, itemgetter(1))}
    return [span for suit in ranks for span in (suit_label(suit, after=ranks[suit]), ("", " "))]


def draw_card(canvas: Canvas, card: Card, look: str = "", narrow: bool = False) -> None:
    """Fill the canvas with a card. Of a `narrow` one, only two columns of the face will show."""
    edges = DOTTED if look == "dimmed" else SOLID if canvas.sheet.solid else ROUND
    face = canvas.framed(f"card {look}", edges=edges)
    if narrow:
        suit = suit_label(card[1])
        face.lines(0, [[(suit[0], words.rank(card))], [suit]])
        return
    face.write(0, [label(card)])
    if face.height == 2:
        face.write(1, [suit_label(card[1])], align="right")
    else:
        face.write(face.height // 2, [suit_label(card[1])], align="centre")
        face.write(face.height - 1, [label(card)], align="right")
