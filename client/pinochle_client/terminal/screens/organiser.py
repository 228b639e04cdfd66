"""The organiser's console."""

from pinochle_client.model.dialogs import Action
from pinochle_client.model.organiser import OrganiserConsole
from pinochle_client.terminal.screens.base import ModelDialog
from pinochle_client.terminal.widgets.canvas import Canvas
from pinochle_client.terminal.widgets.screen import Command
from pinochle_client.terminal.widgets.text import Text, wrap
from pinochle_client.text import evening
from pinochle_client.text.i18n import _


class ConsolePage(ModelDialog[OrganiserConsole]):
    def commands(self) -> list[Command]:
        order = Action("order", _("Give an order"), self.dialog.menu)
        return [
            Command(("enter",), order.label, self.doing(order)),
            *super().commands(),
            *self._text.commands(),
        ]

    def press(self, key: str) -> bool:
        return self._text.press(key)

    def _lines(self, width: int) -> list[Text]:
        if self.dialog.evening is None:
            return [*wrap(self.dialog.excuse, width)]
        lines: list[Text] = []
        for section in evening.sections(self.dialog.evening):
            lines.append([("key", section.title)])
            for line in section.lines:
                first, *rest = wrap(line, width - 3)
                lines += [f" {first}", *(f"   {each}" for each in rest)]
        return lines

    def draw(self, canvas: Canvas) -> None:
        inside = self.room(canvas).framed("felt", _("Organiser"), margin=1)
        self._text.draw(inside, self._lines(inside.width))
