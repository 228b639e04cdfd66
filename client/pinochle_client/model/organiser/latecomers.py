"""Telling the host, while their console is closed, who asks for a place in the tournament."""

from pinochle_client.model.organiser.console import OrganiserConsole
from pinochle_client.model.player import Player
from pinochle_client.text.i18n import _


class LatecomerNotices:
    def __init__(self, player: Player) -> None:
        self._player = player
        self._known: tuple[str, ...] = ()

    def update(self, latecomers: tuple[str, ...]) -> None:
        names = ", ".join(name for name in latecomers if name not in self._known)
        self._known = latecomers
        if names and not any(isinstance(each, OrganiserConsole) for each in self._player.dialogs):
            text = _(
                "Asking for a tournament place: {names}. Answer in the organiser's console.", names=names
            )
            self._player.session.say(text)
