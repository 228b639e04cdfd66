"""The full-screen front. It imports its screens late, so that a server can be starting as they load."""

import importlib
from collections.abc import Sequence

from pinochle_client.model.player import Opening, Player
from pinochle_client.net.session import Session
from pinochle_client.profile.settings import Settings


class FullScreen:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    def warm_up(self) -> None:
        importlib.import_module("pinochle_client.terminal.controller")

    def tell(self, text: str) -> None:
        from prompt_toolkit import print_formatted_text

        print_formatted_text(text)

    async def menu(self, offered: Sequence[str], notice: str = "") -> str | None:
        from pinochle_client.terminal import standalone

        return await standalone.menu(self.settings, offered, notice)

    async def choose(self, text: str, answers: Sequence[str]) -> int:
        from pinochle_client.terminal import standalone

        return await standalone.choose(self.settings, text, answers)

    async def ask(self, text: str, suggestion: str = "", secret: bool = False) -> str:
        from pinochle_client.terminal import standalone

        return await standalone.ask(self.settings, text, suggestion, secret)

    async def visit(self, session: Session, only: Opening | None = None, inviting: bool = False) -> None:
        from pinochle_client.terminal.controller import Controller

        controller = Controller(Player(session, self.settings, only))
        controller.visit.inviting = inviting
        await controller.run()
