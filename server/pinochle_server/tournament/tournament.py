"""A duplicate tournament as a value."""

from collections.abc import Container, Iterator, Mapping
from fractions import Fraction
from itertools import count

from msgspec import Struct, field
from msgspec.structs import replace

from pinochle_protocol.fields import Level
from pinochle_protocol.record import Name, RecordedHand
from pinochle_protocol.standings import Stage
from pinochle_protocol.view import PARTNERSHIPS, HandScore, Options, Result
from pinochle_server.rules import duplicate, mixer_seating, scoring
from pinochle_server.rules.deal import Deal
from pinochle_server.rules.game_form import Form, form_of
from pinochle_server.storage.players import Person
from pinochle_server.table.table import Seat

Team = tuple[Seat, Seat]
SIDES = PARTNERSHIPS  # of every table: a tournament is between teams of two
SEATING = [(side, SIDES[:seat].count(side)) for seat, side in enumerate(SIDES)]  # and which of its members


def bot_names(taken: Container[str]) -> Iterator[str]:
    """Leaving out those whose keys are taken."""
    return (f"Bot {number}" for number in count(1) if f"bot {number}" not in taken)


class Entry(Struct, frozen=True):
    person: Person
    partner: str | None = None


class Arrival(Struct, frozen=True):
    """Someone who has been given a place, and is yet to be seated in it."""

    person: Person
    from_deal: int


class Outcome(Struct, frozen=True):
    """One table's play of one deal. It stays out of the history until every table has played that deal."""

    deal: int
    teams: tuple[int, int]
    game: str
    names: tuple[Name, ...]
    moves: str
    result: Result
    score: HandScore | None
    # The seats that a bot was playing for their people when it ended.
    stand_ins: tuple[int, ...] = field(default=(), name="covered")
    players: tuple[str | None, ...] = ()  # by seat; formats 1 and 2 did not keep them
    credited: tuple[str | None, ...] = ()  # by seat, in a mixer: who played it, even if a bot finished it


Results = list[tuple[Outcome, duplicate.Percents]]  # of one deal


class Earned(Struct, frozen=True):
    total: Fraction = Fraction(0)  # of a person's percentages
    deals: int = 0


class Misses(Struct, frozen=True):
    """How far one person's winning bids were from their team's points."""

    name: str
    contracts: int = 0
    total: int = 0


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
    opened: float | None = None
    latecomers: tuple[Person, ...] = ()  # who have asked for a bot's place
    arrivals: tuple[Arrival, ...] = ()
    displaced: tuple[tuple[str, int], ...] = ()  # who lost a place in which round, having seen its cards
    minutes: int = 0
    began: float = 0  # seconds since 1970
    round_began: float = 0
    round_seconds: tuple[float, ...] = ()  # of each that is over
    mixer: bool = False
    members: tuple[Person, ...] = ()  # everyone whom a mixer has seated
    seatings: tuple[mixer_seating.Seating, ...] = ()  # of its members, round by round
    sitting_out: tuple[str, ...] = ()  # its next round


class Tournament(Plan, frozen=True):
    deals: tuple[Deal, ...] = ()  # of the rounds so far
    outcomes: tuple[tuple[Outcome, ...], ...] = ()  # by deal
    deals_finished: int = 0  # by every table; tables play them in order
    earned: tuple[Fraction, ...] = ()  # by team: the sum of its percentages on those deals
    misses: Mapping[str, Misses] = {}  # on those deals: by player or, where that was not kept, by name
    earned_alone: Mapping[str, Earned] = {}  # in a mixer, by player

    @property
    def form(self) -> Form:
        return form_of(self.options.rules)

    @property
    def plan(self) -> Plan:
        return Plan(*(getattr(self, name) for name in Plan.__struct_fields__))

    @property
    def holders(self) -> list[Person]:
        """The people who have an entry or, once fixed teams have been made, a place."""
        if self.mixer or not self.teams:
            return [entry.person for entry in self.entries]
        return [Person(seat.player, seat.name) for team in self.teams for seat in team if seat.player]

    @property
    def entered_or_asking(self) -> set[str]:
        """The ids of those who must not be forgotten, however long they are away."""
        return {person.id for person in (*self.holders, *self.latecomers)}

    @property
    def pairings(self) -> list[tuple[int, int]]:
        """The teams at each table of this round."""
        if self.mixer:
            return [(number, number + 1) for number in range(0, len(self.teams), 2)]
        return duplicate.pairings(len(self.teams), self.round)

    def tables_playing(self, deal: int) -> int:
        if self.mixer:
            return max(2, len(self.seatings[deal // self.deals_a_round]) // len(SIDES))
        return len(self.teams) // 2

    def is_unseen(self, table_number: int) -> bool:
        """The table of experts that a mixer's only table is compared with."""
        return self.mixer and table_number >= len(self.seatings[-1]) // len(SIDES)

    def with_deals(self, deals: tuple[Deal, ...]) -> "Tournament":
        return replace(self, deals=self.deals + deals, outcomes=self.outcomes + ((),) * len(deals))

    def with_outcome(self, outcome: Outcome) -> "Tournament":
        outcomes = list(self.outcomes)
        outcomes[outcome.deal] += (outcome,)
        tournament = replace(self, outcomes=tuple(outcomes))
        if len(outcomes[outcome.deal]) < self.tables_playing(outcome.deal):
            return tournament
        results = tournament.percents(outcome.deal)
        tournament = replace(tournament, deals_finished=outcome.deal + 1, misses=self._misses_after(results))
        if self.mixer:
            return replace(tournament, earned_alone=self._earned_alone_after(results))
        return replace(tournament, earned=self._earned_after(results))

    def _earned_after(self, results: Results) -> tuple[Fraction, ...]:
        earned = list(self.earned or [Fraction(0)] * len(self.teams))
        for each, percents in results:
            for number, percent in zip(each.teams, percents, strict=True):
                earned[number] += percent
        return tuple(earned)

    def _earned_alone_after(self, results: Results) -> dict[str, Earned]:
        earned = dict(self.earned_alone)
        for each, percents in results:
            for seat, player in enumerate(each.credited):
                if player:
                    so_far = earned.get(player, Earned())
                    earned[player] = Earned(so_far.total + percents[SIDES[seat]], so_far.deals + 1)
        return earned

    def _misses_after(self, results: Results) -> dict[str, Misses]:
        misses = dict(self.misses)
        for each, _percents in results:
            score = each.score
            if score and not (each.names[score.declarer].bot or score.declarer in each.stand_ins):
                name = each.names[score.declarer].name
                player = (each.players[score.declarer] if each.players else self._player_called(name)) or name
                so_far = misses.get(player, Misses(name))
                total = so_far.total + scoring.miss(score, self.form)
                misses[player] = Misses(name, so_far.contracts + 1, total)
        return misses

    def _player_called(self, name: str) -> str | None:
        return next((person.id for person in self.holders if person.name == name), None)

    def hand_of(self, outcome: Outcome) -> RecordedHand:
        assert outcome.score
        cards = self.deals[outcome.deal]
        played = tuple(outcome.moves.split())
        return RecordedHand(1, outcome.deal % self.form.players, outcome.names, cards, played, outcome.score)

    def percents(self, deal: int) -> Results:
        outcomes = self.outcomes[deal]
        leads = [each.score.change[0] - each.score.change[1] for each in outcomes if each.score]
        compared = iter(duplicate.matchpoints(leads))
        return [
            (each, next(compared) if each.score else duplicate.forfeit_percents(1 - each.result.winner))
            for each in outcomes
        ]
