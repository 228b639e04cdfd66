"""Any of the model's pages. It scrolls, and the arrows move among the lines that can be picked."""

from collections.abc import Sequence

from pinochle_client.model.action import actions_in
from pinochle_client.model.blocks import Grid, KeyList, Paragraph
from pinochle_client.model.keyboard_layout import as_english
from pinochle_client.model.page import Page
from pinochle_client.terminal.screens.base import ModelDialog
from pinochle_client.terminal.screens.blocks import Row, rows_of
from pinochle_client.terminal.widgets.canvas import Canvas
from pinochle_client.terminal.widgets.dialogs import above_countdown, panel_room
from pinochle_client.terminal.widgets.screen import Command
from pinochle_client.terminal.widgets.text import Text, width_of

WIDTH = 80
COLUMN_GAP = 3
_STEPS = {"up": -1, "down": 1, "s-tab": -1, "tab": 1, "home": -(10**6), "end": 10**6}


class PageDialog(ModelDialog[Page]):
    _picks: Sequence[tuple[int, int, Row]] = ()  # the line and column of each row that can be picked

    def commands(self) -> list[Command]:
        *own, close = super().commands()
        if not (self._picks or any("enter" in each.keys for each in own)):
            close = close._replace(keys=(*close.keys, "enter"))
        within = self.keyed(actions_in(self.dialog.blocks()))
        return [*own, *self._text.commands(*() if self._picks else " "), *within, close]

    def press(self, key: str) -> bool:
        picks = [(line, row.action) for line, _column, row in self._picks if row.action]
        if not picks:
            return self._text.press(key)
        at = next((at for at, (_line, each) in enumerate(picks) if each.name == self.focus), 0)
        onward = [*picks[at + 1 :], *picks[: at + 1]]
        targets = [each for each in onward if as_english(each[1].label[:1]) == key]
        if key in _STEPS:
            targets = [picks[max(0, min(at + _STEPS[key], len(picks) - 1))]]
        if not targets:
            return False
        line, action = targets[0]
        self.focus = action.name
        self._text.bring_into_sight(0 if action is picks[0][1] else line)
        return True

    def _lay_out(self, width: int, height: int) -> list[tuple[int, int, Row]]:
        """Each row with its line and column. A long list of short lines goes side by side."""
        placed = []
        y = 0
        for block in self.dialog.blocks():
            is_heading = isinstance(block, KeyList) or (
                isinstance(block, Paragraph) and block.style == "heading"
            )
            y += bool(y and is_heading and not self.dialog.fills_screen)
            rows = rows_of(block, width)
            across = 1
            step = max((width_of(line) for row in rows for line in row.lines), default=0) + COLUMN_GAP
            if (
                isinstance(block, Grid)
                and not block.heads
                and self.dialog.fills_screen
                and y + len(rows) >= height
            ):
                across = max(1, (width + COLUMN_GAP) // step)
            down = -(-len(rows) // across)
            for first in range(down):
                beside = rows[first::down]
                placed += [(y, column * step, row) for column, row in enumerate(beside)]
                y += max(len(row.lines) for row in beside)
        return placed

    def _draw_row(self, place: Canvas, row: Row, lines: Sequence[Text]) -> None:
        if row.action and row.is_button:
            place.buttons(0, self.buttons([row.action]))
            return
        place = place.area(0, 0, max(map(width_of, lines), default=0))
        focused = row.action and place.clickable(row.action.name, self.doing(row.action), focusable=True)
        place.lines(0, lines, "focused button" if focused else "")

    def draw(self, canvas: Canvas) -> None:
        room = above_countdown(canvas) if self.dialog.fills_screen else panel_room(canvas)
        width = (room.width if self.dialog.fills_screen else min(WIDTH, room.width)) - 4
        placed = self._lay_out(width, room.height - 2)
        height = max((y + len(row.lines) for y, _x, row in placed), default=1)
        box = room if self.dialog.fills_screen else room.centred(width + 4, height + 2)
        inside = box.framed("panel", self.dialog.title, margin=1)
        self._picks = sorted((each for each in placed if each[2].action), key=lambda each: (each[1], each[0]))
        self._text.fit(inside, height)
        for y, x, row in placed:
            hidden = max(0, self._text.first - y)
            if hidden < len(row.lines) and y - self._text.first < inside.height:
                place = inside.area(x, y - self._text.first, height=len(row.lines) - hidden)
                self._draw_row(place, row, row.lines[hidden:])
        self._text.draw_arrow(inside)
