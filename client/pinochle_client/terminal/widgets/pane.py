"""The one prompt_toolkit window, which shows a sheet of cells."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from prompt_toolkit.layout import Window
from prompt_toolkit.layout.mouse_handlers import MouseHandler, MouseHandlers
from prompt_toolkit.layout.screen import Char, Screen, WritePosition

from pinochle_client.terminal.widgets import direction, theme
from pinochle_client.terminal.widgets.canvas import Sheet
from pinochle_client.terminal.widgets.direction import Cell


@lru_cache(8192)
def _char(cell: Cell) -> Char:
    return Char(cell[1], theme.classes(cell[0]))


@lru_cache(8192)
def _ascii_char(cell: Cell) -> Char:
    return _char((cell[0], cell[1].translate(theme.ASCII)))


class Pane(Window):
    """The cells are laid out already; a plain Window would lay them out again, at several times the cost.

    Writing into the screen is no public interface, so pyproject.toml bounds prompt_toolkit's version.
    """

    def __init__(self, picture: Callable[[], Sheet], on_mouse: MouseHandler) -> None:
        super().__init__(always_hide_cursor=True)
        self._picture = picture
        self._on_mouse = on_mouse

    def write_to_screen(
        self,
        screen: Screen,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        *rest: Any,
        **more: Any,
    ) -> None:
        sheet = self._picture()
        for y, row in enumerate(sheet.rows):
            cells = direction.marked(row) if sheet.leftward else row
            screen.data_buffer[y].update(enumerate(map(_ascii_char if sheet.letters else _char, cells)))
        screen.height = sheet.height
        screen.show_cursor = False
        mouse_handlers.set_mouse_handler_for_range(0, sheet.width, 0, sheet.height, self._on_mouse)
