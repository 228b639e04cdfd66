"""A list to pick one line from. It scrolls with the focus, and a letter jumps to a line that starts so."""

from typing import Any

from pinochle_client.model.queries import Picker
from pinochle_client.terminal.screens.base import ModelDialog
from pinochle_client.terminal.widgets.canvas import Canvas

_STEPS = {"up": -1, "down": 1, "s-tab": -1, "tab": 1}


class PickerPage(ModelDialog[Picker[Any]]):
    _first = 0

    def _focused(self) -> int:
        return next((n for n, each in enumerate(self.dialog.choices()) if each.name == self.focus), 0)

    def press(self, key: str) -> bool:
        choices, at = self.dialog.choices(), self._focused()
        if choices and key in _STEPS:
            self.focus = choices[(at + _STEPS[key]) % len(choices)].name
            return True
        if len(key) == 1 and key.isalnum():
            following = choices[at + 1 :] + choices[: at + 1]
            self.focus = next(
                (each.name for each in following if each.label.lower().startswith(key)), self.focus
            )
            return True
        return False

    def draw(self, canvas: Canvas) -> None:
        inside = self.room(canvas).framed("panel", self.dialog.title, margin=1)
        choices, at = self.dialog.choices(), self._focused()
        if not choices:
            inside.paragraph(0, self.dialog.if_empty if self.dialog.reply else self.dialog.excuse)
        self._first = max(at - inside.height + 1, min(self._first, at))
        for y, each in enumerate(choices[self._first :][: inside.height]):
            line = inside.area(0, y, height=1)
            focused = line.clickable(each.name, self.doing(each), True)
            line.write(
                0, [("", "▶ " if focused else "  "), ("", each.label)], "button focused" if focused else ""
            )
        if self._first + inside.height < len(choices):
            inside.write(inside.height - 1, " ↓ ", "turn", "right")
