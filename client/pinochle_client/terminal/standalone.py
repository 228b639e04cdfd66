"""The menu, and questions that are asked outside a visit."""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from pinochle_client.profile.settings import Settings
from pinochle_client.terminal.screens.menu import MenuScreen
from pinochle_client.terminal.widgets.dialogs import Dialog, Prompt, Question
from pinochle_client.terminal.widgets.field import Field
from pinochle_client.terminal.widgets.shell import Shell
from pinochle_client.text.trouble import Declined

T = TypeVar("T")


async def _answer(dialog: Dialog, given: list[T]) -> T:
    dialog.shell.screen = dialog
    await dialog.shell.run()
    if not given:
        raise Declined
    return given[0]


async def menu(settings: Settings, offered: Sequence[str], notice: str) -> str | None:
    shell = Shell(settings)
    screen = shell.screen = MenuScreen(shell, offered)
    shell.notice = notice
    await shell.run()
    return screen.chosen


async def choose(settings: Settings, text: str, answers: Sequence[str]) -> int:
    given: list[int] = []
    actions = [(answer, partial(given.append, number)) for number, answer in enumerate(answers)]
    return await _answer(Question(Shell(settings), text, actions), given)


async def ask(settings: Settings, text: str, suggestion: str, secret: bool) -> str:
    given: list[str] = []
    field = Field(suggestion, 300, secret, suggested=True)
    return await _answer(Prompt(Shell(settings), text, field, given.append), given)
