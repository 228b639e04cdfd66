"""The list of tables."""

from functools import partial

from pinochle_client.model import lobby
from pinochle_client.model.dialogs import Action
from pinochle_client.terminal.screens.base import ModelScreen
from pinochle_client.terminal.screens.chat import draw_remarks
from pinochle_client.terminal.screens.table_picture import NARROW, is_compact
from pinochle_client.terminal.widgets.canvas import Button, Canvas, buttons_height, buttons_width
from pinochle_client.terminal.widgets.text import columns, wrap
from pinochle_client.text import sides, words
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

    def _draw_narrow_table(self, canvas: Canvas, table: Listing) -> None:
        terms = [words.clock(table.options), *words.extras(table.options, self.session.reference)]
        rows = [
            (table.name, "strong", lobby.ways_in(table)),
            (sides.occupants(table), "", lobby.house_rules(table)),
            (" · ".join([lobby.state_of(table), *terms]), "faint", []),
        ]
        for y, (text, style, actions) in enumerate(rows):
            buttons = self.buttons(actions)
            room = canvas.width - buttons_width(buttons) - bool(buttons)
            canvas.area(0, y, room).write(0, text, style, x=0)
            canvas.buttons(y, buttons, "right")

    def _draw_table(self, canvas: Canvas, table: Listing) -> None:
        room, names = canvas.width - 22, sides.occupants(table)
        heading = [[("faint", table.table)], table.name, lobby.state_of(table)]
        canvas.write(0, columns(heading, (6, room - 26, 20), "strong"))
        canvas.buttons(0, self.buttons(lobby.ways_in(table)), "right")
        canvas.write(1, columns(["", names, words.clock(table.options)], (6, room - 26, 42)))
        extras = words.extras(table.options, self.session.reference)
        canvas.area(6, 2, room - 6).write(0, " · ".join(extras), "faint")
        canvas.buttons(2, self.buttons(lobby.house_rules(table)), "right")

    def draw(self, canvas: Canvas) -> None:
        session, tournament = self.session, self.visit.tournament
        address = f" · {session.address_for_friends} · "
        title = [("key", " " + _("Lobby")), ("", address), ("strong", session.name)]
        canvas.area(0, 0, height=1).filled("bar").write(0, title)
        if tournament.event:
            line = canvas.area(0, 1, height=1)
            step = self.buttons([lobby.tournament_step(self.player, tournament)])
            room = line.width - buttons_width(step) - 2
            line.filled("notice").area(1, 0, room).write(0, tournament.headline)
            line.buttons(0, step, "right")
        compact, page = is_compact(canvas), canvas.area(1, 0, canvas.width - 2)
        top = 1 if compact and not tournament.event else 2
        if session.has_play_now:
            top = page.buttons(top, self.buttons(lobby.ways_to_play_now(self.player))) + (not compact)
        invitation = _("Tutorial") if compact else _("Never played? Learn in one hand")
        learn = lobby.tutorial(self.player, invitation)
        buttons = self.buttons([lobby.new_table(self.player), learn, *self.player.front_actions])
        back = Button("back", _("Back"), partial(self.press, "pageup"))
        more = Button("more", _("More"), partial(self.press, "pagedown"))
        reminder = wrap(session.reminder, page.width)
        end = canvas.height - len(reminder) - 1 if compact else canvas.height * 2 // 3 + 2
        rows = end - top - buttons_height([*buttons, back, more], page.width)
        self._shown = max(1, rows // ROWS_PER_TABLE)
        self.first = max(0, min(self.first, len(session.tables) - self._shown))
        shown = session.tables[self.first :][: self._shown]
        draw_table = self._draw_narrow_table if canvas.width < NARROW else self._draw_table
        for row, table in enumerate(shown):
            draw_table(page.area(0, top + row * ROWS_PER_TABLE), table)
        if not shown:
            page.paragraph(top, _("No tables yet. Open one, and friends can join it."))
        if self.first:
            buttons.append(back)
        if self.first + self._shown < len(session.tables):
            buttons.append(more)
        y = page.buttons(top + max(2, len(shown) * ROWS_PER_TABLE), buttons)
        y = page.lines(y if compact else end, reminder, "strong")
        draw_remarks(page.area(0, y), session.chat)
