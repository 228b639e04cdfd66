"""A tournament as everyone may see it. Only deals that every table has finished count here."""

from typing import Literal

from msgspec import Struct

from pinochle_protocol.view import HandScore, Options

Stage = Literal["sign_up", "playing", "finished"]
Pair = tuple[str, str]


class Entrant(Struct, frozen=True):
    name: str
    partner: str | None  # two who name each other are a team


class Standing(Struct, frozen=True):
    place: int
    team: Pair
    percent: float


class PlayerStanding(Struct, frozen=True):
    """In a mixer."""

    place: int
    name: str
    percent: float
    deals: int


class RoundTable(Struct, frozen=True):
    """One of this round's tables."""

    number: int
    seats: tuple[str, ...]
    played: int  # of this round's deals


class Predictor(Struct, frozen=True):
    name: str
    contracts: int
    miss: float  # the mean distance between their winning bids and their team's points


class Standings(Struct, frozen=True):
    stage: Stage
    paused: bool
    round: int
    rounds: int
    deals: int  # in a round
    deals_finished: int
    options: Options
    entrants: tuple[Entrant, ...]
    teams: tuple[Standing, ...]
    id: str = ""
    opened: float | None = None  # seconds since 1970
    tables: tuple[RoundTable, ...] = ()
    predictors: tuple[Predictor, ...] = ()  # the best few people, best first
    bots: tuple[str, ...] = ()  # the places that no person has
    latecomers: tuple[str, ...] = ()  # who have asked for one of those
    away: tuple[str, ...] = ()  # of those who have an entry or a place
    in_other_games: tuple[str, ...] = ()  # likewise
    called: tuple[str, ...] = ()  # whom a table is waiting for
    minutes: int = 0  # if it goes by time; `rounds` is then only a limit, until the last has begun
    seconds_left: int | None = None
    mixer: bool = False
    players: tuple[PlayerStanding, ...] = ()  # in a mixer, in place of the teams
    sitting_out: tuple[str, ...] = ()  # a mixer's next round

    @property
    def takes_entries(self) -> bool:
        return self.stage == "sign_up" or (self.mixer and self.stage == "playing")


class OwnEntry(Struct, frozen=True):
    """The reader's part in a tournament."""

    entrant: Entrant | None = None
    partner: str | None = None  # once each has picked the other
    inviters: tuple[str, ...] = ()  # who have asked for the reader, and have had no answer
    team: Pair | None = None  # once it has begun; in a mixer, this round's
    latecomer: bool = False  # they have asked for a bot's place
    sitting_out: bool = False


class DealResult(Struct, frozen=True):
    """One table's play of a deal. The pairs are by team, as everywhere."""

    teams: tuple[Pair, Pair]
    percent: tuple[float, float]
    score: HandScore | None  # None if it was forfeited
    forfeited: int | None  # by this team
    game: str  # for a replay
