"""A page's blocks as lines of text."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, assert_never

from pinochle_client.model import blocks
from pinochle_client.model.action import Action
from pinochle_client.terminal.screens import cards
from pinochle_client.terminal.widgets.text import Span, Text, columns, flow, folded, spans, width_of, wrap

NARROW = 49  # below this, melds are listed with no columns
_BARS = " ▁▂▃▄▅▆▇█"
_STYLES = {"heading": "key", "": "", "strong": "strong", "faint": "faint"}


class Row(NamedTuple):
    """What stays together: a line, or one that has had to go on below itself."""

    lines: Sequence[Text]
    action: Action | None = None
    is_button: bool = False


def histogram(drawn: blocks.Histogram) -> list[Span]:
    """The bars that would make the bid stand out."""
    heights = enumerate(drawn.heights)
    bars = [
        ("key" if bar >= drawn.made_from else "faint", _BARS[round(height * 8)]) for bar, height in heights
    ]
    return [("faint", f"{drawn.first:>4} "), *bars, ("faint", f" {drawn.last:<4}")]


def _piece(piece: blocks.Piece) -> list[Span]:
    match piece:
        case blocks.Cards():
            return cards.labels(piece.cards)
        case blocks.SuitSign():
            return [cards.suit_label(piece.suit)]
        case blocks.Styled():
            return [(piece.style, piece.text)]
        case blocks.Histogram():
            return histogram(piece)
    return [("", piece)]


def _cell(cell: blocks.Cell) -> list[Span]:
    pieces = [cell] if isinstance(cell, str) else cell
    return [span for piece in pieces for span in (("", " "), *_piece(piece))][1:]


def _in_columns(grid: blocks.Grid, shown: Sequence[int], widths: Sequence[int], gap: int) -> list[Row]:
    def line(cells: Sequence[blocks.Cell], style: str) -> list[Span]:
        parts = (
            columns([_cell(cells[at])], [-widths[at] if at in grid.figures else widths[at]], style)
            for at in shown
        )
        return [span for part in parts for span in ((style, " " * gap), *part)][1:]

    rows = [Row([line(each.cells, "key" if each.marked else "")], each.action) for each in grid.lines]
    return [Row([line(grid.heads, "faint")]), *rows] if grid.heads else rows


def _grid(grid: blocks.Grid, width: int) -> list[Row]:
    """If it is too wide, a grid with heads goes on in a further one below, and any other wraps its lines."""
    rows = [grid.heads, *(line.cells for line in grid.lines)][not grid.heads :]
    widths = [max(width_of(_cell(cell)) for cell in column) for column in zip(*rows, strict=True)]
    shown = [at for at, each in enumerate(widths) if each]
    if sum(widths) + len(shown) - 1 <= width:
        return _in_columns(grid, shown, widths, 2 if sum(widths) + 2 * (len(shown) - 1) <= width else 1)
    if not grid.heads:
        wrapped = []
        for line in grid.lines:
            cells = [spans(_cell(cell), "key" if line.marked else "") for cell in line.cells if cell]
            first, *rest = folded(flow(cells, width - 1, "  "), width - 1)
            wrapped.append(Row([first, *([("", " "), *spans(each)] for each in rest)], line.action))
        return wrapped
    groups = [[0]]
    for at in shown[1:]:
        if len(groups[-1]) > 1 and sum(widths[each] + 1 for each in groups[-1]) + widths[at] > width:
            groups.append([0])
        groups[-1].append(at)
    return [row for group in groups for row in (Row([""]), *_in_columns(grid, group, widths, 1))][1:]


def _holding(holding: blocks.Holding, width: int, brief: bool) -> list[Text]:
    melds = [
        [
            ("", meld.name + " "),
            *([] if brief else [*cards.labels(meld.cards), ("", " ")]),
            ("strong", meld.points),
        ]
        for meld in holding.melds
    ]
    if width < NARROW:
        return [
            *flow(
                [[*spans(_cell(holding.owner), "key"), ("strong", f" {holding.total}")], *melds], width, "  "
            )
        ]
    first, *rest = flow(melds, width - 18, "   ") or [[("faint", holding.if_none)]]
    owner = holding.owner if isinstance(holding.owner, str) else _cell(holding.owner)
    lead = columns([owner, holding.total, ""], (12, -4, 2), "strong")
    return [[*lead, *first], *([("", " " * 18), *line] for line in rest)]


def rows_of(block: blocks.Block, width: int, brief: bool = False) -> list[Row]:
    """If `brief`, melds are named without their cards."""
    match block:
        case blocks.Paragraph():
            return [Row([[(_STYLES[block.style], line)]]) for line in wrap(block.text, width)]
        case blocks.Grid():
            return _grid(block, width)
        case blocks.Holding():
            return [Row([line]) for line in folded(_holding(block, width, brief), width)]
        case blocks.Buttons():
            return [Row([each.label], each, is_button=True) for each in block.actions]
        case blocks.KeyList():
            keys = blocks.Grid(
                [blocks.Line([[blocks.Styled(key, "strong")], label]) for key, label in block.keys]
            )
            return [Row([[("key", block.title)]]), *_grid(keys, width)]
        case blocks.QrCode():
            return rows_of(blocks.Paragraph(block.link, "heading"), width)
    assert_never(block)


def lines_of(page: Iterable[blocks.Block], width: int, brief: bool = False) -> list[Text]:
    return [line for block in page for row in rows_of(block, width, brief) for line in row.lines]
