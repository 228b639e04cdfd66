"""The list of tables."""

from functools import partial

from pinochle_client.model import lobby
from pinochle_client.model.dialogs import Action
from pinochle_client.terminal.screens.base import ModelScreen
from pinochle_client.terminal.screens.chat import draw_remarks
from pinochle_client.terminal.widgets.canvas import Button, Canvas
from pinochle_client.terminal.widgets.text import columns
from pinochle_client.text import words
from pinochle_client.text.i18n import _
from pinochle_protocol.view import Listing

ROWS_PER_TABLE = 3


class LobbyScreen(ModelScreen):
    first = 0
    _shown = 1
    _steered = False

    def actions(self) -> list[Action]:
        return lobby.actions(self.player, self.visit.tournament.event)

    def update(self) -> None:
        if not self._steered:  # with no Play now, Enter joins a friend's table rather than opening another
            self.focus = "play" if self.session.has_play_now else None

    def press(self, key: str) -> bool:
        self._steered = True
        if pages := {"pagedown": 1, "pageup": -1}.get(key):
            self.first += pages * self._shown
            self.shell.redraw()
        return bool(pages)

    def _draw_table(self, canvas: Canvas, table: Listing) -> None:
        room, names = canvas.width - 22, ", ".join(seat.name for seat in table.seats if seat)
        heading = [[("faint", table.table)], table.name, lobby.state_of(table)]
        canvas.write(0, columns(heading, (6, room - 26, 20), "strong"))
        canvas.buttons(0, self.buttons(lobby.ways_in(table)), "right")
        canvas.write(1, columns(["", names, words.clock(table.options)], (6, room - 26, 42)))
        canvas.area(6, 2, room - 6).write(
            0, " · ".join(words.extras(table.options, self.session.reference)), "faint"
        )
        canvas.buttons(2, self.buttons(lobby.house_rules(table)), "right")

    def draw(self, canvas: Canvas) -> None:
        session, tournament = self.session, self.visit.tournament
        title = [
            ("key", " " + _("Lobby")),
            ("", f" · {session.address_for_friends} · "),
            ("strong", session.name),
        ]
        canvas.area(0, 0, height=1).filled("bar").write(0, title)
        if tournament.event:
            line = canvas.area(0, 1, height=1)
            line.filled("notice").area(1, 0, line.width - 20).write(0, tournament.headline)
            line.buttons(0, self.buttons([lobby.tournament_step(self.player, tournament.event)]), "right")
        body_height = canvas.height * 2 // 3
        body = canvas.area(1, 2, canvas.width - 2, body_height)
        if session.has_play_now:
            body.buttons(0, self.buttons([lobby.play_now(self.player)]))
            body = body.area(0, 2)
        self._shown = (body.height - 1) // ROWS_PER_TABLE
        self.first = max(0, min(self.first, len(session.tables) - self._shown))
        shown = session.tables[self.first :][: self._shown]
        for row, table in enumerate(shown):
            self._draw_table(body.area(0, row * ROWS_PER_TABLE), table)
        if not shown:
            body.write(0, _("No tables yet. Open one, and friends can join it."))
        learn = lobby.tutorial(self.player, _("Never played? Learn in one hand"))
        buttons = self.buttons([lobby.new_table(self.player), learn])
        if self.first:
            buttons.append(Button("back", _("Back"), partial(self.press, "pageup")))
        if self.first + self._shown < len(session.tables):
            buttons.append(Button("more", _("More"), partial(self.press, "pagedown")))
        body.buttons(max(2, len(shown) * ROWS_PER_TABLE), buttons)
        below = canvas.area(1, body_height + 2, canvas.width - 2)
        draw_remarks(below.area(0, below.paragraph(0, session.reminder, "strong")), session.chat)
