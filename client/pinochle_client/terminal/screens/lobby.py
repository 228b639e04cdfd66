"""The list of tables."""

from functools import partial

from pinochle_client.terminal.screens.base import SessionScreen
from pinochle_client.terminal.screens.chat import draw_remarks
from pinochle_client.terminal.screens.forms import open_settings
from pinochle_client.terminal.screens.help import house_lines
from pinochle_client.terminal.screens.history import HistoryPage
from pinochle_client.terminal.screens.tournament import TournamentPage
from pinochle_client.terminal.widgets.canvas import Button, Canvas
from pinochle_client.terminal.widgets.dialogs import Page
from pinochle_client.terminal.widgets.screen import Command
from pinochle_client.terminal.widgets.text import columns
from pinochle_client.text import house_rules, standings, words
from pinochle_client.text.i18n import _
from pinochle_protocol import requests
from pinochle_protocol.standings import Standings
from pinochle_protocol.view import Listing

ROWS_PER_TABLE = 3


class LobbyScreen(SessionScreen):
    first = 0
    _shown = 1
    _steered = False

    def commands(self) -> list[Command]:
        commands = [Command(("n",), _("New table"), self._create)]
        if self.session.standings():
            commands.append(Command(("t",), _("Tournament"), self._open_tournament))
        else:
            commands.append(Command(("l",), _("Tutorial"), self._learn))
        commands.append(
            Command(("h",), _("History"), lambda: self.shell.open(HistoryPage(self.shell, self.session)))
        )
        settings = Command(("o", "f9"), _("Settings"), partial(open_settings, self.shell))
        return [*commands, self.chat_command(), settings, Command(("escape",), _("Quit"), self.quit)]

    def update(self) -> None:
        if not self._steered:  # so that Enter joins a friend's table rather than opening another
            self.focus = None

    def press(self, key: str) -> bool:
        self._steered = True
        if pages := {"pagedown": 1, "pageup": -1}.get(key):
            self.first += pages * self._shown
            self.shell.redraw()
        return bool(pages)

    def _create(self) -> None:
        self.shell.start(self.session.open_table(requests.Create()))

    def _open_tournament(self) -> None:
        self.shell.open(TournamentPage(self.shell, self.session))

    def _draw_tournament(self, line: Canvas, event: Standings) -> None:
        line.filled("notice").area(1, 0, line.width - 20).write(0, standings.headline(event))
        button = Button("tournament", _("Tournament"), self._open_tournament)
        if event.stage == "playing" and any(self.session.name in each.team for each in event.teams):
            button = Button("return", _("Take my seat"), self.asks(requests.SignUp()))
        line.buttons(0, [button], "right")

    def _learn(self) -> None:
        self.shell.start(self.session.start_tutorial())

    def _draw_table(self, canvas: Canvas, table: Listing) -> None:
        free = table.seats.count(None)
        when_full = {"waiting": _("full"), "over": _("Game over")}.get(table.phase, _("playing"))
        state = _("{n} of 4 seats free", n=free) if free else when_full
        buttons = [Button(f"sit {table.table}", _("Sit"), self.asks(requests.Sit(table.table)))] * bool(free)
        if not table.tournament:
            buttons.append(Button(f"watch {table.table}", _("Watch"), self.asks(requests.Watch(table.table))))
        room = canvas.width - 22
        canvas.write(0, columns([[("faint", table.table)], table.name, state], (6, room - 26, 20), "strong"))
        canvas.buttons(0, buttons, "right")
        names = ", ".join(seat.name for seat in table.seats if seat)
        canvas.write(1, columns(["", names, words.clock(table.options)], (6, room - 26, 42)))
        notes = [_("hints on")] * table.options.hints + house_rules.differences(table.options.rules)
        canvas.area(6, 2, room - 6).write(0, " · ".join(notes), "faint")
        if house_rules.differences(table.options.rules):
            page = Page(self.shell, table.name, lambda width: house_lines(table.options.rules))
            canvas.buttons(
                2, [Button(f"rules {table.table}", _("Rules"), partial(self.shell.open, page))], "right"
            )

    def draw(self, canvas: Canvas) -> None:
        session = self.session
        bar = canvas.area(0, 0, height=1).filled("bar")
        bar.write(
            0,
            [
                ("key", " " + _("Lobby")),
                ("", f" · {session.address_for_friends} · "),
                ("strong", session.name),
            ],
        )
        if event := session.standings():
            self._draw_tournament(canvas.area(0, 1, height=1), event)
        body = canvas.area(1, 2, canvas.width - 2, canvas.height * 2 // 3)
        self._shown = (body.height - 1) // ROWS_PER_TABLE
        self.first = max(0, min(self.first, len(session.tables) - self._shown))
        shown = session.tables[self.first :][: self._shown]
        for row, table in enumerate(shown):
            self._draw_table(body.area(0, row * ROWS_PER_TABLE), table)
        if not shown:
            body.write(0, _("No tables yet. Open one, and friends can join it."))
        learn = Button("learn", _("Never played? Learn in one hand"), self._learn)
        buttons = [Button("new", _("New table"), self._create), learn]
        buttons += [Button("back", _("Back"), partial(self.press, "pageup"))] * (self.first > 0)
        more = Button("more", _("More"), partial(self.press, "pagedown"))
        buttons += [more] * (self.first + self._shown < len(session.tables))
        body.buttons(max(2, len(shown) * ROWS_PER_TABLE), buttons)
        below = canvas.area(1, body.height + 2, canvas.width - 2)
        draw_remarks(below.area(0, below.paragraph(0, session.reminder, "strong")), session.chat)
