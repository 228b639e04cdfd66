"""Bringing an invitation to be someone's tournament partner to the player, wherever they are."""

from pinochle_client.model import entering
from pinochle_client.model.dialogs import Action, Question
from pinochle_client.model.player import Player
from pinochle_client.model.tournament import Tournament
from pinochle_client.text.i18n import _


class PartnerWatch:
    def __init__(self, player: Player, tournament: Tournament, opens: bool) -> None:
        """If it `opens`, an invitation is a dialog, but never in a game or over what the player is typing."""
        self.player = player
        self._tournament, self._opens = tournament, opens
        self._dialog: Question | None = None  # kept once closed, so that it is not put twice

    @property
    def invitation(self) -> Question | None:
        return entering.invitation(self.player, self._tournament.event)

    def update(self) -> None:
        player, event = self.player, self._tournament.event
        if player.onlooker or player.session.reference is None or player.session.private:
            return
        if player.session.stage in (None, "sign_up") or (event and event.stage == "sign_up"):
            self._tournament.refresh()
        asked = self.invitation
        player.dialogs[:] = [each for each in player.dialogs if not entering.is_lapsed(each, asked)]
        if self._dialog and entering.is_lapsed(self._dialog, asked):
            self._dialog = None
        free = player.place != "game" and all(isinstance(each, Tournament) for each in player.dialogs)
        if asked and self._opens and free and self._dialog is None:
            self._dialog = Question(asked.text, [Action("wait", _("Decide later")), *asked.answers])
            player.dialogs.append(self._dialog)
