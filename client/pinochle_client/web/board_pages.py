"""Cutting the board into pages, since nobody scrolls a projector.

Measures are in em, as page.css has them. Widths err on the wide side, as the font is the browser's choice.
"""

import math
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple, assert_never

from pinochle_client.model import blocks
from pinochle_client.model.blocks import Block, Cell, Grid, Paragraph, Piece
from pinochle_client.model.projector import BoardTable, Section, Tables

WIDTH = 40
HEIGHT = 30  # above the page's number
LINE = 1.25
GAP = 0.5
BOLD = 1.13
CELL_WIDTH = 0.8  # of the padding
CELL_HEIGHT = 0.25
MOST_COLUMNS = 4
LINES_IN_ONE_COLUMN = 8
QR_HEIGHT = 14


class Strip(NamedTuple):
    """What stands side by side."""

    blocks: Sequence[Block] = ()
    tables: Sequence[BoardTable] = ()
    columns: int = 1


class _Run(NamedTuple):
    """Rows, between any two of which a page may end."""

    heights: Sequence[float]
    cut: Callable[[int, int], Strip]  # the rows from one number up to another
    head: float = 0  # the height of what each page repeats


@lru_cache(1024)
def _letter_width(letter: str) -> float:
    if unicodedata.category(letter) in ("Mn", "Cf"):
        return 0
    if letter in " .,:;!'|ijlI":
        return 0.34
    if letter.isascii() and letter not in "MWmw@%":
        return 0.64 if letter.islower() or letter.isdigit() else 0.8
    return 0.7 if "ARABIC" in unicodedata.name(letter, "") else 1.05


def _width(text: str) -> float:
    return sum(map(_letter_width, text))


def _wrapped(text: str, room: float) -> list[str]:
    lines = [""]
    for word in re.findall(r"\S+\s*", text):
        if lines[-1] and _width(lines[-1] + word.rstrip()) > room:
            lines.append("")
        for piece in word if _width(word.rstrip()) > room else [word]:
            if lines[-1] and _width(lines[-1] + piece.rstrip()) > room:
                lines.append("")
            lines[-1] += piece
    return lines


def _height(text: str, room: float) -> float:
    return LINE * len(_wrapped(text, room))


def _stand_in(piece: Piece) -> str:
    """Text that is at least as wide."""
    match piece:
        case str():
            return piece
        case blocks.Styled():
            return f"{piece.text}__"
        case blocks.Cards():
            return "WW " * len(piece.cards)
        case blocks.SuitSign():
            return "WW"
        case blocks.Histogram():
            return "W" * len(piece.heights)
    assert_never(piece)


def _text(cell: Cell) -> str:
    return cell if isinstance(cell, str) else " ".join(map(_stand_in, cell))


def _paragraph(block: Paragraph) -> _Run:
    lines = _wrapped(block.text, WIDTH / BOLD)
    return _Run(
        [LINE] * len(lines), lambda start, end: Strip([block._replace(text="".join(lines[start:end]))])
    )


def _grid(block: Grid) -> _Run:
    """A long, narrow one is set in several columns. In a wide one, the widest cells wrap."""
    lines = [line._replace(action=None) for line in block.lines]
    texts = [[*map(_text, line.cells)] for line in lines]
    widths = [max(map(_width, each)) for each in zip_longest(block.heads, *texts, fillvalue="")]
    whole = sum(widths) + CELL_WIDTH * len(widths)
    fitting = int((WIDTH + GAP) // (whole + GAP))
    columns = max(1, min(fitting, MOST_COLUMNS, math.ceil(len(lines) / LINES_IN_ONE_COLUMN)))
    room = max(max(widths, default=0) + WIDTH - whole, WIDTH / (len(widths) or 1) - CELL_WIDTH)

    def height(cells: Sequence[str]) -> float:
        return CELL_HEIGHT + max((_height(each, room) for each in cells), default=0)

    def cut(start: int, end: int) -> Strip:
        shown = lines[start * columns : end * columns]
        rows = end - start
        parts = [block._replace(lines=shown[first : first + rows]) for first in range(0, len(shown), rows)]
        return Strip(parts, columns=columns)

    return _Run([*map(height, texts[::columns])], cut, height(block.heads))


def _table_height(table: BoardTable) -> float:
    room = WIDTH / 2 - 2  # less its padding and the gaps
    height = _height(table.name, (room - 0.8 * _width(table.state)) / BOLD)
    for side in table.sides:
        names = " & ".join(name for name, _is_here in side.people)
        height += _height(names, room - BOLD * _width(side.note))
    return height + 0.7 + GAP


def _tables(tables: Sequence[BoardTable]) -> _Run:
    heights = [max(map(_table_height, tables[first : first + 2])) for first in range(0, len(tables), 2)]
    return _Run(heights, lambda start, end: Strip(tables=tables[2 * start : 2 * end], columns=2), -GAP)


def _whole(block: Block, height: float) -> _Run:
    return _Run([height], lambda start, end: Strip([block]))


def _runs(section: Section) -> Iterator[_Run]:
    for block in section:
        match block:
            case Paragraph():
                yield _paragraph(block)
            case Grid():
                yield _grid(block)
            case Tables():
                yield _tables(block.tables)
            case blocks.QrCode():
                yield _whole(block, QR_HEIGHT + _height(block.link, WIDTH / BOLD))
            case blocks.Holding():
                yield _whole(block, 2 * LINE * (1 + len(block.melds)))
            case blocks.Buttons() | blocks.KeyList():
                pass  # nobody can press them here
            case _:
                assert_never(block)


def _size(run: _Run) -> float:
    return sum(run.heights) + run.head + GAP


def pages(sections: Sequence[Section], banners: Sequence[str]) -> list[list[Strip]]:
    """A section shares a page only if all of it fits there. Its first heading stands on each of its pages."""
    room = HEIGHT - sum(_height(text, (WIDTH - 1) / BOLD) + 2 * GAP for text in banners if text)
    found: list[list[Strip]] = [[]]
    left = room
    for section in filter(None, sections):
        runs = [run for run in _runs(section) if run.heights]
        if found[-1] and sum(map(_size, runs)) > left:
            found.append([])
            left = room
        is_headed = isinstance(section[0], Paragraph) and section[0].style == "heading"
        heading = runs[:1] if is_headed else []
        for run in runs:
            start = 0
            left -= run.head + GAP
            for row, height in enumerate(run.heights):
                if height > left:
                    found[-1] += [run.cut(start, row)] if row > start else []
                    found.append([each.cut(0, len(each.heights)) for each in heading])
                    left = room - sum(map(_size, heading)) - run.head - GAP
                    start = row
                left -= height
            found[-1].append(run.cut(start, len(run.heights)))
    return found
