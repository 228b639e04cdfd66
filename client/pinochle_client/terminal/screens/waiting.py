"""A table before its game: pick a seat, add bots, start."""

from functools import partial

from pinochle_client.net.connection import Refused
from pinochle_client.terminal.screens.base import SessionScreen
from pinochle_client.terminal.screens.chat import draw_remarks
from pinochle_client.terminal.screens.forms import RulesForm, open_table_options
from pinochle_client.terminal.widgets.canvas import Button, Canvas
from pinochle_client.terminal.widgets.dialogs import Question
from pinochle_client.terminal.widgets.screen import Command
from pinochle_client.text import words
from pinochle_client.text.i18n import _
from pinochle_protocol import requests

SEAT_WIDTH = 27


class WaitingScreen(SessionScreen):
    _full = _seated = False

    def commands(self) -> list[Command]:
        commands = [Command(("escape",), _("Leave"), self.leave)]
        if not all(self.view.seats) and self.view.you.seat is None:
            commands.append(Command(("t",), _("Take a seat"), self.asks(requests.Sit(self.view.table))))
        if self.view.hosting:
            add_bot = requests.AddBot(level=self.shell.settings.level)
            commands.append(Command(("b",), _("Add a bot"), self.asks(add_bot)))
            commands.append(
                Command(("o",), _("Options"), partial(open_table_options, self.shell, self.session))
            )
            commands.append(
                Command(("r",), _("Rules"), lambda: self.shell.open(RulesForm(self.shell, self.session)))
            )
            commands.append(Command(("s",), _("Start"), self._start))
        return [*commands, self.chat_command()]

    def update(self) -> None:
        was_full, self._full = self._full, all(self.view.seats)
        if self.view.hosting and self._full and not was_full:
            self.focus = "start"
        elif self.view.hosting and self.view.you.seat is not None and not (self._full or self._seated):
            self.focus = f"bot {self.view.seats.index(None)}"  # a stray Enter should not change seats
        self._seated = self.view.you.seat is not None

    def _start(self) -> None:
        async def fill_and_start() -> None:
            for _seat in range(self.view.seats.count(None)):
                await self.session.ask(requests.AddBot(level=self.shell.settings.level))
            await self.session.ask(requests.Start())

        async def start() -> None:
            try:
                await self.session.ask(requests.Start())
            except Refused:
                answers = [(_("No"), None), (_("Yes"), lambda: self.shell.start(fill_and_start()))]
                self.shell.open(Question(self.shell, _("Fill the free seats with bots, and start?"), answers))

        self.shell.start(start())

    def _choose_bot(self, seat: int) -> None:
        levels: tuple[requests.Level, ...] = ("normal", "easy", "expert")
        answers = [(words.level_name(level), self.asks(requests.AddBot(seat, level))) for level in levels]
        self.shell.open(Question(self.shell, _("How well should the bot play?"), answers))

    def _draw_seat(self, canvas: Canvas, seat: int) -> None:
        view, occupant = self.view, self.view.seats[seat]
        box = canvas.framed("panel", words.compass(seat))
        buttons = []
        if occupant is None:
            box.write(0, _("free"), "faint", "centre")
            buttons.append(Button(f"sit {seat}", _("Sit"), self.asks(requests.Sit(view.table, seat))))
            if view.hosting:
                buttons.append(Button(f"bot {seat}", _("Add bot"), partial(self._choose_bot, seat)))
        else:
            box.write(0, occupant.name, "strong", "centre")
            note = _("you") if seat == view.you.seat else "" if occupant.connected else _("away")
            bot = occupant.bot and _("{level} bot", level=words.level_name(occupant.bot))
            if bot and view.hosting:
                box.write(1, bot, "faint", x=1)
                buttons.append(Button(f"remove {seat}", _("Remove"), self.asks(requests.RemoveBot(seat))))
            else:
                box.write(1, bot or note, "faint", "centre")
        box.buttons(1, buttons, "right" if occupant else "centre")

    def _advice(self) -> str:
        if all(self.view.seats):
            return (
                _("Everyone is seated. Start when you like.")
                if self.view.hosting
                else _("The host starts the game.")
            )
        if self.view.you.seat is None:
            return _("Pick a seat. Partners sit opposite each other.")
        return _("Wait for friends, or add bots.") if self.view.hosting else _("Waiting for more players.")

    def draw(self, canvas: Canvas) -> None:
        view = self.view
        bar = canvas.area(0, 0, height=1).filled("bar")
        bar.write(0, [("key", " " + _("Table {id}", id=view.table)), ("", " · "), ("strong", view.name)])
        felt = canvas.area(0, 1, height=max(14, canvas.height * 3 // 5)).framed("felt")
        across, down = felt.width - SEAT_WIDTH, felt.height - 4
        for seat, (x, y) in enumerate(
            [(across // 2, down), (0, down // 2), (across // 2, 0), (across, down // 2)]
        ):
            self._draw_seat(felt.area(x, y, SEAT_WIDTH, 4), seat)
        if view.hosting and all(view.seats):
            felt.buttons(
                felt.height // 2, [Button("start", _("Start"), self.asks(requests.Start()))], "centre"
            )
        below = canvas.area(1, felt.height + 3, canvas.width - 2)
        below.write(0, self._advice(), "strong")
        row = below.paragraph(1, " · ".join([words.terms(view.options)] + [_("preset deals")] * view.preset))
        row = below.paragraph(row, self.session.reminder)
        draw_remarks(below.area(0, row), self.session.chat)
