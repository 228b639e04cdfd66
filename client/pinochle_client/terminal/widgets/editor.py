"""A dialog of values to pick, one a row."""

from collections.abc import Callable
from functools import partial

from pinochle_client.model.editor import MOST_DIGITS, Editor, Row
from pinochle_client.terminal.widgets.canvas import Button, Canvas
from pinochle_client.terminal.widgets.dialogs import Dialog
from pinochle_client.terminal.widgets.screen import Command
from pinochle_client.terminal.widgets.scrolling import ScrollingList
from pinochle_client.terminal.widgets.shell import Shell
from pinochle_client.terminal.widgets.text import width_of, wrap
from pinochle_client.text.i18n import _

WIDTH = 72
VALUE_WIDTH = 26


class EditorDialog(Dialog):
    def __init__(self, shell: Shell, editor: Editor, save: Callable[[], object]) -> None:
        super().__init__(shell, editor.title)
        self.editor = editor
        self._save = save
        self.focus = editor.rows[0].name
        self._typed = ""
        self._list = ScrollingList(self)

    def save(self) -> None:
        self._typed = ""  # if it is refused, the next digits are a new number
        self._save()
        self.focus = next(iter(self.editor.problems), self.focus)

    def commands(self) -> list[Command]:
        return [Command(("enter",), _("Save"), self.save), Command(("escape",), _("Cancel"), self.close)]

    def _step(self, row: Row, step: int) -> None:
        choices = list(row.choices)
        value = self.editor.values[row.name]
        if value not in choices:
            choices = sorted([*choices, value], key=int) if row.numeric else [value, *choices]
        self.focus = row.name
        self._typed = ""
        self.editor.change(row.name, choices[(choices.index(value) + step) % len(choices)])

    def press(self, key: str) -> bool:
        row = self.editor.row(self.focus or "")
        typed = self._typed
        self._typed = ""
        if row and key in ("left", "right", " "):
            self._step(row, -1 if key == "left" else 1)
        elif row and row.numeric and (len(key) == 1 or key == "backspace"):
            self._typed = self.editor.text(row)[:-1] if key == "backspace" else typed + key
            self.editor.enter(row, self._typed[:MOST_DIGITS])
        else:
            return self._list.press(key)
        return True

    def _draw_value(self, canvas: Canvas, row: Row, focused: bool) -> None:
        box = canvas.filled("button focused" if focused else "button")
        box.area(1, 0, box.width - 2).write(0, self.editor.caption(row), align="centre")
        box.write(0, "◀")
        box.write(0, "▶", align="right")
        box.area(0, 0, 3).clickable(f"before {row.name}", partial(self._step, row, -1))

    def draw(self, canvas: Canvas) -> None:
        width = min(WIDTH, canvas.width - 4)
        longest = max(width_of(text) for row in self.editor.rows for text in ("", *row.choices.values()))
        value_width = min(width, max(VALUE_WIDTH, longest + 2))
        stacked = width - value_width < 30  # then each value goes under its label
        label_width = width if stacked else width - value_width - 1
        labels = [wrap(row.label, label_width) or [""] for row in self.editor.rows]
        problems = [wrap(self.editor.problems.get(row.name, ""), width) for row in self.editor.rows]
        notes = [wrap(row.note, width) for row in self.editor.rows]
        heights = {
            row.name: len(label) + stacked + len(problem) + len(note)
            for row, label, problem, note in zip(self.editor.rows, labels, problems, notes, strict=True)
        }
        inside = self.panel(canvas, width, sum(heights.values()) + 2)
        for number, place in self._list.places(inside.area(0, 0, height=inside.height - 2), heights):
            row = self.editor.rows[number]
            focused = place.clickable(row.name, partial(self._step, row, 1), focusable=True)
            place.area(0, 0, label_width).lines(0, labels[number], "strong" if focused else "")
            below = len(labels[number]) + stacked
            self._draw_value(place.area(width - value_width, below - 1, height=1), row, focused)
            wrong = problems[number]
            place.area(0, below, height=len(wrong)).filled("urgent").lines(0, wrong, align="right")
            place.lines(below + len(wrong), notes[number], "faint")
        inside.buttons(inside.height - 1, [Button("save", _("Save"), self.save)], "centre", focusable=False)
