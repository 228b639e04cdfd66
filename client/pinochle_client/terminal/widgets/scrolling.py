"""More than fits: lines to read, and a list to move through."""

from collections.abc import Sequence
from functools import partial

from pinochle_client.model.keyboard_layout import as_english
from pinochle_client.terminal.widgets.canvas import Action, Button, Canvas, buttons_height
from pinochle_client.terminal.widgets.screen import Command, Screen
from pinochle_client.terminal.widgets.text import Text, spans
from pinochle_client.text.i18n import _


def _arrow_in_margin(canvas: Canvas, y: int, arrow: str, action: Action) -> None:
    mark = Canvas(canvas.sheet, canvas.x + canvas.width, canvas.y + y, 1, 1, canvas.style)
    mark.write(0, arrow, "turn")
    mark.clickable(arrow, action)


class ScrollingText:
    first = 0
    hidden = 0  # as last drawn
    _step = 1

    def scroll(self, rows: int) -> None:
        self.first = max(0, min(self.first + rows, self.hidden))

    def press(self, key: str) -> bool:
        self.scroll(rows := {"up": -1, "s-tab": -1, "down": 1, "tab": 1}.get(key, 0))
        return bool(rows)

    def commands(self, *more_keys: str) -> list[Command]:
        if not self.hidden:
            return []
        return [
            Command(("pagedown", *more_keys), _("More"), lambda: self.scroll(self._step)),
            Command(("pageup",), _("Back"), lambda: self.scroll(-self._step)),
        ]

    def bring_into_sight(self, line: int) -> None:
        self.first = min(line, max(self.first, line + 1 - self._step))

    def fit(self, canvas: Canvas, lines: int) -> None:
        self._step = max(1, canvas.height - 1)
        self.hidden = max(0, lines - canvas.height)
        self.scroll(0)

    def draw(self, canvas: Canvas, lines: Sequence[Text]) -> None:
        self.fit(canvas, len(lines))
        for y, line in enumerate(lines[self.first :][: canvas.height]):
            canvas.write(y, line)
        self.draw_arrow(canvas)

    def draw_arrow(self, canvas: Canvas) -> None:
        """If there is more: at the end of the last line, or in the margin if it would hide text there."""
        if self.first >= self.hidden:
            return
        mark = canvas.area(canvas.width - 3, canvas.height - 1)
        more = partial(self.scroll, self._step)
        under = canvas.sheet.rows[mark.y][mark.x : mark.x + mark.width]
        if canvas.x + canvas.width < canvas.sheet.width and any(cell != " " for _style, cell in under):
            _arrow_in_margin(canvas, canvas.height - 1, "↓", more)
        else:
            mark.write(0, " ↓ ", "turn")
            mark.clickable("↓", more)


class ScrollingList:
    """Named items of any height, of which the one with the screen's focus is always in sight."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._names: list[str] = []
        self._first = 0
        self._shown = 1

    @property
    def overflows(self) -> bool:
        return self._shown < len(self._names)

    @property
    def position(self) -> int:
        return self._names.index(self._screen.focus) if self._screen.focus in self._names else 0

    def press(self, key: str) -> bool:
        count = len(self._names)
        page = self._shown
        steps = {"up": -1, "down": 1, "pageup": -page, "pagedown": page, "home": -count, "end": count}
        if count and key in steps:
            self._screen.focus = self._names[max(0, min(self.position + steps[key], count - 1))]
        elif count and key in ("tab", "s-tab"):
            self._screen.focus = self._names[(self.position + (1 if key == "tab" else -1)) % count]
        else:
            return False
        return True

    def places(self, canvas: Canvas, heights: dict[str, int]) -> list[tuple[int, Canvas]]:
        """The number of each item in sight, and where to draw it. Arrows go in the margin to the right."""
        self._names = list(heights)
        sizes = list(heights.values())
        self._first = min(self._first, self.position)
        while self._first and sum(sizes[self._first - 1 :]) <= canvas.height:
            self._first -= 1
        while self._first < self.position and sum(sizes[self._first : self.position + 1]) > canvas.height:
            self._first += 1
        places: list[tuple[int, Canvas]] = []
        y = 0
        for number, size in enumerate(sizes[self._first :], self._first):
            if places and y + size > canvas.height:
                break
            places.append((number, canvas.area(0, y, height=size)))
            y += size
        self._shown = len(places)
        if self._first:
            _arrow_in_margin(canvas, 0, "↑", partial(self.press, "pageup"))
        if self._first + self._shown < len(sizes):
            _arrow_in_margin(canvas, canvas.height - 1, "↓", partial(self.press, "pagedown"))
        return places


class ButtonList(ScrollingList):
    """Buttons, one under another, to pick one from."""

    _buttons: Sequence[Button] = ()

    def jump(self, letter: str) -> bool:
        """To the next whose label begins with it."""
        after = self.position + 1
        for button in (*self._buttons[after:], *self._buttons[:after]):
            if as_english("".join(part for _style, part in spans(button.label))[:1]) == letter:
                self._screen.focus = button.name
                return True
        return False

    def draw(self, canvas: Canvas, buttons: Sequence[Button]) -> None:
        self._buttons = buttons
        heights = {button.name: buttons_height([button], canvas.width) for button in buttons}
        for number, place in self.places(canvas, heights):
            place.buttons(0, [buttons[number]])
