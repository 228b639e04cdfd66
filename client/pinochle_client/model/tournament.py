"""A tournament's page, each deal's results, and the list of past tournaments."""

from functools import partial

from pinochle_client.model import entering
from pinochle_client.model.dialogs import Action
from pinochle_client.model.history import Paged, Replay
from pinochle_client.model.player import Player
from pinochle_client.model.queries import Picker, Query, Wanted
from pinochle_client.net.session import Session
from pinochle_client.text import entries, standings
from pinochle_client.text.i18n import _
from pinochle_client.text.trouble import Trouble
from pinochle_protocol import replies, requests
from pinochle_protocol.standings import DealResult, OwnEntry, Standings


def require_kept(session: Session) -> None:
    """The first release's server would answer with its newest, whichever was asked for."""
    if session.reference is None:
        raise Trouble(_("This server is too old to keep past tournaments."))


def how_to_join(session: Session, event: Standings) -> str:
    ways = "  |  ".join(filter(None, [session.web_address, f"pinochle join {session.address_for_friends}"]))
    if event.stage == "sign_up":
        return _("To join: {ways}", ways=ways)
    has_room = event.stage == "playing" and event.bots
    return _("Late? Ask for a bot's place: {ways}", ways=ways) if has_room else ""


class Tournament(Query[replies.Tournament]):
    hides_turn = True

    def __init__(self, player: Player, key: str | None = None) -> None:
        """With no key it is the newest, whichever that becomes."""
        super().__init__(player)
        self.key = key

    def wanted(self) -> Wanted[replies.Tournament]:
        return Wanted(requests.Standings(self.key), version=self.player.session.standings_news)

    @property
    def event(self) -> Standings | None:
        return self.reply.standings if self.reply else None

    @property
    def own(self) -> OwnEntry:
        return self.reply.you if self.reply else OwnEntry()

    @property
    def headline(self) -> str:
        if self.event:
            return standings.headline(self.event)
        return _("There is no tournament.") if self.reply else self.excuse

    @property
    def may_sign_up(self) -> bool:
        return bool(self.event and self.event.stage == "sign_up" and not self.player.onlooker)

    @property
    def own_entry(self) -> str:
        if self.event is None or self.player.onlooker:
            return ""
        return entries.own_entry(self.event, self.own)

    @property
    def how_to_join(self) -> str:
        return how_to_join(self.player.session, self.event) if self.event else ""

    def steps(self) -> list[Action]:
        if self.event is None or self.player.onlooker:
            return []
        return entering.steps(self.player, self.event, self.own, lambda: self.reply)

    def actions(self) -> list[Action]:
        event, actions = self.event, self.steps()
        if event and (finished := event.deals_finished):
            results = partial(DealResults, self.player, finished, event.id or None)
            actions.append(Action("deals", _("Deals"), results))
        if event and self.key is None and self.player.session.reference:
            actions.append(Action("past", _("Earlier"), partial(PastTournaments, self.player)))
        return actions

    def entrants(self) -> list[Action]:
        """A line for each pair or person. Those that do something ask that person to be a partner."""
        if (event := self.event) is None:
            return []
        settled = self.own.entrant and self.own.entrant.name, self.own.partner
        return [
            Action(f"with {name}", line, partial(entering.asking_first, self.own, requests.SignUp(name)))
            if self.may_sign_up and name not in settled
            else Action(f"with {name}", line)
            for name, line in entries.lines(event).items()
        ]


class PastTournaments(Paged[replies.Tournaments], Picker[replies.Tournaments]):
    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self.title, self.if_empty = _("Tournaments"), _("No tournament has been played.")

    def wanted(self) -> Wanted[replies.Tournaments]:
        return Wanted(requests.Tournaments(self.page), self.page)

    def choices(self) -> list[Action]:
        return [
            Action(f"open {each.id}", standings.summary(each), partial(Tournament, self.player, each.id))
            for each in (self.reply.tournaments if self.reply else ())
        ]


class DealResults(Query[replies.DealResults]):
    hides_turn = True

    def __init__(self, player: Player, finished: int, key: str | None = None) -> None:
        super().__init__(player)
        self._key = key
        self.deal = self._finished = finished

    def wanted(self) -> Wanted[replies.DealResults]:
        return Wanted(requests.DealResults(self.deal, self._key), self.deal)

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
