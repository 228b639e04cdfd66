"""A duplicate tournament as a value, and what can be read off it."""

import random
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from pinochle_protocol.cards import team
from pinochle_protocol.errors import Refusal
from pinochle_protocol.record import Name, RecordedHand
from pinochle_protocol.requests import Level
from pinochle_protocol.standings import DealResult, Entrant, Pair, Stage, Standing, Standings
from pinochle_protocol.text import name_key
from pinochle_protocol.view import HandScore, Options, Result
from pinochle_server.rules import duplicate
from pinochle_server.rules.deal import Deal
from pinochle_server.storage.players import Person
from pinochle_server.table.table import Seat

Team = tuple[Seat, Seat]


class Entry(Struct, frozen=True):
    person: Person
    partner: str | None = None


class Outcome(Struct, frozen=True):
    """One table's play of one deal. It stays here, sealed, until every table has played that deal."""

    deal: int
    teams: tuple[int, int]
    game: str
    names: tuple[Name, ...]
    moves: str
    result: Result
    score: HandScore | None


class Plan(Struct, frozen=True):
    """The part that does not grow with play. It is stored as JSON, so these names are a file format."""

    id: str
    most_teams: int
    rounds: int
    deals_a_round: int
    options: Options
    level: Level
    stage: Stage = "sign_up"
    paused: bool = False
    entries: tuple[Entry, ...] = ()
    teams: tuple[Team, ...] = ()
    round: int = 0
    tables: tuple[str, ...] = ()  # of this round


class Tournament(Plan, frozen=True):
    deals: tuple[Deal, ...] = ()  # of the rounds so far
    outcomes: tuple[tuple[Outcome, ...], ...] = ()  # by deal
    deals_finished: int = 0  # by every table; tables play them in order
    earned: tuple[Fraction, ...] = ()  # by team: the sum of its percentages on those deals

    @property
    def plan(self) -> Plan:
        return Plan(*(getattr(self, name) for name in Plan.__struct_fields__))

    def without(self, player: str) -> "Tournament":
        return replace(self, entries=tuple(each for each in self.entries if each.person.id != player))

    def entered(self, person: Person, partner: str | None) -> "Tournament":
        others = self.without(person.id).entries
        if any(name_key(each.person.name) == name_key(person.name) for each in others):
            raise Refusal("name", "Someone here already has that name.")
        if len(others) >= 2 * self.most_teams:
            raise Refusal("limit", "The tournament is full.")
        return replace(self, entries=(*others, Entry(person, partner)))

    def with_teams(self, rng: random.Random) -> "Tournament":
        """The pairs, then those who came alone, then bots up to an even number of at least four teams."""
        wishes = {name_key(each.person.name): name_key(each.partner or "") for each in self.entries}
        seats = {name_key(each.person.name): Seat(each.person.name, each.person.id) for each in self.entries}
        paired = [key for a, b in wishes.items() if a < b and wishes.get(b) == a for key in (a, b)]
        singles = [key for key in seats if key not in paired]
        players = [seats[key] for key in paired + rng.sample(singles, len(singles))]
        bots = max(8, -(-len(players) // 4) * 4) - len(players)
        players += [Seat(f"Bot {number + 1}", bot=self.level) for number in range(bots)]
        teams = list(zip(players[0::2], players[1::2], strict=True))
        return replace(self, teams=tuple(rng.sample(teams, len(teams))))

    def with_deals(self, deals: tuple[Deal, ...]) -> "Tournament":
        return replace(self, deals=self.deals + deals, outcomes=self.outcomes + ((),) * len(deals))

    def with_outcome(self, outcome: Outcome) -> "Tournament":
        outcomes = list(self.outcomes)
        outcomes[outcome.deal] += (outcome,)
        event = replace(self, outcomes=tuple(outcomes))
        if len(outcomes[outcome.deal]) < len(self.teams) // 2:
            return event
        earned = list(self.earned or [Fraction(0)] * len(self.teams))
        for each, percents in event.percents(outcome.deal):
            for number, percent in zip(each.teams, percents, strict=True):
                earned[number] += percent
        return replace(event, deals_finished=outcome.deal + 1, earned=tuple(earned))

    def is_finished(self, deal: int) -> bool:
        return deal < self.deals_finished

    def require_finished(self, deal: int) -> None:
        if not self.is_finished(deal):
            raise Refusal("not_allowed", "Not every table has finished that deal.")

    def hand_of(self, outcome: Outcome) -> RecordedHand:
        assert outcome.score
        played = tuple(outcome.moves.split())
        return RecordedHand(
            1, outcome.deal % 4, outcome.names, self.deals[outcome.deal], played, outcome.score
        )

    def names(self, number: int) -> Pair:
        return self.teams[number][0].name, self.teams[number][1].name

    def percents(self, deal: int) -> list[tuple[Outcome, duplicate.Percents]]:
        outcomes = self.outcomes[deal]
        compared = iter(
            duplicate.matchpoints(
                [each.score.change[0] - each.score.change[1] for each in outcomes if each.score]
            )
        )
        return [
            (each, next(compared) if each.score else duplicate.forfeit_percents(1 - each.result.winner))
            for each in outcomes
        ]

    def results(self, deal: int) -> list[DealResult]:
        self.require_finished(deal)
        return [
            DealResult(
                (self.names(each.teams[0]), self.names(each.teams[1])),
                (float(percents[0]), float(percents[1])),
                each.score,
                None if each.result.seat is None else team(each.result.seat),
                each.game,
            )
            for each, percents in sorted(self.percents(deal), key=lambda row: -row[1][0])
        ]

    def standings(self) -> Standings:
        means = [float(each / self.deals_finished) for each in self.earned] or [0.0] * len(self.teams)
        rows = [Standing(place, self.names(n), means[n]) for n, place in enumerate(duplicate.places(means))]
        return Standings(
            self.stage,
            self.paused,
            self.round + 1,
            self.rounds,
            self.deals_a_round,
            self.deals_finished,
            self.options,
            tuple(Entrant(each.person.name, each.partner) for each in self.entries),
            tuple(sorted(rows, key=lambda row: (row.place, row.team))),
        )
