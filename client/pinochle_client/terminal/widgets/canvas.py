"""A grid of cells to draw on, which also remembers what can be clicked or focused where."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, TypeVar

from pinochle_client.terminal.widgets.direction import Cell, reads_leftward, tagged
from pinochle_client.terminal.widgets.field import Field
from pinochle_client.terminal.widgets.text import Text, cells, folded, shortened, spans, width_of, wrap
from pinochle_client.text.i18n import right_to_left

T = TypeVar("T")
Action = Callable[[], object]
Align = Literal["left", "centre", "right"]

# Four corners, then top, bottom, left and right.
ROUND = "╭╮╰╯──││"
DOTTED = "╭╮╰╯╌╌╎╎"
SOLID = "▗▖▝▘▄▀▐▌"


class Target(NamedTuple):
    name: str
    x: int
    y: int
    width: int
    height: int
    action: Action
    focusable: bool = False
    field: Field | None = None


class Button(NamedTuple):
    name: str
    label: Text
    action: Action
    chosen: bool = False

    @property
    def width(self) -> int:
        return width_of(self.label) + 4

    def lines(self, width: int) -> list[Text]:
        """Its label, where the button can be only so wide."""
        return folded([self.label], width - 4) or [""]


def packed(items: Iterable[T], size: Callable[[T], int], width: int) -> list[list[T]]:
    """In order, as many to a row as fit."""
    rows: list[list[T]] = []
    for item in items:
        if rows and sum(map(size, rows[-1])) + size(item) <= width:
            rows[-1].append(item)
        else:
            rows.append([item])
    return rows


def buttons_width(buttons: Iterable[Button]) -> int:
    return max(0, sum(button.width + 1 for button in buttons) - 1)


def _button_rows(buttons: Iterable[Button], width: int) -> list[list[Button]]:
    return packed(buttons, lambda button: button.width + 1, width + 1)


def buttons_height(buttons: Iterable[Button], width: int) -> int:
    return sum(len(row[0].lines(width)) for row in _button_rows(buttons, width))


@dataclass
class Sheet:
    """The whole screen."""

    width: int
    height: int
    solid: bool = True  # whether shapes can be drawn in colour, with no outline
    letters: bool = False  # whether the terminal lacks symbols
    leftward: bool = False  # whether any right-to-left text has been drawn
    focus: str | None = None
    pinned: int | None = None  # a row that stays in sight whatever is drawn over it
    targets: list[Target] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.rows: list[list[Cell]] = [[("", " ")] * self.width for _ in range(self.height)]

    def canvas(self) -> "Canvas":
        return Canvas(self, 0, 0, self.width, self.height)

    def put(self, x: int, y: int, drawn: list[Cell]) -> None:
        row = self.rows[y]
        end = x + len(drawn)
        # Half of a wide character cannot be shown.
        if row[x][1] == "":
            row[x - 1] = (row[x - 1][0], " ")
        if end < self.width and row[end][1] == "":
            row[end] = (row[end][0], " ")
        row[x:end] = drawn


@dataclass(frozen=True)
class Canvas:
    """A rectangle of the sheet. Nothing drawn through it can land outside it."""

    sheet: Sheet
    x: int
    y: int
    width: int
    height: int
    style: str = ""

    def area(self, x: int, y: int, width: int | None = None, height: int | None = None) -> "Canvas":
        x = max(0, x)
        y = max(0, y)
        width = self.width - x if width is None else min(width, self.width - x)
        height = self.height - y if height is None else min(height, self.height - y)
        return Canvas(self.sheet, self.x + x, self.y + y, max(0, width), max(0, height), self.style)

    def centred(self, width: int, height: int) -> "Canvas":
        return self.area((self.width - width) // 2, (self.height - height) // 2, width, height)

    def filled(self, style: str) -> "Canvas":
        for y in range(self.height if self.width else 0):
            self.sheet.put(self.x, self.y + y, [(style, " ")] * self.width)
        return replace(self, style=style)

    def _start(self, width: int, align: Align) -> int:
        return max(0, {"left": 0, "centre": (self.width - width) // 2, "right": self.width - width}[align])

    def write(self, y: int, text: Text, style: str = "", align: Align = "left", x: int | None = None) -> int:
        """Draw one line, cut short if it must be, and return the column after it."""
        is_sentence = len(parts := spans(text)) == 1
        if align == "left" and is_sentence and reads_leftward(parts[0][1]) and right_to_left():
            align = "right"
        x = self._start(width_of(text), align) if x is None else x
        drawn: list[Cell] = []
        for own, part in spans(text, f"{self.style} {style}"):
            shown = cells(shortened(part, self.width - x - len(drawn)))
            if reads_leftward(part):
                self.sheet.leftward = True
                drawn += tagged(own, shown, self.x + x + len(drawn))
            else:
                drawn += [(own, cell) for cell in shown]
        if drawn and 0 <= y < self.height:
            self.sheet.put(self.x + x, self.y + y, drawn)
        return x + len(drawn)

    def lines(self, y: int, lines: Iterable[Text], style: str = "", align: Align = "left") -> int:
        """Draw lines downwards, and return the row after them."""
        for line in lines:
            self.write(y, line, style, align)
            y += 1
        return y

    def paragraph(self, y: int, text: str, style: str = "", align: Align = "left") -> int:
        return self.lines(y, wrap(text, self.width), style, align)

    def framed(self, style: str, title: str = "", edges: str = ROUND, margin: int = 0) -> "Canvas":
        """Fill, draw a border, and return the inside."""
        box = self.filled(style)
        span = self.width - 2
        box.write(0, edges[0] + edges[4] * span + edges[1], "edge")
        for y in range(1, self.height - 1):
            box.write(y, edges[6], "edge", x=0)
            box.write(y, edges[7], "edge", x=self.width - 1)
        box.write(self.height - 1, edges[2] + edges[5] * span + edges[3], "edge")
        if title:
            box.area(2, 0, self.width - 4, 1).write(0, f" {title} ", "title", "centre")
        return box.area(1 + margin, 1, self.width - 2 - 2 * margin, self.height - 2)

    def clickable(
        self, name: str, action: Action, focusable: bool = False, field: Field | None = None
    ) -> bool:
        """Make this rectangle a target, and say whether it has the keyboard's focus."""
        if self.width and self.height:
            target = Target(name, self.x, self.y, self.width, self.height, action, focusable, field)
            self.sheet.targets.append(target)
        return focusable and self.sheet.focus == name

    def buttons(
        self, y: int, buttons: Sequence[Button], align: Align = "left", focusable: bool = True
    ) -> int:
        """Draw them side by side, on as many rows as they need, and return the row after them."""
        for row in _button_rows(buttons, self.width):
            x = self._start(buttons_width(row), align)
            height = len(row[0].lines(self.width))
            for button in row:
                self.area(x, y, button.width, height)._button(button, focusable)
                x += button.width + 1
            y += height
        return y

    def _button(self, button: Button, focusable: bool) -> None:
        focused = self.clickable(button.name, button.action, focusable)
        ends = "▶◀" if focused else "[]"
        looks = f"{'chosen' if button.chosen else ''} {'focused' if focused else ''}"
        face = self.filled(f"{self.style} button {looks}")
        face.write(0, ends[0] + ("•" if button.chosen else ""))
        face.area(2, 0).lines(0, map(spans, button.lines(self.width)))
        face.write(self.height - 1, ends[1], align="right")

    def entry(self, name: str, field: Field, action: Action) -> None:
        """A line to type in, scrolled so that its cursor shows."""
        box = self.area(0, 0, height=1).filled("entry")
        text = "*" * len(field.text) if field.secret else field.text
        before = text[: field.cursor_position]
        after = text[field.cursor_position :]
        if box.clickable(name, action, True, field):
            while before and width_of(before) > box.width - 2:
                before = before[1:]
            box.write(0, [("", before), ("cursor", after[:1] or "_"), ("", after[1:])])
        else:
            box.write(0, text, x=0)
