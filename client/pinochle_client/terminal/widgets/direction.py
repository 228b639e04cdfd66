"""Right-to-left text in terminals that reorder it, kept from flipping the cards and numbers beside it.

Such a terminal takes a whole line as one paragraph. So each stretch of such text gets a tag in its style
as it is drawn, and once the line is whole, invisible marks go around whatever is left of each stretch.
"""

import unicodedata
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from pinochle_client.text.i18n import right_to_left

Cell = tuple[str, str]  # style classes, character

# the last mark serves terminals that know no isolates
_ISOLATE = "\u2067"
_END = "\u2069\u200e"


def _direction(cell: str) -> str:
    return unicodedata.bidirectional(cell[0]) if cell else ""


@lru_cache(2048)
def reads_leftward(text: str) -> bool:
    return not text.isascii() and any(_direction(each) in ("R", "AL", "AN") for each in text)


def tagged(style: str, cells: tuple[str, ...], x: int) -> list[Cell]:
    """In a right-to-left language all the text is one stretch; in another, only from letter to letter."""
    drawn = [(style, cell) for cell in cells]
    if right_to_left():
        inked = [place for place, cell in enumerate(cells) if cell != " "]
    else:
        inked = [place for place, cell in enumerate(cells) if reads_leftward(cell)]
    stretches = [[inked[0], inked[0]]] if inked else []
    for place in inked[1:]:
        between = cells[stretches[-1][1] + 1 : place]
        if not right_to_left() and any(_direction(cell) == "L" for cell in between):
            stretches.append([place, place])
        stretches[-1][1] = place
    for first, last in stretches:
        drawn[first : last + 1] = [(f"{style} @{x + first}", cell) for cell in cells[first : last + 1]]
    return drawn


def marked(row: list[Cell]) -> list[Cell]:
    """The row with the marks attached to its cells, as they take no room."""
    done: list[Cell] = []
    for style, run in groupby(row, key=itemgetter(0)):
        if "@" in style and done:
            done[-1] = (done[-1][0], done[-1][1] + _ISOLATE)
        done += run
        if "@" in style:
            done[-1] = (style, done[-1][1] + _END)
    return done
