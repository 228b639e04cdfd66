"""Calling a player to the table: the bell and the window's title, at their turn and when time is short."""

from pinochle_client.model.countdown import URGENT_SECONDS, countdown
from pinochle_client.net.session import Session
from pinochle_client.terminal.widgets.shell import Shell
from pinochle_client.text.i18n import _


class Alerts:
    def __init__(self, shell: Shell, session: Session) -> None:
        self.shell = shell
        self.session = session
        self._rung: tuple[str, int, bool] | None = None

    def update(self) -> None:
        view = self.session.view
        mine = view and view.you.legal and not self.session.covered
        clock = countdown(view, self.session.view_age) if view and mine else None
        urgent = bool(clock and clock.urgent)
        self.shell.later("urgent", clock.turn - URGENT_SECONDS if clock and not urgent else None, self.update)
        if not (view and mine):
            self.shell.set_title("Pinochle")
            return
        self.shell.set_title(
            (_("Hurry! Your time is running out") if urgent else _("Your turn")) + " - Pinochle"
        )
        if self._rung != (view.table, view.turn, urgent):
            self._rung = (view.table, view.turn, urgent)
            self.shell.ring()
