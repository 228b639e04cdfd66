"""The model on the full screen: it keeps the shell showing the player's place and dialogs."""

import asyncio

from pinochle_client.model import leaving
from pinochle_client.model.dialogs import Dialog
from pinochle_client.model.player import Player
from pinochle_client.model.visit import Visit
from pinochle_client.terminal.overlays import overlay_for
from pinochle_client.terminal.screens.lobby import LobbyScreen
from pinochle_client.terminal.screens.seating import SeatingScreen
from pinochle_client.terminal.screens.table import TableScreen
from pinochle_client.terminal.widgets.screen import Screen
from pinochle_client.terminal.widgets.shell import Shell

_SCREENS = {"lobby": LobbyScreen, "seating": SeatingScreen, "game": TableScreen}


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
        player, shell = self.player, self.shell
        self._overlays = {
            each: self._overlays.get(each) or overlay_for(shell, self.visit, each) for each in player.dialogs
        }
        shell.overlays[:] = self._overlays.values()
        if player.onlooker:
            shell.screen = shell.overlays[0] if shell.overlays else shell.screen
        elif not isinstance(shell.screen, wanted := _SCREENS[player.place]):
            shell.screen = wanted(shell, self.visit)
        shell.banner = player.banner
        shell.set_title(self.visit.alerts.title)
        shell.screen.update()
        shell.redraw()

    def _interrupt(self) -> None:
        self.player.close(*self.player.dialogs)
        self.player.do(leaving.quit_client(self.player))
