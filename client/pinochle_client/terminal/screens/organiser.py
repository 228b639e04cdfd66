"""The organiser's console, and the lists that its orders are picked from."""

from collections.abc import Callable
from functools import partial

from pinochle_client.model.dialogs import Action
from pinochle_client.model.organiser import OptionList, OrganiserConsole, Typing
from pinochle_client.model.visit import Visit
from pinochle_client.terminal.screens.base import ModelDialog
from pinochle_client.terminal.widgets.canvas import Canvas
from pinochle_client.terminal.widgets.dialogs import Prompt
from pinochle_client.terminal.widgets.field import Field
from pinochle_client.terminal.widgets.screen import Command, Screen
from pinochle_client.terminal.widgets.shell import Shell
from pinochle_client.terminal.widgets.text import Text, wrap
from pinochle_client.text import evening
from pinochle_client.text.i18n import _

LIST_WIDTH = 56
TYPED_LIMIT = 200


def _rows_moved(key: str, page: int) -> int:
    return {"up": -1, "s-tab": -1, "down": 1, "tab": 1, "pageup": -page, "pagedown": page}.get(key, 0)


def _mark_hidden(canvas: Canvas, first: int, total: int) -> None:
    if first:
        canvas.write(0, " ↑ ", "turn", "right")
    if first + canvas.height < total:
        canvas.write(canvas.height - 1, " ↓ ", "turn", "right")


class ConsolePage(ModelDialog[OrganiserConsole]):
    _first, _rows = 0, 1

    def commands(self) -> list[Command]:
        order = Action("order", _("Give an order"), self.dialog.menu)
        return [Command(("enter",), order.label, self.doing(order)), *super().commands()]

    def press(self, key: str) -> bool:
        self._first += (rows := _rows_moved(key, self._rows - 1))
        return bool(rows)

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
        lines, self._rows = self._lines(inside.width), inside.height
        self._first = max(0, min(self._first, len(lines) - inside.height))
        inside.lines(0, lines[self._first :][: inside.height])
        _mark_hidden(inside, self._first, len(lines))


class OptionListPage(ModelDialog[OptionList]):
    _at, _first, _rows = 0, 0, 1

    def _choose(self, option: Action) -> None:
        self.player.close(self.dialog)
        self.player.do(option)

    def commands(self) -> list[Command]:
        at_cursor = self.dialog.options[self._at :][:1]
        choose = [Command(("enter",), _("Choose"), partial(self._choose, each)) for each in at_cursor]
        return [*choose, *super().commands()]

    def press(self, key: str) -> bool:
        options, rows = self.dialog.options, _rows_moved(key, self._rows)
        if [each.name for each in options] == ["no", "yes"] and key in ("n", "y"):
            self._choose(options["ny".index(key)])
            return True
        self._at = max(0, min(self._at + rows, len(options) - 1))
        return bool(rows)

    def draw(self, canvas: Canvas) -> None:
        room, options = self.room(canvas), self.dialog.options
        width = min(LIST_WIDTH, room.width - 4)
        text = wrap(self.dialog.text, width)[: max(1, room.height - 5)]
        inside = room.centred(width + 4, len(text) + len(options) + 3).framed("panel", margin=1)
        listed = inside.area(0, inside.lines(0, text, "strong") + 1)
        self._rows = listed.height
        self._first = max(self._at - listed.height + 1, min(self._first, self._at))
        for y, at in enumerate(range(len(options))[self._first :][: listed.height]):
            line, here = listed.area(0, y, height=1), at == self._at
            line.clickable(f"option {at}", partial(self._choose, options[at]))
            line = line.filled("button focused") if here else line
            line.write(0, [("", "▶ " if here else "  "), ("", options[at].label)])
        _mark_hidden(listed, self._first, len(options))


def _prompt(shell: Shell, visit: Visit, dialog: Typing) -> Screen:
    def then(typed: str) -> None:
        if typed:
            visit.player.do(dialog.then(typed))

    prompt = Prompt(shell, dialog.text, Field("", TYPED_LIMIT, dialog.secret), then)
    prompt.close = partial(visit.player.close, dialog)
    return prompt


ORGANISER_SCREENS: dict[type, Callable[..., Screen]] = {
    OrganiserConsole: ConsolePage,
    OptionList: OptionListPage,
    Typing: _prompt,
}
