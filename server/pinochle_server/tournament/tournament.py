"""A duplicate tournament as a value."""

from collections.abc import Mapping
from fractions import Fraction

from msgspec import Struct, field
from msgspec.structs import replace

from pinochle_protocol.fields import Level
from pinochle_protocol.record import Name, RecordedHand
from pinochle_protocol.standings import Stage
from pinochle_protocol.view import PARTNERSHIPS, HandScore, Options, Result
from pinochle_server.rules import duplicate, scoring
from pinochle_server.rules.deal import Deal
from pinochle_server.rules.game_form import Form, form_of
from pinochle_server.storage.players import Person
from pinochle_server.table.table import Seat

Team = tuple[Seat, Seat]
SIDES = PARTNERSHIPS  # of every table: a tournament is between teams of two
SEATING = [(side, SIDES[:seat].count(side)) for seat, side in enumerate(SIDES)]  # and which of its members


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


class Tournament(Plan, frozen=True):
    deals: tuple[Deal, ...] = ()  # of the rounds so far
    outcomes: tuple[tuple[Outcome, ...], ...] = ()  # by deal
    deals_finished: int = 0  # by every table; tables play them in order
    earned: tuple[Fraction, ...] = ()  # by team: the sum of its percentages on those deals
    misses: Mapping[str, Misses] = {}  # on those deals: by player or, where that was not kept, by name

    @property
    def form(self) -> Form:
        return form_of(self.options.rules)

    @property
    def plan(self) -> Plan:
        return Plan(*(getattr(self, name) for name in Plan.__struct_fields__))

    @property
    def holders(self) -> list[Person]:
        """The people who have an entry or, once it has begun, a place."""
        if not self.teams:
            return [entry.person for entry in self.entries]
        return [Person(seat.player, seat.name) for team in self.teams for seat in team if seat.player]

    def with_deals(self, deals: tuple[Deal, ...]) -> "Tournament":
        return replace(self, deals=self.deals + deals, outcomes=self.outcomes + ((),) * len(deals))

    def with_outcome(self, outcome: Outcome) -> "Tournament":
        outcomes = list(self.outcomes)
        outcomes[outcome.deal] += (outcome,)
        tournament = replace(self, outcomes=tuple(outcomes))
        if len(outcomes[outcome.deal]) < len(self.teams) // 2:
            return tournament
        earned = list(self.earned or [Fraction(0)] * len(self.teams))
        misses = dict(self.misses)
        for each, percents in tournament.percents(outcome.deal):
            score = each.score
            if score and not (each.names[score.declarer].bot or score.declarer in each.stand_ins):
                name = each.names[score.declarer].name
                player = (each.players[score.declarer] if each.players else self._player_called(name)) or name
                so_far = misses.get(player, Misses(name))
                total = so_far.total + scoring.miss(score, self.form)
                misses[player] = Misses(name, so_far.contracts + 1, total)
            for number, percent in zip(each.teams, percents, strict=True):
                earned[number] += percent
        return replace(tournament, deals_finished=outcome.deal + 1, earned=tuple(earned), misses=misses)

    def _player_called(self, name: str) -> str | None:
        return next((person.id for person in self.holders if person.name == name), None)

    def hand_of(self, outcome: Outcome) -> RecordedHand:
        assert outcome.score
        cards = self.deals[outcome.deal]
        played = tuple(outcome.moves.split())
        return RecordedHand(1, outcome.deal % self.form.players, outcome.names, cards, played, outcome.score)

    def percents(self, deal: int) -> list[tuple[Outcome, duplicate.Percents]]:
        outcomes = self.outcomes[deal]
        leads = [each.score.change[0] - each.score.change[1] for each in outcomes if each.score]
        compared = iter(duplicate.matchpoints(leads))
        return [
            (each, next(compared) if each.score else duplicate.forfeit_percents(1 - each.result.winner))
            for each in outcomes
        ]
