"""The line-by-line front."""

import sys
from collections.abc import Sequence

from pinochle_client.model.player import PageOpener, Player
from pinochle_client.net.session import Session
from pinochle_client.plain.console import Console
from pinochle_client.plain.controller import Controller
from pinochle_client.profile.settings import Settings
from pinochle_client.text.errors import Declined
from pinochle_client.text.i18n import _
from pinochle_client.text.words import destinations


class Plain:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.console = Console(settings)

    def warm_up(self) -> None:
        pass

    def tell(self, text: str) -> None:
        print(text, file=sys.stderr)  # apart from what a command prints, which may be going to a file

    async def menu(self, offered: Sequence[str], notice: str = "") -> str | None:
        self.console.say(notice)
        lines = [": ".join(destinations()[each]) for each in offered]
        chosen = await self.choose("Pinochle", [*lines, _("Quit")])
        return [*offered, None][chosen]

    async def choose(self, text: str, answers: Sequence[str]) -> int:
        self.console.say(text, *(f"{number}. {answer}" for number, answer in enumerate(answers, 1)))
        while True:
            self.console.say(_("Type a number from 1 to {n}.", n=len(answers)))
            typed = (await self.console.read()).strip()
            if typed.isdecimal() and len(typed) < 5 and 1 <= int(typed) <= len(answers):
                return int(typed) - 1

    async def ask(self, text: str, suggestion: str = "", secret: bool = False) -> str:
        self.console.say(text + (f" [{suggestion}]" if suggestion else ""))
        if answer := await self.console.read(secret) or suggestion:
            return answer
        raise Declined

    async def visit(
        self, session: Session, sole_page: PageOpener | None = None, inviting: bool = False
    ) -> None:
        await Controller(Player(session, self.settings, sole_page), self.console).run(inviting)
