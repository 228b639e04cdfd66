"""The first screen: a name, and where to go."""

from collections.abc import Sequence
from functools import partial

from pinochle_client.model.common.settings import settings_editor
from pinochle_client.terminal.screens import cards
from pinochle_client.terminal.widgets.canvas import Button, Canvas
from pinochle_client.terminal.widgets.editor import EditorDialog
from pinochle_client.terminal.widgets.field import Field
from pinochle_client.terminal.widgets.screen import Command, Screen
from pinochle_client.terminal.widgets.shell import Shell
from pinochle_client.text.i18n import _
from pinochle_client.text.words import destinations
from pinochle_protocol.errors import Refusal
from pinochle_protocol.text import PLAYER_NAME_LIMIT, checked_name


class MenuScreen(Screen):
    chosen: str | None = None

    def __init__(self, shell: Shell, offered: Sequence[str]) -> None:
        self.shell = shell
        self.offered = offered
        self.name = Field(shell.settings.name, PLAYER_NAME_LIMIT)
        self.focus = offered[0]

    def commands(self) -> list[Command]:
        settings = Command(("o", "f9"), _("Settings"), self._open_settings)
        return [settings, Command(("escape", "q"), _("Quit"), self.shell.exit)]

    def _open_settings(self) -> None:
        def save() -> None:
            editor.save()
            dialog.close()

        editor = settings_editor(self.shell.settings)
        self.shell.overlays.append(dialog := EditorDialog(self.shell, editor, save))

    def typing_in(self) -> Field | None:
        return self.name if self.focus == "name" else None

    def _go(self, destination: str) -> None:
        try:
            self.shell.settings.change(name=checked_name(self.name.text))
        except Refusal as refusal:
            self.focus = "name"
            self.shell.say(_(refusal.template, **refusal.values))
        else:
            self.chosen = destination
            self.shell.exit()

    def press(self, key: str) -> bool:
        if key.isdecimal() and 1 <= int(key) <= len(self.offered):
            self._go(self.offered[int(key) - 1])
        elif key in ("up", "down"):
            stops = ["name", *self.offered]
            step = 1 if key == "down" else -1
            self.focus = stops[(stops.index(self.focus or "name") + step) % len(stops)]
        else:
            return False
        return True

    def _button(self, row: int) -> Button:
        destination = self.offered[row]
        text = [("", f"{row + 1} "), ("", destinations()[destination][0].ljust(10))]
        return Button(destination, text, partial(self._go, destination))

    def _draw_compact(self, canvas: Canvas) -> None:
        """Only the destination with the focus is explained."""
        felt = canvas.framed("felt", margin=1).centred(56, 13)
        felt.write(0, "P I N O C H L E", "key", "centre")
        x = felt.write(2, _("Your name"), x=0) + 1
        felt.area(x, 2, 24).entry("name", self.name, partial(self.press, "down"))
        for row in range(len(self.offered)):
            felt.buttons(4 + row, [self._button(row)], "centre")
        if self.focus and self.focus in self.offered:
            felt.paragraph(5 + len(self.offered), destinations()[self.focus][1], "faint", "centre")

    def draw(self, canvas: Canvas) -> None:
        if canvas.width < 72 or canvas.height < 22:
            self._draw_compact(canvas)
            return
        felt = canvas.framed("felt").centred(70, 20)
        for place, card in enumerate(("QS", "JD")):
            cards.draw_card(felt.area(27 + 8 * place, 0, 8, 5), card)
        felt.write(5, "P I N O C H L E", "key", "centre")
        felt.write(6, _("Bid the points that you can make, then make them."), "faint", "centre")
        felt.area(0, 8, 17).write(0, _("Your name"), align="right")
        felt.area(19, 8, 24).entry("name", self.name, partial(self.press, "down"))
        for row, destination in enumerate(self.offered):
            felt.area(1, 0).buttons(10 + 2 * row, [self._button(row)])
            felt.area(19, 10 + 2 * row).write(0, destinations()[destination][1], "faint", x=0)
