"""A dialog of values to pick, one a row."""

from collections.abc import Callable
from functools import partial

from pinochle_client.model import dialogs
from pinochle_client.model.dialogs import Row
from pinochle_client.terminal.widgets.canvas import Button, Canvas
from pinochle_client.terminal.widgets.dialogs import Dialog
from pinochle_client.terminal.widgets.screen import Command
from pinochle_client.terminal.widgets.shell import Shell
from pinochle_client.text.i18n import _

WIDTH, VALUE_WIDTH = 72, 26


class Form(Dialog):
    def __init__(self, shell: Shell, form: dialogs.Form, save: Callable[[], object]) -> None:
        super().__init__(shell, form.title)
        self.rows, self.values, self.change = form.rows, form.values, form.change
        self.save = save
        self.focus = form.rows[0].name
        self._typed = ""

    def commands(self) -> list[Command]:
        return [Command(("enter",), _("Save"), self.save), Command(("escape",), _("Cancel"), self.close)]

    def _step(self, row: Row, step: int) -> None:
        choices, value = list(row.choices), self.values[row.name]
        if value not in choices:
            choices = sorted([*choices, value], key=int) if row.numeric else [value, *choices]
        self.focus, self._typed = row.name, ""
        self.change(row.name, choices[(choices.index(value) + step) % len(choices)])

    def press(self, key: str) -> bool:
        row = next((row for row in self.rows if row.name == self.focus), None)
        typed, self._typed = self._typed, ""
        if row and key in ("left", "right", " "):
            self._step(row, -1 if key == "left" else 1)
        elif row and row.numeric and (key.isdecimal() or key == "backspace"):
            self._typed = (typed + key)[:5] if key.isdecimal() else str(self.values[row.name])[:-1]
            self.change(row.name, int(self._typed or 0))
        else:
            return False
        return True

    def draw(self, canvas: Canvas) -> None:
        inside = self.panel(canvas, WIDTH, len(self.rows) + 2)
        for y, row in enumerate(self.rows):
            line, value = inside.area(0, y, height=1), self.values[row.name]
            focused = line.clickable(row.name, partial(self._step, row, 1), focusable=True)
            line.area(0, 0, WIDTH - VALUE_WIDTH - 1).write(0, row.label, "strong" if focused else "")
            box = line.area(WIDTH - VALUE_WIDTH, 0).filled("button focused" if focused else "button")
            box.write(0, row.choices.get(value, str(value)), align="centre")
            box.write(0, "◀")
            box.write(0, "▶", align="right")
            box.area(0, 0, 3).clickable(f"before {row.name}", partial(self._step, row, -1))
        inside.buttons(len(self.rows) + 1, [Button("save", _("Save"), self.save)], "centre", focusable=False)
