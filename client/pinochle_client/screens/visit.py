"""A session on the full screen: which screen shows follows from the newest view."""

from pinochle_client.i18n import _
from pinochle_client.screens.base import SessionScreen
from pinochle_client.screens.lobby import LobbyScreen
from pinochle_client.screens.table import TableScreen
from pinochle_client.screens.waiting import WaitingScreen
from pinochle_client.session import Session
from pinochle_client.ui.shell import Shell


class Visit:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.shell = Shell()
        self.screen: SessionScreen | None = None

    async def run(self) -> None:
        self.session.listeners.append(self._follow)
        self.session.say = self.shell.say
        try:
            self._follow()
            await self.shell.run(self.session.keep_up())
        finally:
            self.session.listeners.remove(self._follow)

    def _follow(self) -> None:
        view, shell = self.session.view, self.shell
        wanted = LobbyScreen if view is None else WaitingScreen if view.phase == "waiting" else TableScreen
        if not isinstance(self.screen, wanted):
            if view is None or isinstance(self.screen, LobbyScreen):
                shell.start(self.session.follow_lobby(view is None))
            self.screen = shell.screen = wanted(shell, self.session)
            shell.overlays.clear()
            shell.on_interrupt = self._interrupt
        shell.banner = "" if self.session.online else _("The connection is lost. Reconnecting...")
        self.screen.update()
        shell.redraw()

    def _interrupt(self) -> None:
        assert self.screen
        self.shell.overlays.clear()
        self.screen.quit()
