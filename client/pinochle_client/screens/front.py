"""The full-screen front."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from prompt_toolkit import print_formatted_text

from pinochle_client.front import Declined
from pinochle_client.screens.menu import MenuScreen
from pinochle_client.screens.replay import Replay
from pinochle_client.screens.tournament import TournamentPage
from pinochle_client.screens.visit import Visit
from pinochle_client.session import Session
from pinochle_client.settings import Settings
from pinochle_client.ui.dialogs import Dialog, Prompt, Question
from pinochle_client.ui.field import Field
from pinochle_client.ui.screen import Screen
from pinochle_client.ui.shell import Shell

T = TypeVar("T")


async def _answer(dialog: Dialog, given: list[T]) -> T:
    dialog.shell.screen = dialog
    await dialog.shell.run()
    if not given:
        raise Declined
    return given[0]


class FullScreen:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    def tell(self, text: str) -> None:
        print_formatted_text(text)

    async def menu(self, offered: Sequence[str], notice: str = "") -> str | None:
        shell = Shell(self.settings)
        menu = shell.screen = MenuScreen(shell, offered)
        shell.notice = notice
        await shell.run()
        return menu.chosen

    async def choose(self, text: str, answers: Sequence[str]) -> int:
        given: list[int] = []
        actions = [(answer, partial(given.append, number)) for number, answer in enumerate(answers)]
        return await _answer(Question(Shell(self.settings), text, actions), given)

    async def ask(self, text: str, suggestion: str = "", secret: bool = False) -> str:
        given: list[str] = []
        field = Field(suggestion, limit=300, secret=secret)
        return await _answer(Prompt(Shell(self.settings), text, field, given.append), given)

    async def visit(self, session: Session) -> None:
        await Visit(session, self.settings).run()

    async def replay(self, session: Session, game: str, hand: int) -> None:
        await self._show(session, partial(Replay, game=game, hand=hand))

    async def standings(self, session: Session) -> None:
        await self._show(session, TournamentPage)

    async def _show(self, session: Session, screen: Callable[[Shell, Session], Screen]) -> None:
        shell = Shell(self.settings)
        shell.screen, session.say = screen(shell, session), shell.say
        session.listeners.append(shell.redraw)
        await shell.run(session.keep_up())
