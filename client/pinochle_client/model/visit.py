"""What happens by itself as the session changes, whichever front is showing it."""

from collections.abc import Callable
from functools import partial
from time import monotonic

from pinochle_client.model import game, invitation, seating, turn
from pinochle_client.model.alerts import Alert, Alerts
from pinochle_client.model.chat import ChatBox
from pinochle_client.model.dialogs import Action, Dialog, Question
from pinochle_client.model.latecomer_watch import LatecomerWatch
from pinochle_client.model.organiser import OrganiserConsole
from pinochle_client.model.pages import Welcome
from pinochle_client.model.partner_watch import PartnerWatch
from pinochle_client.model.player import Place, Player
from pinochle_client.model.table_input import TableInput
from pinochle_client.model.tournament import Tournament
from pinochle_client.text import words
from pinochle_client.text.i18n import _

AUTO_PLAY_SECONDS = 0.5
READING_SECONDS = 3


class Visit:
    def __init__(self, player: Player, ring: Callable[[Alert], None], draws: bool = True) -> None:
        """A front that `draws` has the lobby, the tournament and the aids to bidding kept current for it."""
        self.player = player
        self.alerts = Alerts(player, ring)
        self.table_input = TableInput(player)
        self.tournament = Tournament(player)
        self.partners = PartnerWatch(player, self.tournament, opens=draws)
        self._latecomers = LatecomerWatch(player, self.tournament)
        self.own_melds = turn.OwnMelds(player)
        self.forecasts = turn.Forecasts(player)
        self.inviting = False  # then the visit begins with the invitation, as a host's does
        self._draws = draws and not player.onlooker
        self._place: Place | None = None
        self._turn: tuple[str, int] | None = None
        self._in_tournament = False
        self._warning: tuple[str, float | None] = ("", None)  # and since when it has shown, until the deal

    @property
    def question(self) -> Question | None:
        """What another player has asked this one, at the table or from outside it."""
        view = self.player.session.view
        at_the_table = (game.put_to_me(view) or seating.swap_asked(view)) if view else None
        return at_the_table or self.partners.invitation

    async def run(self, show: Callable[[], None]) -> None:
        """Until the player quits, or a lasting Trouble is raised. `show` follows each change."""
        player, session = self.player, self.player.session

        def follow() -> None:
            self._update()
            show()

        session.listeners.append(follow)
        try:
            follow()
            if self.inviting and not session.playing:
                for action in invitation.invite(player):
                    player.do(action)
            if session.greeting:
                player.open(Question(session.greeting, [Action("yes", _("OK"))]))
            player.start(session.keep_up(), fatal=True)
            await player.gone
        finally:
            session.listeners.remove(follow)
            player.stop()

    def _keep_dialogs(self, wanted: Callable[[Dialog], bool]) -> None:
        for dialog in [each for each in self.player.dialogs if not wanted(each)]:
            self.player.dialogs.remove(dialog)
            dialog.stop()
            if isinstance(dialog, OrganiserConsole):
                self.table_input.ignore_typing()

    def _arrive(self, place: Place) -> None:
        player = self.player
        if self._draws and "lobby" in (place, self._place):
            player.start(player.session.follow_lobby(place == "lobby"))
        self._keep_dialogs(lambda dialog: isinstance(dialog, ChatBox) or player.onlooker)
        if place == "lobby" and self._in_tournament and not player.dialogs:
            player.dialogs.append(Tournament(player))
        if player.learning:
            player.dialogs.append(Welcome())

    def _begin_turn(self) -> None:
        player = self.player
        self._keep_dialogs(lambda dialog: not dialog.hides_turn)
        if player.settings.auto_play and not player.session.covered and (card := turn.only_card(player.view)):
            player.timers.set("auto", AUTO_PLAY_SECONDS, partial(player.session.make, card))

    def _warn_of_the_clock(self) -> None:
        """The seating screen says it, but some come straight into a game, or are dealt in at once."""
        session, view = self.player.session, self.player.session.view
        if view is None or view.you.seat is None or not view.options.turn_seconds:
            return
        if (line := words.running_out(view)) != self._warning[0]:
            self._warning = line, monotonic()
        if session.playing and (since := self._warning[1]) is not None:
            self._warning = line, None
            if monotonic() - since < READING_SECONDS:
                session.say(line)

    def _tell_what_was_missed(self) -> None:
        """It waits to be read, unless that would hold up a game."""
        player, session = self.player, self.player.session
        if not (session.missed and session.online):
            return
        text, session.missed = " ".join(session.missed), []
        if session.playing or player.onlooker:
            session.say(text)
        else:
            player.dialogs.append(Question(text, [Action("yes", _("OK"))], _("While you were away")))

    def _follow_web_address(self) -> None:
        for shown in [each for each in self.player.dialogs if isinstance(each, invitation.Invitation)]:
            match invitation.invite(self.player):
                case [Action(does=invitation.Invitation(link=link))]:
                    shown.link = link
                case _:
                    self.player.dialogs.remove(shown)

    def _update(self) -> None:
        player, view = self.player, self.player.session.view
        if player.place != self._place:
            self._arrive(player.place)
        my_turn = (view.table, view.turn) if view and view.you.legal else None
        if my_turn and my_turn != self._turn:
            self._begin_turn()
        self._place, self._turn, self._in_tournament = player.place, my_turn, bool(view and view.round)
        if self._draws:
            for query in (self.own_melds, self.forecasts) if view else (self.tournament,):
                query.refresh()
        self._warn_of_the_clock()
        self._tell_what_was_missed()
        self.partners.update()
        self._latecomers.update()
        self._follow_web_address()
        for dialog in player.dialogs:
            dialog.refresh()
        self.table_input.update()
        self.alerts.update()
