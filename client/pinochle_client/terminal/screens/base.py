"""A screen that shows a part of the model, and the keys of the model's actions."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Generic, TypeVar

from pinochle_client.model.action import Action, Dialog
from pinochle_client.model.visit import Visit
from pinochle_client.terminal.widgets.canvas import Button
from pinochle_client.terminal.widgets.screen import Command, Screen
from pinochle_client.terminal.widgets.scrolling import ScrollingText
from pinochle_client.terminal.widgets.shell import Shell
from pinochle_client.text.i18n import _

S = TypeVar("S")
D = TypeVar("D", bound=Dialog)


class _ModelWidget(Screen):
    def __init__(self, shell: Shell, visit: Visit) -> None:
        self.shell = shell
        self.visit = visit
        self.player = visit.player
        self._text = ScrollingText()  # for whatever does not fit

    def doing(self, action: Action) -> Callable[[], object]:
        return partial(self.player.do, action)

    def keyed(self, actions: Iterable[Action]) -> list[Command]:
        return [Command(each.keys, each.label, self.doing(each)) for each in actions if each.keys]

    def buttons(self, actions: Iterable[Action]) -> list[Button]:
        return [Button(each.name, each.label, self.doing(each)) for each in actions]


class ModelScreen(_ModelWidget, Generic[S]):
    kind: type[S]

    @property
    def shown(self) -> S:
        screen = self.visit.screen()
        assert isinstance(screen, self.kind)
        return screen

    def commands(self) -> list[Command]:
        return [*self._text.commands(), *self.keyed(self.visit.keyed_actions())]


class ModelDialog(_ModelWidget, Generic[D]):
    def __init__(self, shell: Shell, visit: Visit, dialog: D) -> None:
        super().__init__(shell, visit)
        self.dialog = dialog

    def commands(self) -> list[Command]:
        """The key that opened it closes it too."""
        own = self.keyed(self.dialog.actions())
        taken = {key for each in own for key in each.keys}
        keys = (
            "escape",
            *(key for key in self.dialog.opened_by if key not in taken and not self.typing_in()),
        )
        return [*own, Command(keys, _("Close"), partial(self.player.close, self.dialog))]
