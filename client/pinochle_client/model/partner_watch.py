"""Bringing the player a question that stands until it is answered: a new device, or an invitation."""

from pinochle_client.model import entering, identity
from pinochle_client.model.dialogs import Action, Question
from pinochle_client.model.invitation import Invitation
from pinochle_client.model.player import Player
from pinochle_client.model.tournament import Tournament
from pinochle_client.text.i18n import _


class PartnerWatch:
    def __init__(self, player: Player, tournament: Tournament, opens: bool) -> None:
        """If it `opens`, the question is a dialog, but never in a game or over what the player is typing."""
        self.player = player
        self._tournament, self._opens = tournament, opens
        self._text = ""  # of the question that stands
        self._opened = False  # so that it is not put twice

    @property
    def invitation(self) -> Question | None:
        return identity.device_to_confirm(self.player.session) or entering.invitation(self._tournament.own)

    def update(self) -> None:
        player, event = self.player, self._tournament.event
        if player.onlooker or player.session.reference is None or player.session.private:
            return
        if player.session.stage in (None, "sign_up") or (event and event.stage == "sign_up"):
            self._tournament.refresh()
        asked = self.invitation
        if (text := asked.text if asked else "") != self._text:
            lapsed = [
                each for each in player.dialogs if isinstance(each, Question) and each.text == self._text
            ]
            player.dialogs[:] = [each for each in player.dialogs if not (self._text and each in lapsed)]
            self._text, self._opened = text, False
        only_reading = all(isinstance(each, Tournament | Invitation) for each in player.dialogs)
        if asked and self._opens and not self._opened and player.place != "game" and only_reading:
            self._opened = True
            player.dialogs.append(Question(asked.text, [Action("wait", _("Decide later")), *asked.answers]))
