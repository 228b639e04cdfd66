"""Telling the host, while their console is closed, who asks for a place in the tournament."""

from pinochle_client.model.organiser import OrganiserConsole
from pinochle_client.model.player import Player
from pinochle_client.model.tournament import Tournament
from pinochle_client.text.i18n import _


class LatecomerWatch:
    def __init__(self, player: Player, tournament: Tournament) -> None:
        self._player, self._tournament = player, tournament
        self._known: tuple[str, ...] = ()

    def update(self) -> None:
        player, session = self._player, self._player.session
        if session.server_data is None or session.private or player.onlooker:
            return
        self._tournament.refresh()
        if (event := self._tournament.event) is None:
            return
        new = [name for name in event.latecomers if name not in self._known]
        self._known = event.latecomers
        if new and not any(isinstance(each, OrganiserConsole) for each in player.dialogs):
            names = ", ".join(new)
            text = _(
                "Asking for a tournament place: {names}. Answer in the organiser's console.", names=names
            )
            session.say(text)
