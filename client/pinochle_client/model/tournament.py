"""The tournament: signing up, the standings, and each deal's results."""

from functools import partial

from pinochle_client.model.dialogs import Action, TextQuestion
from pinochle_client.model.history import Replay
from pinochle_client.model.player import Player
from pinochle_client.model.queries import Query, Wanted
from pinochle_client.text import standings
from pinochle_client.text.i18n import _
from pinochle_protocol import replies, requests
from pinochle_protocol.standings import DealResult, Standings


class Tournament(Query[replies.Tournament]):
    hides_turn = True

    def wanted(self) -> Wanted[replies.Tournament]:
        return Wanted(requests.Standings(), version=self.player.session.standings_news)

    @property
    def event(self) -> Standings | None:
        return self.reply.standings if self.reply else None

    @property
    def headline(self) -> str:
        if self.event:
            return standings.headline(self.event)
        return _("There is no tournament.") if self.reply else self.excuse

    @property
    def may_sign_up(self) -> bool:
        return bool(self.event and self.event.stage == "sign_up" and not self.player.onlooker)

    def actions(self) -> list[Action]:
        event, actions = self.event, []
        if event and (finished := event.deals_finished):
            actions.append(Action("deals", _("Deals"), partial(DealResults, self.player, finished)))
        if event and self.may_sign_up:
            if any(each.name == self.player.session.name for each in event.entrants):
                actions.append(Action("withdraw", _("Withdraw"), requests.Withdraw()))
            partner = TextQuestion(_("Your partner's name. They must pick you too."), requests.SignUp)
            actions.append(Action("alone", _("Sign up alone"), requests.SignUp()))
            actions.append(Action("pair", _("Sign up with a partner"), partner))
        return actions

    def entrants(self) -> list[Action]:
        """A line for each pair or person. Those that do something ask that person to be a partner."""
        lines, me = standings.entrants(self.event) if self.event else {}, self.player.session.name
        return [
            Action(f"with {name}", line, requests.SignUp(name) if self.may_sign_up and name != me else None)
            for name, line in lines.items()
        ]


class DealResults(Query[replies.DealResults]):
    hides_turn = True

    def __init__(self, player: Player, finished: int) -> None:
        super().__init__(player)
        self.deal = self._finished = finished

    def wanted(self) -> Wanted[replies.DealResults]:
        return Wanted(requests.DealResults(self.deal), self.deal)

    def _turn(self, deals: int) -> None:
        self.deal = max(1, min(self.deal + deals, self._finished))
        self.refresh()

    def actions(self) -> list[Action]:
        return [
            Action("next", _("Next"), partial(self._turn, 1)),
            Action("back", _("Back"), partial(self._turn, -1)),
        ]

    def replay(self, result: DealResult) -> Action | None:
        if not result.score:
            return None
        return Action(result.game, _("Replay"), partial(Replay, self.player, result.game))
