"""A screen that shows a part of the model, and the keys of the model's actions."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Generic, TypeVar

from pinochle_client.model import keys, organiser
from pinochle_client.model.dialogs import Action, Dialog
from pinochle_client.model.visit import Visit
from pinochle_client.terminal.widgets.canvas import Button, Canvas
from pinochle_client.terminal.widgets.dialogs import above_countdown
from pinochle_client.terminal.widgets.screen import Command, Screen
from pinochle_client.terminal.widgets.scrolling import ButtonList, ScrollingText
from pinochle_client.terminal.widgets.shell import Shell
from pinochle_client.text.i18n import _
from pinochle_protocol.view import View


class ModelScreen(Screen):
    def __init__(self, shell: Shell, visit: Visit) -> None:
        self.shell = shell
        self.visit = visit
        self.player = visit.player
        self.session = visit.player.session
        self._text, self._list = ScrollingText(), ButtonList(self)  # for whatever does not fit

    @property
    def view(self) -> View:
        return self.player.view

    def actions(self) -> Iterable[Action]:
        """Those that have keys are on the key bar."""
        return ()

    def commands(self) -> list[Command]:
        bound = self._keys()
        return [
            Command(bound[each.name], each.label, self.doing(each))
            for each in (*organiser.open_console(self.player), *self.actions())
            if each.name in bound
        ]

    def _keys(self) -> keys.Keys:
        return {**keys.BY_PLACE[self.player.place], "admin": keys.ORGANISER}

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
        close = Command(("escape",), _("Close"), partial(self.player.close, self.dialog))
        return [*super().commands(), close]

    def actions(self) -> list[Action]:
        return self.dialog.actions()

    def _keys(self) -> keys.Keys:
        return keys.IN_DIALOGS

    def room(self, canvas: Canvas) -> Canvas:
        return above_countdown(canvas)
