"""The model on the full screen: it keeps the shell showing the player's screen and dialogs."""

import asyncio
from functools import partial

from pinochle_client.model import questions
from pinochle_client.model.action import Dialog
from pinochle_client.model.common import leaving
from pinochle_client.model.common.chat import ChatBox
from pinochle_client.model.common.invitation import Invitation
from pinochle_client.model.editor import Editor
from pinochle_client.model.history.replay import Replay
from pinochle_client.model.page import Page
from pinochle_client.model.player import Player
from pinochle_client.model.visit import Visit
from pinochle_client.terminal.screens.chat import ChatDialog
from pinochle_client.terminal.screens.invitation import InvitationPage
from pinochle_client.terminal.screens.lobby import LobbyWindow
from pinochle_client.terminal.screens.page import PageDialog
from pinochle_client.terminal.screens.replay import ReplayPage
from pinochle_client.terminal.screens.seating import SeatingWindow
from pinochle_client.terminal.screens.table import TableWindow
from pinochle_client.terminal.widgets import dialogs
from pinochle_client.terminal.widgets.editor import EditorDialog
from pinochle_client.terminal.widgets.field import Field
from pinochle_client.terminal.widgets.screen import Screen
from pinochle_client.terminal.widgets.shell import Shell

TYPED_LIMIT = 200
_SCREENS = {"lobby": LobbyWindow, "seating": SeatingWindow, "game": TableWindow}


def _overlay_for(shell: Shell, visit: Visit, dialog: Dialog) -> Screen:
    player = visit.player
    widget: dialogs.Dialog
    match dialog:
        case ChatBox():
            return ChatDialog(shell, visit, dialog)
        case Replay():
            return ReplayPage(shell, visit, dialog)
        case Invitation():
            return InvitationPage(shell, visit, dialog)
        case Page():
            return PageDialog(shell, visit, dialog)
        case questions.Question(text, answers, title):
            widget = dialogs.Question(
                shell, text, [(each.label, partial(player.do, each)) for each in answers], title
            )
        case questions.TextQuestion(text, secret=secret):
            field = Field("", TYPED_LIMIT, secret)
            widget = dialogs.Prompt(shell, text, field, lambda typed: player.do(dialog.answer(typed)))
        case Editor():
            widget = EditorDialog(shell, dialog, partial(player.save, dialog))
    widget.close = partial(player.close, dialog)
    return widget


class Controller:
    def __init__(self, player: Player) -> None:
        self.player = player
        self.shell = Shell(player.settings)
        self.shell.on_interrupt = self._interrupt
        self.visit = Visit(player, lambda alert: self.shell.ring())
        self._overlays: dict[Dialog, Screen] = {}

    async def run(self) -> None:
        self.player.session.say = self.shell.say
        visit = asyncio.create_task(self.visit.run(self._show))
        visit.add_done_callback(lambda _visit: self.shell.exit())
        try:
            await asyncio.sleep(0)  # so that the first frame has a screen to draw
            if not visit.done():
                await self.shell.run(self.shell.screen)
        finally:
            self.player.quit()
            await visit

    def _show(self) -> None:
        player = self.player
        shell = self.shell
        self._overlays = {
            each: self._overlays.get(each) or _overlay_for(shell, self.visit, each) for each in player.dialogs
        }
        shell.overlays[:] = self._overlays.values()
        if player.onlooker:
            shell.screen = shell.overlays[0] if shell.overlays else shell.screen
        elif not isinstance(shell.screen, wanted := _SCREENS[player.location]):
            shell.screen = wanted(shell, self.visit)
        shell.banner = player.banner
        shell.set_title(self.visit.alerts.title)
        shell.screen.update()
        shell.redraw()

    def _interrupt(self) -> None:
        self.player.close(*self.player.dialogs)
        self.player.do(leaving.quit_client(self.player))
