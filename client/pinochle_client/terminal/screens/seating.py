"""A table before its game: pick a seat, add bots, start."""

from pinochle_client.model import seating
from pinochle_client.model.dialogs import Action
from pinochle_client.terminal.screens.base import ModelScreen
from pinochle_client.terminal.screens.chat import draw_remarks
from pinochle_client.terminal.widgets.canvas import Canvas
from pinochle_client.text import words
from pinochle_client.text.i18n import _

SEAT_WIDTH = 27


class SeatingScreen(ModelScreen):
    _full = _seated = False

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

    def _draw_seat(self, canvas: Canvas, seat: int) -> None:
        box, occupant = canvas.framed("panel", words.compass(seat)), self.view.seats[seat]
        buttons = self.buttons(seating.seat_actions(self.player, seat))
        box.write(0, occupant.name if occupant else _("free"), "strong" if occupant else "faint", "centre")
        box.write(1, seating.seat_note(self.view, seat), "faint", "centre", x=1 if buttons else None)
        box.buttons(1, buttons, "right" if occupant else "centre")

    def draw(self, canvas: Canvas) -> None:
        view = self.view
        bar = canvas.area(0, 0, height=1).filled("bar")
        bar.write(0, [("key", " " + _("Table {id}", id=view.table)), ("", " · "), ("strong", view.name)])
        felt = canvas.area(0, 1, height=max(14, canvas.height * 3 // 5)).framed("felt")
        across, down = felt.width - SEAT_WIDTH, felt.height - 4
        spots = [(across // 2, down), (0, down // 2), (across // 2, 0), (across, down // 2)]
        for seat, (x, y) in enumerate(spots):
            self._draw_seat(felt.area(x, y, SEAT_WIDTH, 4), seat)
        may_start = (view.you.seat is not None) if view.play_now else (view.hosting and all(view.seats))
        if may_start:
            felt.buttons(felt.height // 2, self.buttons([seating.start(self.player)]), "centre")
        below = canvas.area(1, felt.height + 3, canvas.width - 2)
        row = below.paragraph(0, seating.advice(view), "strong")
        row = below.paragraph(row, words.running_out(view))
        row = below.paragraph(row, seating.terms(self.player))
        row = below.paragraph(row, self.session.reminder)
        draw_remarks(below.area(0, row), self.session.chat)
