"""A screen that shows a part of the model, and the keys of the model's actions."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import ClassVar, Generic, TypeVar

from pinochle_client.model.dialogs import Action, Dialog
from pinochle_client.model.visit import Visit
from pinochle_client.terminal.widgets.canvas import Button, Canvas
from pinochle_client.terminal.widgets.dialogs import CLEAR_ROWS
from pinochle_client.terminal.widgets.screen import Command, Screen
from pinochle_client.terminal.widgets.shell import Shell
from pinochle_client.text.i18n import _
from pinochle_protocol.view import View

Keys = Mapping[str, tuple[str, ...]]  # by the name of an action

EVERYWHERE: Keys = {
    "chat": ("/", "f4"),
    "settings": ("o", "f9"),
    "next": ("right", " ", "enter"),
    "back": ("left",),
    "later": ("pagedown",),
    "earlier": ("pageup",),
}


class ModelScreen(Screen):
    keys: ClassVar[Keys] = {}

    def __init__(self, shell: Shell, visit: Visit) -> None:
        self.shell = shell
        self.visit = visit
        self.player = visit.player
        self.session = visit.player.session

    @property
    def view(self) -> View:
        return self.player.view

    def actions(self) -> Iterable[Action]:
        """Those that have keys are on the key bar."""
        return ()

    def commands(self) -> list[Command]:
        keys = {**EVERYWHERE, **self.keys}
        return [
            Command(keys[each.name], each.label, self.doing(each))
            for each in self.actions()
            if each.name in keys
        ]

    def doing(self, action: Action) -> Callable[[], object]:
        return partial(self.player.do, action)

    def buttons(self, actions: Iterable[Action]) -> list[Button]:
        return [Button(each.name, each.label, self.doing(each)) for each in actions]


D = TypeVar("D", bound=Dialog)


class ModelDialog(ModelScreen, Generic[D]):
    def __init__(self, shell: Shell, visit: Visit, dialog: D) -> None:
        super().__init__(shell, visit)
        self.dialog = dialog

    def commands(self) -> list[Command]:
        return [
            *super().commands(),
            Command(("escape",), _("Close"), partial(self.player.close, self.dialog)),
        ]

    def room(self, canvas: Canvas) -> Canvas:
        """A player's own countdown stays in sight."""
        return canvas.area(0, 0, height=canvas.height - CLEAR_ROWS) if self.session.playing else canvas
