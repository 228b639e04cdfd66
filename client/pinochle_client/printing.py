"""Tables of text for the commands that print and exit."""

from collections.abc import Sequence

from wcwidth import wcswidth

from pinochle_protocol.text import printable


def print_rows(rows: Sequence[Sequence[object]]) -> None:
    cells = [[printable(str(cell)) for cell in row] for row in rows]
    widths = [max(map(wcswidth, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        print(
            "  ".join(
                cell + " " * (width - wcswidth(cell)) for cell, width in zip(row, widths, strict=True)
            ).rstrip()
        )
