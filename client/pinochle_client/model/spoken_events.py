"""What has just happened, in sentences: for plain mode, and for a browser's screen reader."""

from pinochle_client.model.game import narration
from pinochle_client.model.game.controls import awaiting_others
from pinochle_client.model.page import Page
from pinochle_client.model.seating.screen import advice
from pinochle_client.model.visit import Visit
from pinochle_client.text import entries, lessons, standings_text, words
from pinochle_client.text.i18n import _
from pinochle_protocol.view import View


class Announcements:
    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._player = visit.player
        self._told_view: View | None = None
        self._told_states: list[str] = []
        self._told_banner = ""

    def _of_the_table(self, view: View) -> list[str]:
        player = self._player
        if view.phase == "waiting":
            return [words.running_out(view), advice(player)] if view.you.seat is not None else []
        is_teaching = player.taught and (view.you.legal or view.rest)
        return [
            awaiting_others(view),
            words.situation(view) if view.pause or (view.round and view.result) else "",
            _("A bot is playing for you.") if player.has_stand_in else "",
            lessons.lesson(view, player.known.reference) if is_teaching else "",
        ]

    def _of_the_tournament(self) -> list[str]:
        tournament = self._visit.tournament
        if (standings := tournament.standings) is None or self._player.onlooker:
            return []
        if standings.stage == "playing":
            return [entries.own_entry(standings, tournament.own)]
        return [tournament.headline, *standings_text.remarks(standings)]

    def _states(self) -> list[str]:
        """What holds just now. Each is announced when it begins to."""
        view = self._player.known.view
        of_pages = [line for page in self._player.dialogs if isinstance(page, Page) for line in page.news()]
        return [*(self._of_the_table(view) if view else ()), *self._of_the_tournament(), *of_pages]

    def take(self) -> list[str]:
        """Those that have not been given before."""
        player = self._player
        view = player.known.view
        lines = []
        if player.banner != self._told_banner and not player.session.has_quit:
            self._told_banner = player.banner
            lines.append(player.banner or _("Connected again."))
        lines += player.known.chat.unheard()
        if view and view is not self._told_view:
            lines += narration.changes(self._told_view, view, player.known.reference)
        self._told_view = view
        states = self._states()
        lines += [line for line in states if line not in self._told_states]
        self._told_states = states
        return [line for line in lines if line]
