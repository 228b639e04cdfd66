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


def print_rows(rows: Sequence[Sequence[object]]) -> None:
    print(*lined_up(rows), sep="\n")
