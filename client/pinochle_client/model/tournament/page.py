"""A tournament's page, each deal's results, and the list of past tournaments."""

import time
from functools import partial

from pinochle_client.model.action import Action, shortcut
from pinochle_client.model.blocks import Block, Buttons, Grid, Line, Paragraph, paragraphs
from pinochle_client.model.history.replay import Replay
from pinochle_client.model.page import Page, PagedQuery, Query, Wanted
from pinochle_client.model.player import Player
from pinochle_client.model.tournament import entering
from pinochle_client.text import entries, standings_text, words
from pinochle_client.text.errors import typed_number
from pinochle_client.text.i18n import _
from pinochle_protocol import replies, requests
from pinochle_protocol.messages import Request
from pinochle_protocol.standings import OwnEntry, Standings


class Tournament(Query[replies.Tournament]):
    hides_turn = True
    fills_screen = True

    def __init__(self, player: Player, key: str | None = None) -> None:
        """With no key it is the newest, whichever that becomes."""
        super().__init__(player, _("Tournament"))
        self._key = key
        self._fetched_at = 0.0

    async def fetch(self, request: Request[replies.Tournament]) -> replies.Tournament:
        reply = await super().fetch(request)
        self._fetched_at = time.monotonic()
        return reply

    def wanted(self) -> Wanted[replies.Tournament]:
        return Wanted(requests.Standings(self._key), version=self.player.known.standings_changes)

    @property
    def standings(self) -> Standings | None:
        return self.reply.standings if self.reply else None

    @property
    def own(self) -> OwnEntry:
        return self.reply.you if self.reply else OwnEntry()

    @property
    def headline(self) -> str:
        if self.standings is None:
            return _("There is no tournament.")
        return standings_text.headline(self.standings, time.monotonic() - self._fetched_at)

    def _how_to_join(self, standings: Standings) -> str:
        venue = self.player.session.venue
        ways = "  |  ".join(filter(None, [venue.web_address, f"pinochle join {venue.address_for_friends}"]))
        if standings.takes_entries:
            return _("To join: {ways}", ways=ways)
        has_room = standings.stage == "playing" and standings.bots
        return _("Late? Ask for a bot's place: {ways}", ways=ways) if has_room else ""

    def _entrants(self, standings: Standings) -> Grid:
        """Picking one asks that person to be a partner."""
        own = self.own
        lines = []
        for name, text in entries.lines(standings).items():
            is_settled = standings.mixer or name in (own.entrant and own.entrant.name, own.partner)
            ask = Action(f"with {name}", text, partial(entering.asking_first, own, requests.SignUp(name)))
            lines.append(Line([text], None if is_settled or self.player.onlooker else ask))
        return Grid(lines)

    def _ranking(self, standings: Standings) -> Grid:
        lines = []
        for each in standings.teams:
            seat = standings_text.seat_of(standings, each.team[0])
            cells = [str(each.place), " & ".join(each.team), f"{each.percent:.1f}%", seat]
            lines.append(Line(cells, marked=each.team == self.own.team))
        return Grid(lines, figures=[0, 2])

    def _ranking_of_people(self, standings: Standings) -> Grid:
        """Those who have yet to finish a deal come last, so that everyone finds their table here."""
        rows = {
            each.name: [str(each.place), each.name, f"{each.percent:.1f}%", _("deals: {n}", n=each.deals)]
            for each in standings.players
        }
        for each in standings.entrants if standings.takes_entries else ():
            rows.setdefault(each.name, ["", each.name, "", ""])
        own_name = None if self.player.onlooker else self.player.session.link.name
        lines = [
            Line([*cells, standings_text.seat_of(standings, name)], marked=name == own_name)
            for name, cells in rows.items()
        ]
        return Grid(lines, figures=[0, 2])

    def blocks_of(self, reply: replies.Tournament) -> list[Block]:
        blocks: list[Block] = [Paragraph(self.headline, "heading")]
        if (standings := reply.standings) is None:
            return blocks
        blocks += [Paragraph(remark, "strong") for remark in standings_text.remarks(standings)]
        blocks += [] if self.player.onlooker else paragraphs(entries.own_entry(standings, reply.you))
        if steps := self._steps():
            blocks.append(Buttons(steps))
        if standings.stage == "sign_up":
            terms = words.terms(standings.options, self.player.known.reference)
            blocks += [Paragraph(terms, "faint"), self._entrants(standings)]
        elif standings.mixer:
            blocks.append(self._ranking_of_people(standings))
        else:
            blocks.append(self._ranking(standings))
        return [*blocks, *paragraphs(self._how_to_join(standings))]

    def _steps(self) -> list[Action]:
        if self.standings is None or self.player.onlooker:
            return []
        return entering.steps(self.player, self.standings, self.own, lambda: self.reply)

    def actions(self) -> list[Action]:
        actions = []
        if self.standings and (finished := self.standings.deals_finished):
            results = partial(DealResults, self.player, finished, finished, self.standings.id)
            actions.append(Action("deals", _("Deals"), results, ("d",)))
        if self.standings and self._key is None:
            past = partial(PastTournaments, self.player, _("Tournaments"))
            actions.append(Action("past", _("Earlier"), past, ("e",)))
        return actions


class PastTournaments(PagedQuery[replies.Tournaments]):
    hides_turn = True

    def wanted(self) -> Wanted[replies.Tournaments]:
        return Wanted(requests.Tournaments(self.number), self.number)

    def blocks_of(self, reply: replies.Tournaments) -> list[Block]:
        lines = [
            Line(
                [standings_text.summary(each)], Action(each.id, "", partial(Tournament, self.player, each.id))
            )
            for each in reply.tournaments
        ]
        return [Grid(lines) if lines else Paragraph(_("No tournament has been played."))]


class DealResults(Query[replies.DealResults]):
    hides_turn = True
    fills_screen = True

    def __init__(self, player: Player, deal: int, last: int, key: str | None) -> None:
        super().__init__(player, _("Deals"))
        self._deal = deal
        self._last = last
        self._key = key

    def wanted(self) -> Wanted[replies.DealResults]:
        return Wanted(requests.DealResults(self._deal, self._key), self._deal)

    def blocks_of(self, reply: replies.DealResults) -> list[Block]:
        lines = []
        for result in reply.results:
            replay = Action(result.game, _("Replay"), partial(Replay, self.player, result.game))
            lines.append(
                Line(standings_text.result_row(result, reply.rules), replay if result.score else None)
            )
        return [Paragraph(_("Deal {n}: choose a table to replay it", n=self._deal), "heading"), Grid(lines)]

    def _turn(self, deals: int) -> None:
        self._deal = max(1, min(self._deal + deals, self._last))
        self.refresh()

    def actions(self) -> list[Action]:
        return [
            Action("next", _("Next"), partial(self._turn, 1), ("right",), harmless=True),
            Action("back", _("Back"), partial(self._turn, -1), ("left",), harmless=True),
        ]


def _typed_page(player: Player, key: str | None, deal: str) -> Page:
    return (
        DealResults(player, typed_number(deal), typed_number(deal), key) if deal else Tournament(player, key)
    )


def open_tournament(player: Player, *keys: str) -> Action:
    page = partial(Tournament, player)
    typed = partial(_typed_page, player, None)
    return Action(
        "tournament", _("Tournament"), page, keys, harmless=True, usage="standings [DEAL]", typed=typed
    )


def open_past_tournament(player: Player) -> Action:
    def typed(text: str) -> Page:
        key, _space, deal = text.partition(" ")
        return _typed_page(player, key, deal) if key else PastTournaments(player)

    return shortcut("tournaments [ID [DEAL]]", _("Past tournaments, or one of them"), typed)
