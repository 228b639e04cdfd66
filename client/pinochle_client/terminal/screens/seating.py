"""A table before its game: pick a seat, add bots, start."""

from pinochle_client.model import seating
from pinochle_client.model.dialogs import Action
from pinochle_client.terminal.screens.base import ModelScreen
from pinochle_client.terminal.screens.chat import draw_remarks
from pinochle_client.terminal.screens.table_picture import SHORT
from pinochle_client.terminal.widgets.canvas import Button, Canvas, buttons_width
from pinochle_client.terminal.widgets.screen import Command
from pinochle_client.terminal.widgets.text import Text, columns, width_of, wrap
from pinochle_client.text import sides, words
from pinochle_client.text.i18n import _

SEAT_WIDTH = 27


class SeatingScreen(ModelScreen):
    _full = _seated = False

    def commands(self) -> list[Command]:
        return [*self._text.commands(), *super().commands()]

    def actions(self) -> list[Action]:
        return seating.actions(self.player)

    def update(self) -> None:
        was_full, self._full = self._full, all(self.view.seats)
        if self.view.play_now:
            if self.view.you.seat is not None and not self._seated:
                self.focus = "start"
        elif self.view.hosting and self._full and not was_full:
            self.focus = "start"
        elif self.view.hosting and self.view.you.seat is not None and not (self._full or self._seated):
            self.focus = f"bot {self.view.seats.index(None)}"  # a stray Enter should not change seats
        self._seated = self.view.you.seat is not None

    def _seat_buttons(self, seat: int) -> list[Button]:
        return self.buttons(seating.seat_actions(self.player, seat))

    def _start_button(self) -> list[Button]:
        view = self.view
        may_start = (view.you.seat is not None) if view.play_now else (view.hosting and all(view.seats))
        return self.buttons([seating.start(self.player)] if may_start else [])

    def _compass(self, seat: int) -> str:
        return sides.compass(seat, len(self.view.seats))

    def _occupant(self, seat: int) -> tuple[str, str]:
        occupant = self.view.seats[seat]
        return ("strong", occupant.name) if occupant else ("faint", _("free"))

    def _draw_seat(self, canvas: Canvas, seat: int) -> None:
        box, buttons = canvas.framed("panel", self._compass(seat)), self._seat_buttons(seat)
        name, note = [self._occupant(seat)], seating.seat_note(self.view, seat)
        if note and width_of(note) + buttons_width(buttons) + 2 > box.width:
            name, note = [*name, ("", " "), ("faint", note)], ""
        box.write(0, name, align="centre")
        box.write(1, note, "faint", "centre", x=1 if buttons else None)
        box.buttons(1, buttons, "right" if self.view.seats[seat] else "centre")

    def _draw_round_table(self, canvas: Canvas, seat_width: int) -> int:
        felt = canvas.area(0, 1, height=max(14, canvas.height * 3 // 5)).framed("felt")
        across, down = felt.width - seat_width, felt.height - 4
        spots = [(across // 2, down), (0, down // 2), (across // 2, 0), (across, down // 2)]
        if len(self.view.seats) == 3:
            spots = [(across // 2, down), (across // 8, 0), (across - across // 8, 0)]
        for seat, (x, y) in enumerate(spots):
            self._draw_seat(felt.area(x, y, seat_width, 4), seat)
        felt.buttons(felt.height // 2, self._start_button(), "centre")
        return felt.height + 3

    def _draw_list(self, canvas: Canvas) -> int:
        """Partners together. A seat's buttons go under its name if they would hide it."""
        y, page = 1, canvas.area(0, 0, min(canvas.width, 80))
        seats = sorted(range(len(self.view.seats)), key=self.view.sides.__getitem__)
        indent = max(width_of(self._compass(seat)) for seat in seats) + 1
        for seat in seats:
            buttons, name = self._seat_buttons(seat), self._occupant(seat)
            room = page.width - buttons_width(buttons) - 1
            own_row = room < indent + min(12, width_of([name]))
            note = ("faint", seating.seat_note(self.view, seat))
            text = [*columns([self._compass(seat)], (indent,), "key"), name, ("", " "), note]
            style = "felt" if self.view.sides[seat] % 2 else "panel"
            line = page.area(0, y, height=1 + own_row).filled(style)
            line.area(0, 0, None if own_row else room).write(0, text)
            y = max(y + 1, page.buttons(y + own_row, buttons, "right"))
        return page.buttons(y, self._start_button(), "centre")

    def draw(self, canvas: Canvas) -> None:
        view = self.view
        bar = canvas.area(0, 0, height=1).filled("bar")
        bar.write(0, [("key", " " + _("Table {id}", id=view.table)), ("", " · "), ("strong", view.name)])
        rows = map(self._seat_buttons, range(len(view.seats)))
        seat_width = max(SEAT_WIDTH, *(buttons_width(row) + 2 for row in rows))
        across = 2 * seat_width + 2 + buttons_width(self._start_button())
        fits = canvas.height >= SHORT and canvas.width >= across
        y = self._draw_round_table(canvas, seat_width) if fits else self._draw_list(canvas)
        below = canvas.area(1, y, canvas.width - 2)
        lines: list[Text] = [[("strong", line)] for line in wrap(seating.advice(view), below.width)]
        for text in (words.running_out(view), seating.terms(self.player), self.session.reminder):
            lines += wrap(text, below.width)
        self._text.draw(below, lines)
        draw_remarks(below.area(0, len(lines)), self.session.chat)
