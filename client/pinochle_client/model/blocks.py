"""What a page is made of. Each front can lay out every kind, so a new page needs nothing from any front."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from pinochle_client.model.action import Action
from pinochle_protocol.cards import Card


class Cards(NamedTuple):
    cards: Sequence[Card]


class SuitSign(NamedTuple):
    suit: str


class Styled(NamedTuple):
    text: str
    style: Literal["strong", "faint"]


class Histogram(NamedTuple):
    first: str  # the points at each end
    last: str
    heights: Sequence[float]  # from 0 to 1
    made_from: int  # the first bar that would make the bid


Piece = str | Cards | SuitSign | Styled | Histogram
Cell = str | list[Piece]


class Paragraph(NamedTuple):
    text: str
    style: Literal["", "heading", "strong", "faint"] = ""


class Line(NamedTuple):
    cells: Sequence[Cell]
    action: Action | None = None  # of picking it
    marked: bool = False


class Grid(NamedTuple):
    lines: Sequence[Line]
    heads: Sequence[str] = ()
    figures: Sequence[int] = ()  # the columns that hold numbers


class ShownMeld(NamedTuple):
    name: str
    cards: Sequence[Card]
    points: str


class Holding(NamedTuple):
    """One seat's melds, or the player's own under one trump."""

    owner: Cell
    total: str
    melds: Sequence[ShownMeld]
    if_none: str


class Buttons(NamedTuple):
    actions: Sequence[Action]


class KeyList(NamedTuple):
    """It is left out where there are no such keys."""

    title: str
    keys: Sequence[tuple[str, str]]


class QrCode(NamedTuple):
    link: str


Block = Paragraph | Grid | Holding | Buttons | KeyList | QrCode


def grid(rows: Sequence[Sequence[object]], heads: Sequence[object] = (), figures: Sequence[int] = ()) -> Grid:
    """Of plain values."""
    return Grid([Line([*map(str, row)]) for row in rows], [*map(str, heads)], figures)


def paragraphs(*texts: str) -> list[Block]:
    return [Paragraph(text) for text in texts if text]
