"""Rows of values as lines of text, in columns."""

from collections.abc import Sequence

from wcwidth import wcswidth

from pinochle_protocol.text import printable


def lined_up(rows: Sequence[Sequence[object]]) -> list[str]:
    cells = [[printable(str(cell)) for cell in row] for row in rows]
    widths = [max(map(wcswidth, column)) for column in zip(*cells, strict=True)]
    padded = [
        [cell + " " * (width - wcswidth(cell)) for cell, width in zip(row, widths, strict=True)]
        for row in cells
    ]
    return ["  ".join(row).rstrip() for row in padded]


def lined_up_within(rows: Sequence[Sequence[object]], width: int) -> list[str]:
    """Columns that do not fit go in a further table below, which repeats the first."""
    count = len(rows[0])
    while count > 2 and max(map(wcswidth, lined_up([row[:count] for row in rows]))) > width:
        count -= 1
    lines = lined_up([row[:count] for row in rows])
    if count < len(rows[0]):
        lines += ["", *lined_up_within([[row[0], *row[count:]] for row in rows], width)]
    return lines


def print_rows(rows: Sequence[Sequence[object]]) -> None:
    print(*lined_up(rows), sep="\n")
