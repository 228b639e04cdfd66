"""The bottom line, which names the keys. Those that do not fit are behind its Keys entry."""

from collections.abc import Sequence

from pinochle_client.model.keyboard_layout import key_name
from pinochle_client.terminal.widgets.canvas import Action, Canvas, packed
from pinochle_client.terminal.widgets.screen import Command
from pinochle_client.terminal.widgets.text import Span, width_of
from pinochle_client.text.i18n import _

MORE_KEY = "."


def _entry(command: Command) -> list[Span]:
    return [("key", f" {key_name(command.keys[0])}"), ("", f" {command.label} ")]


def _width(*commands: Command) -> int:
    return sum(width_of(_entry(each)) for each in commands)


def overflows(commands: Sequence[Command], width: int) -> bool:
    return _width(*commands) - 1 > width  # the last space can be spared


def _first_few(commands: Sequence[Command], width: int, more: Action) -> list[Command]:
    last = [Command((MORE_KEY,), _("Keys"), more), *(each for each in commands if "escape" in each.keys)]
    shown: list[Command] = []
    for command in commands:
        if command not in last:
            if overflows([*shown, command, *last], width):
                break
            shown.append(command)
    return shown + last


def draw_key_bar(canvas: Canvas, commands: Sequence[Command], expanded: bool, more: Action) -> int:
    """Draw at the foot of the canvas, and return the bar's first row."""
    if not overflows(commands, canvas.width):
        rows = [list(commands)]
    elif expanded:
        rows = packed(commands, _width, canvas.width)
    else:
        rows = [_first_few(commands, canvas.width, more)]
    top = canvas.height - len(rows)
    for y, row in enumerate(rows, top):
        bar = canvas.area(0, y, height=1).filled("bar")
        x = 0
        gap = int(_width(*row) + len(row) <= bar.width)
        for command in row:
            bar.area(x, 0, _width(command)).clickable(f"key {command.keys[0]}", command.action)
            key, (style, label) = _entry(command)
            x = bar.write(0, [key, (style, label.rstrip())], x=x) + 1 + gap
    return top
