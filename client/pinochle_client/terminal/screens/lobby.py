"""The list of tables."""

from functools import partial

from pinochle_client.model.lobby.screen import ListedTable, LobbyScreen
from pinochle_client.terminal.screens.base import ModelScreen
from pinochle_client.terminal.screens.chat import draw_remarks
from pinochle_client.terminal.screens.table_picture import is_compact
from pinochle_client.terminal.widgets.canvas import Button, Canvas, buttons_width
from pinochle_client.terminal.widgets.text import Text, wrap
from pinochle_client.text.i18n import _

ROWS_PER_TABLE = 3


class LobbyWindow(ModelScreen[LobbyScreen]):
    kind = LobbyScreen
    focus: str | None = "play"
    _first = 0
    _per_page = 1

    def press(self, key: str) -> bool:
        if pages := {"pagedown": 1, "pageup": -1}.get(key):
            self._first += pages * self._per_page
            self.shell.redraw()
        return bool(pages)

    def _draw_table(self, canvas: Canvas, table: ListedTable) -> None:
        heading = [("strong", table.name), ("", " · "), ("", table.state)]
        rows: list[tuple[Text, list[Button]]] = [
            (heading, self.buttons(table.ways_in)),
            (table.people, self.buttons(table.rules)),
            ([("faint", table.terms)], []),
        ]
        for y, (text, buttons) in enumerate(rows):
            canvas.area(0, y, canvas.width - buttons_width(buttons) - bool(buttons)).write(0, text, x=0)
            canvas.buttons(y, buttons, "right")

    def draw(self, canvas: Canvas) -> None:
        shown = self.shown
        title = [("key", " " + _("Lobby")), ("", f" · {shown.address} · "), ("strong", shown.name)]
        canvas.area(0, 0, height=1).filled("bar").write(0, title)
        if shown.tournament:
            line = canvas.area(0, 1, height=1)
            step = self.buttons([shown.to_tournament])
            line.filled("notice").area(1, 0, line.width - buttons_width(step) - 2).write(0, shown.tournament)
            line.buttons(0, step, "right")
        compact = is_compact(canvas)
        page = canvas.area(1, 0, canvas.width - 2)
        top = 1 if compact and not shown.tournament else 2
        top = page.buttons(top, self.buttons(shown.controls.steps)) + (not compact)
        reminder = wrap(shown.reminder, page.width)
        end = canvas.height - len(reminder) - 1 if compact else canvas.height * 2 // 3 + 2
        self._per_page = max(1, (end - top - 1) // ROWS_PER_TABLE)
        self._first = max(0, min(self._first, len(shown.tables) - self._per_page))
        tables = shown.tables[self._first :][: self._per_page]
        for row, table in enumerate(tables):
            self._draw_table(page.area(0, top + row * ROWS_PER_TABLE), table)
        if not tables:
            page.paragraph(top, shown.if_no_tables)
        buttons = [Button("back", _("Back"), partial(self.press, "pageup"))] if self._first else []
        if self._first + self._per_page < len(shown.tables):
            buttons.append(Button("more", _("More"), partial(self.press, "pagedown")))
        y = page.buttons(top + max(2, len(tables) * ROWS_PER_TABLE), buttons)
        y = page.lines(y if compact else end, reminder, "strong")
        draw_remarks(page.area(0, y), self.player.known.chat)
