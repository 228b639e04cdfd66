"""A table before its game: pick a seat, add bots, start."""

from pinochle_client.model.seating.screen import Chair, SeatingScreen
from pinochle_client.terminal.screens.base import ModelScreen
from pinochle_client.terminal.screens.chat import draw_remarks
from pinochle_client.terminal.screens.table_picture import SHORT
from pinochle_client.terminal.widgets.canvas import Button, Canvas, buttons_width
from pinochle_client.terminal.widgets.text import Span, Text, columns, width_of, wrap
from pinochle_client.text.i18n import _

SEAT_WIDTH = 27


def _occupant(chair: Chair) -> Span:
    return "strong" if chair.taken else "faint", chair.name


class SeatingWindow(ModelScreen[SeatingScreen]):
    kind = SeatingScreen
    _expected = ""

    def update(self) -> None:
        """The focus follows what is expected, so that a stray Enter does not change seats."""
        if (expected := self.shown.expected) != self._expected:
            self._expected = expected
            self.focus = expected or self.focus

    def _draw_chair(self, canvas: Canvas, chair: Chair) -> None:
        box = canvas.framed("panel", chair.compass)
        buttons = self.buttons(chair.actions)
        if width_of(chair.note) + buttons_width(buttons) + 2 > box.width:
            box.write(0, [_occupant(chair), ("", " "), ("faint", chair.note)], align="centre")
        else:
            box.write(0, [_occupant(chair)], align="centre")
            box.write(1, chair.note, "faint", "centre", x=1 if buttons else None)
        box.buttons(1, buttons, "right" if chair.taken else "centre")

    def _draw_round_table(self, canvas: Canvas, shown: SeatingScreen, width: int, start: list[Button]) -> int:
        felt = canvas.area(0, 1, height=max(14, canvas.height * 3 // 5)).framed("felt")
        across = felt.width - width
        down = felt.height - 4
        spots = [(across // 2, down), (0, down // 2), (across // 2, 0), (across, down // 2)]
        if len(shown.chairs) == 3:
            spots = [(across // 2, down), (across // 8, 0), (across - across // 8, 0)]
        for chair, (x, y) in zip(shown.chairs, spots, strict=True):
            self._draw_chair(felt.area(x, y, width, 4), chair)
        felt.buttons(felt.height // 2, start, "centre")
        return felt.height + 3

    def _draw_list(self, canvas: Canvas, shown: SeatingScreen, start: list[Button]) -> int:
        """Partners together. A seat's buttons go under its name if they would hide it."""
        y = 1
        page = canvas.area(0, 0, min(canvas.width, 80))
        indent = max(width_of(chair.compass) for chair in shown.chairs) + 1
        for chair in sorted(shown.chairs, key=lambda chair: chair.side):
            buttons = self.buttons(chair.actions)
            room = page.width - buttons_width(buttons) - 1
            own_row = room < indent + min(12, width_of(chair.name))
            text = [
                *columns([chair.compass], (indent,), "key"),
                _occupant(chair),
                ("", " "),
                ("faint", chair.note),
            ]
            line = page.area(0, y, height=1 + own_row).filled("felt" if chair.side % 2 else "panel")
            line.area(0, 0, None if own_row else room).write(0, text)
            y = max(y + 1, page.buttons(y + own_row, buttons, "right"))
        return page.buttons(y, start, "centre")

    def draw(self, canvas: Canvas) -> None:
        shown = self.shown
        bar = canvas.area(0, 0, height=1).filled("bar")
        bar.write(0, [("key", " " + _("Table {id}", id=shown.id)), ("", " · "), ("strong", shown.name)])
        start = self.buttons(each for each in shown.controls.steps if each.name == shown.expected)
        width = max(SEAT_WIDTH, *(buttons_width(self.buttons(chair.actions)) + 2 for chair in shown.chairs))
        if canvas.height >= SHORT and canvas.width >= 2 * width + 2 + buttons_width(start):
            y = self._draw_round_table(canvas, shown, width, start)
        else:
            y = self._draw_list(canvas, shown, start)
        below = canvas.area(1, y, canvas.width - 2)
        advice = f"{shown.controls.question} (y/n)" if shown.controls.question else shown.advice
        lines: list[Text] = [[("strong", line)] for line in wrap(advice, below.width)]
        for text in (shown.clock, shown.terms, shown.reminder):
            lines += wrap(text, below.width)
        self._text.draw(below, lines)
        draw_remarks(below.area(0, len(lines)), self.player.known.chat)
