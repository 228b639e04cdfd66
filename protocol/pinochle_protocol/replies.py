"""What each `ok` adds. A field with a default is one that the first release did not send, or not always."""

from msgspec import Struct

from pinochle_protocol.cards import Suit
from pinochle_protocol.errors import Sentence
from pinochle_protocol.forecast import Forecast, ReviewedBid
from pinochle_protocol.messages import Ok
from pinochle_protocol.moves import AnyMove
from pinochle_protocol.record import Position, RecordedHand, Summary, Tally
from pinochle_protocol.standings import DealResult, Standings
from pinochle_protocol.view import HandScore, Listing, Meld


class Welcome(Ok, frozen=True):
    version: int
    name: str
    token: str
    table: str | None = None
    addresses: tuple[str, ...] = ()  # the hosts at which friends can join, best first


class TableList(Ok, frozen=True):
    tables: tuple[Listing, ...]
    omitted: int = 0
    players: int = 0


class Created(Ok, frozen=True):
    table: str


class Seated(Ok, frozen=True):
    seat: int


class Placed(Ok, frozen=True):
    table: str | None = None
    seat: int | None = None  # None at a table: you watch until the next deal
    offer: Listing | None = None  # in place of both; nothing has changed


class ScoreSheet(Ok, frozen=True):
    hands: tuple[HandScore, ...]


class OwnMelds(Ok, frozen=True):
    suits: dict[Suit, tuple[Meld, ...]]


class Reference(Ok, frozen=True):
    melds: dict[str, tuple[int, ...]]  # by name: its points, then for each multiple that is a meld of its own
    counters: dict[str, dict[str, int]]  # for each value of that house rule, the points by rank
    last_trick: int
    bid_step: int


class Forecasts(Ok, frozen=True):
    suits: dict[Suit, Forecast]


class Hint(Ok, frozen=True):
    move: AnyMove
    reason: Sentence


class Review(Ok, frozen=True):
    bids: tuple[ReviewedBid, ...]
    names: tuple[str, ...]
    score: HandScore
    made: int


class Games(Ok, frozen=True):
    games: tuple[Summary, ...]
    more: bool


class Tallies(Ok, frozen=True):
    players: tuple[Tally, ...]
    more: bool
    odds: dict[str, float]


class Replay(Ok, frozen=True):
    position: Position
    positions: tuple[Position, ...] = ()  # if a `count` was asked for


class Export(Ok, frozen=True):
    summary: Summary
    hands: tuple[RecordedHand, ...]
    more: bool


class Tournament(Ok, frozen=True):
    standings: Standings | None


class DealResults(Ok, frozen=True):
    results: tuple[DealResult, ...]


class Whereabouts(Struct, frozen=True):
    name: str
    address: str | None  # None while they are away
    table: str | None


class Players(Ok, frozen=True):
    players: tuple[Whereabouts, ...]
    omitted: int


class Notified(Ok, frozen=True):
    players: int
