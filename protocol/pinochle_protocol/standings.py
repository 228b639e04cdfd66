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


class DealResult(Struct, frozen=True):
    """One table's play of a deal. The pairs are by team, as everywhere."""

    teams: tuple[Pair, Pair]
    percent: tuple[float, float]
    score: HandScore | None  # None if it was forfeited
    forfeited: int | None  # by this team
    game: str  # for a replay
