"""A list from the server, to pick one line from."""

from typing import Any

from pinochle_client.model.queries import Picker
from pinochle_client.terminal.screens.base import ModelDialog
from pinochle_client.terminal.widgets.canvas import Canvas


class PickerPage(ModelDialog[Picker[Any]]):
    def press(self, key: str) -> bool:
        return self._list.press(key) or self._list.jump(key)

    def draw(self, canvas: Canvas) -> None:
        inside = self.room(canvas).framed("panel", self.dialog.title, margin=1)
        if not (choices := self.dialog.choices()):
            inside.paragraph(0, self.dialog.if_empty if self.dialog.reply else self.dialog.excuse)
        self._list.draw(inside, self.buttons(choices))
