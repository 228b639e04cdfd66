"""Styled text, measured in terminal cells."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from prompt_toolkit.utils import get_cwidth

from pinochle_protocol.text import printable

Span = tuple[str, str]  # style classes, text
Text = str | Sequence[Span]

MARKS_PER_CELL = 3


def _fuses(character: str) -> bool:
    """Terminals disagree on how wide an emoji is once one of these is attached to it."""
    selects_a_form = "\ufe00" <= character <= "\ufe0f"
    is_a_skin_tone = "\U0001f3fb" <= character <= "\U0001f3ff"
    return selects_a_form or is_a_skin_tone or character == "\u200d"


@lru_cache(2048)
def cells(text: str) -> tuple[str, ...]:
    """One string a cell; a wide character is followed by an empty one. All drawn text passes here."""
    if text.isascii():
        return tuple(printable(text))
    row: list[str] = []
    for character in printable(text):
        if _fuses(character):
            continue
        if unicodedata.category(character) in ("Cn", "Co") or "\U0001f1e6" <= character <= "\U0001f1ff":
            character = "?"
        if width := get_cwidth(character):
            row += (character, "")[:width]
        elif row and 0 < len(row[-1]) <= MARKS_PER_CELL:
            row[-1] += character
    return tuple(row)


def spans(text: Text, style: str = "") -> Sequence[Span]:
    return [(style, text)] if isinstance(text, str) else [(f"{style} {own}", part) for own, part in text]


def width_of(text: Text) -> int:
    return len(cells(text)) if isinstance(text, str) else sum(len(cells(part)) for _, part in text)


def shortened(text: str, width: int) -> str:
    row = cells(text)
    if len(row) <= width:
        return "".join(row)
    keep = max(0, width - 1)
    if keep and row[keep] == "":  # half of a wide character
        keep -= 1
    return "".join(row[:keep]) + "…" if width > 0 else ""


def flow(pieces: Iterable[Text], width: int, gap: str = " ") -> list[list[Span]]:
    """Lines of at most this width, where no piece is split."""
    lines: list[list[Span]] = []
    used = 0
    for piece in pieces:
        size = width_of(piece)
        if lines and used + len(gap) + size <= width:
            lines[-1] += [("", gap), *spans(piece)]
            used += len(gap) + size
        else:
            lines.append(list(spans(piece)))
            used = size
    return lines


def wrap(text: str, width: int) -> list[str]:
    words = []
    for word in printable(text).split():
        while width_of(word) > width > 1:
            head = shortened(word, width)[:-1]
            words.append(head)
            word = "".join(cells(word))[len(head) :]
        words.append(word)
    return ["".join(part for _, part in line) for line in flow(words, width)]


def folded(lines: Iterable[Text], width: int) -> list[Text]:
    """Each line that is too wide goes on below itself."""
    result: list[Text] = []
    for line in lines:
        if width_of(line) <= width:
            result.append(line)
        elif isinstance(line, str):
            result += wrap(line, width)
        else:
            rows: list[list[Span]] = [[]]
            for style, part in line:
                for word in re.findall(r" +|[^ ]+", part):
                    if width_of(rows[-1]) + width_of(word) <= width:
                        rows[-1].append((style, word))
                    elif word.strip():
                        rows.append([(style, word)])
                    else:
                        rows[-1].append((style, " " * (width - width_of(rows[-1]))))
            result += [_joined(row) for row in rows]
    return result


def _joined(row: Iterable[Span]) -> list[Span]:
    """Neighbours of one style as one span, so that right-to-left words keep their order."""
    return [(style, "".join(part for _, part in run)) for style, run in groupby(row, itemgetter(0))]


def columns(values: Sequence[object], widths: Sequence[int], style: str = "") -> list[Span]:
    """One row of a table. A negative width sets its value to the right; a list is taken as styled text."""
    row: list[Span] = []
    for value, width in zip(values, widths, strict=True):
        text = value if isinstance(value, list) else shortened(str(value), abs(width) - (width > 0))
        padding = (style, " " * (abs(width) - width_of(text)))
        row += [*spans(text, style), padding] if width > 0 else [padding, *spans(text, style)]
    return row
