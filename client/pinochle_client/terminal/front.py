"""The full-screen front. It imports its screens late, so that a server can be starting as they load."""

import importlib
from collections.abc import Callable, Sequence
from functools import partial

from pinochle_client.model.action import Action
from pinochle_client.model.player import PageOpener, Player
from pinochle_client.net.session import Session
from pinochle_client.profile.settings import Settings
from pinochle_client.text.errors import Declined


class FullScreen:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.extras: Callable[[Player], list[Action]] = lambda player: []  # for the menu

    def warm_up(self) -> None:
        importlib.import_module("pinochle_client.terminal.controller")

    def tell(self, text: str) -> None:
        from prompt_toolkit import print_formatted_text

        print_formatted_text(text)

    async def menu(self, offered: Sequence[str], notice: str = "") -> str | None:
        from pinochle_client.terminal.screens.menu import MenuScreen
        from pinochle_client.terminal.widgets.shell import Shell

        shell = Shell(self.settings)
        shell.notice = notice
        await shell.run(screen := MenuScreen(shell, offered))
        return screen.chosen

    async def choose(self, text: str, answers: Sequence[str]) -> int:
        from pinochle_client.terminal.widgets.dialogs import Question
        from pinochle_client.terminal.widgets.shell import Shell

        shell = Shell(self.settings)
        given = list[int]()
        actions = [(answer, partial(given.append, number)) for number, answer in enumerate(answers)]
        await shell.run(Question(shell, text, actions))
        if not given:
            raise Declined
        return given[0]

    async def ask(self, text: str, suggestion: str = "", secret: bool = False) -> str:
        from pinochle_client.terminal.widgets.dialogs import Prompt
        from pinochle_client.terminal.widgets.field import Field
        from pinochle_client.terminal.widgets.shell import Shell

        shell = Shell(self.settings)
        given = list[str]()
        await shell.run(Prompt(shell, text, Field(suggestion, 300, secret, suggested=True), given.append))
        if not given:
            raise Declined
        return given[0]

    async def visit(
        self, session: Session, sole_page: PageOpener | None = None, inviting: bool = False
    ) -> None:
        from pinochle_client.terminal.controller import Controller

        controller = Controller(Player(session, self.settings, sole_page))
        controller.player.front_actions = self.extras(controller.player)
        controller.visit.inviting = inviting
        await controller.run()
