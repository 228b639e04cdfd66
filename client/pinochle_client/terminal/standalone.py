"""Screens that run by themselves, outside a visit."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from pinochle_client.model.front import Declined
from pinochle_client.net.session import Session
from pinochle_client.profile.settings import Settings
from pinochle_client.terminal.screens.menu import MenuScreen
from pinochle_client.terminal.screens.replay import Replay
from pinochle_client.terminal.screens.tournament import TournamentPage
from pinochle_client.terminal.widgets.dialogs import Dialog, Prompt, Question
from pinochle_client.terminal.widgets.field import Field
from pinochle_client.terminal.widgets.screen import Screen
from pinochle_client.terminal.widgets.shell import Shell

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


async def _show(settings: Settings, session: Session, screen: Callable[[Shell, Session], Screen]) -> None:
    shell = Shell(settings)
    shell.screen, session.say = screen(shell, session), shell.say
    session.listeners.append(shell.redraw)
    await shell.run(session.keep_up())


async def replay(settings: Settings, session: Session, game: str, hand: int) -> None:
    await _show(settings, session, partial(Replay, game=game, hand=hand))


async def standings(settings: Settings, session: Session) -> None:
    await _show(settings, session, TournamentPage)
