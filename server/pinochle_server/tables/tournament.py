"""A duplicate tournament as a value, and what can be read off it. It is stored as JSON."""

import random
from fractions import Fraction
from functools import lru_cache
from statistics import mean

from msgspec import Struct
from msgspec.structs import replace

from pinochle_protocol.cards import team
from pinochle_protocol.errors import Refusal
from pinochle_protocol.record import Name
from pinochle_protocol.requests import Level
from pinochle_protocol.standings import DealResult, Entrant, Pair, Stage, Standing, Standings
from pinochle_protocol.text import name_key
from pinochle_protocol.view import HandScore, Options, Result
from pinochle_server.rules import duplicate
from pinochle_server.rules.deal import Deal, written
from pinochle_server.rules.hand import Hand
from pinochle_server.storage.games import replayed
from pinochle_server.storage.players import Person
from pinochle_server.tables.table import Seat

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


class Tournament(Struct, frozen=True):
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
    deals: tuple[Deal, ...] = ()  # of the rounds so far
    outcomes: tuple[Outcome, ...] = ()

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

    def outcomes_of(self, deal: int) -> list[Outcome]:
        return [each for each in self.outcomes if each.deal == deal]

    def is_finished(self, deal: int) -> bool:
        return 0 < len(self.outcomes_of(deal)) == len(self.teams) // 2

    def require_finished(self, deal: int) -> None:
        if not self.is_finished(deal):
            raise Refusal("not_allowed", "Not every table has finished that deal.")

    def hand_of(self, outcome: Outcome) -> Hand:
        return replayed(
            outcome.deal % 4, written(self.deals[outcome.deal]), outcome.moves, self.options.rules
        ).hand

    def names(self, number: int) -> Pair:
        return self.teams[number][0].name, self.teams[number][1].name

    def percents(self, deal: int) -> list[tuple[Outcome, duplicate.Percents]]:
        outcomes = self.outcomes_of(deal)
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


@lru_cache(1)
def standings(event: Tournament) -> Standings:
    finished = [deal for deal in range(len(event.deals)) if event.is_finished(deal)]
    earned: list[list[Fraction]] = [[] for _ in event.teams]
    for deal in finished:
        for outcome, percents in event.percents(deal):
            for number, percent in zip(outcome.teams, percents, strict=True):
                earned[number].append(percent)
    means = [mean(each) if each else Fraction(0) for each in earned]
    rows = [
        Standing(place, event.names(n), float(means[n])) for n, place in enumerate(duplicate.places(means))
    ]
    return Standings(
        event.stage,
        event.paused,
        event.round + 1,
        event.rounds,
        event.deals_a_round,
        len(finished),
        event.options,
        tuple(Entrant(each.person.name, each.partner) for each in event.entries),
        tuple(sorted(rows, key=lambda row: (row.place, row.team))),
    )
