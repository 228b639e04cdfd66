"""The questions asked before a player walks away from a game."""

from pinochle_client.model import table_actions
from pinochle_client.terminal.screens.base import SessionScreen
from pinochle_client.terminal.widgets.canvas import Action
from pinochle_client.terminal.widgets.dialogs import Question
from pinochle_client.text.i18n import _
from pinochle_protocol import requests


def _confirm(screen: SessionScreen, text: str, *answers: tuple[str, Action]) -> None:
    screen.shell.open(Question(screen.shell, text, [(_("Keep playing"), None), *answers]))


def _after_handing_over(screen: SessionScreen, then: Action) -> Action:
    async def hand_over() -> None:
        await screen.session.ask(requests.HandOver())
        then()

    return lambda: screen.shell.start(hand_over())


def leave_table(screen: SessionScreen) -> None:
    if not screen.session.playing:
        screen.leave()
        return
    answers = [(_("Give my seat to a bot, and leave"), _after_handing_over(screen, screen.leave))]
    if table_actions.leaving_forfeits(screen.view) and not screen.session.covered:
        answers.append((_("Forfeit the game for my team"), screen.leave))
    _confirm(screen, _("The game is not over."), *answers)


def quit_client(screen: SessionScreen) -> None:
    close = screen.shell.exit
    if not screen.session.playing:
        close()
    elif table_actions.alone_with_bots(screen.view) and not screen.view.round:
        _confirm(screen, _("The game is saved, and waits for you to come back."), (_("Quit"), close))
    else:
        _confirm(
            screen,
            _("The game is not over. If your time runs out while you are gone, your team may lose.")
            if table_actions.absence_may_forfeit(screen.view) and not screen.session.covered
            else _("The game is not over."),
            (_("Let a bot play for me, and quit"), _after_handing_over(screen, close)),
            (_("Quit; I will be right back"), close),
        )
