"""A session on the full screen: which screen shows follows from the newest view."""

from pinochle_client.model.alerts import Alerts
from pinochle_client.net.connection import Garbled
from pinochle_client.net.session import Session
from pinochle_client.profile.settings import Settings
from pinochle_client.terminal.screens.base import SessionScreen
from pinochle_client.terminal.screens.chat import ChatBox
from pinochle_client.terminal.screens.lobby import LobbyScreen
from pinochle_client.terminal.screens.replay import Replay
from pinochle_client.terminal.screens.table import TableScreen
from pinochle_client.terminal.screens.tournament import ResultsPage, TournamentPage
from pinochle_client.terminal.screens.tutorial import TutorialScreen
from pinochle_client.terminal.screens.waiting import WaitingScreen
from pinochle_client.terminal.widgets.dialogs import Question
from pinochle_client.terminal.widgets.shell import Shell
from pinochle_client.text.i18n import _
from pinochle_protocol.view import View

_PASTIMES = (TournamentPage, ResultsPage, Replay)


def _screen_for(view: View | None) -> type[SessionScreen]:
    if view is None:
        return LobbyScreen
    if view.phase == "waiting":
        return WaitingScreen
    return TutorialScreen if view.options.tutorial and view.you.seat is not None else TableScreen


class Visit:
    def __init__(self, session: Session, settings: Settings) -> None:
        self.session = session
        self.shell = Shell(settings)
        self.alerts = Alerts(self.shell, session)
        self.screen: SessionScreen | None = None
        self._in_tournament = False
        self._turn: int | None = None

    async def run(self) -> None:
        self.session.listeners.append(self._follow)
        self.session.say = self.shell.say
        try:
            self._follow()
            if self.session.greeting:
                self.shell.open(Question(self.shell, self.session.greeting, [(_("OK"), None)]))
            await self.shell.run(self.session.keep_up())
        finally:
            self.session.listeners.remove(self._follow)

    def _follow(self) -> None:
        view, shell = self.session.view, self.shell
        wanted = _screen_for(view)
        if self.screen is None or type(self.screen) is not wanted:
            if view is None or isinstance(self.screen, LobbyScreen):
                shell.start(self.session.follow_lobby(view is None))
            self.screen = shell.screen = wanted(shell, self.session)
            # What is being typed in chat must not spill into the new screen.
            shell.overlays[:] = [each for each in shell.overlays if isinstance(each, ChatBox)]
            shell.on_interrupt = self._interrupt
            if view is None and self._in_tournament and not shell.overlays:
                shell.open(TournamentPage(shell, self.session))
        if view and view.you.legal and self._turn != view.turn:  # these would hide the player's turn
            shell.overlays[:] = [each for each in shell.overlays if not isinstance(each, _PASTIMES)]
        self._in_tournament, self._turn = (
            bool(view and view.round),
            view.turn if view and view.you.legal else None,
        )
        shell.banner = str(Garbled()) if self.session.view_missed else ""
        if not self.session.online:
            shell.banner = _("The connection is lost. Reconnecting...")
        self.screen.update()
        self.alerts.update()
        shell.redraw()

    def _interrupt(self) -> None:
        assert self.screen
        self.shell.overlays.clear()
        self.screen.quit()
