"""The record of finished games, as the server reports it."""

from msgspec import Struct

from pinochle_protocol.cards import Card
from pinochle_protocol.fields import Level
from pinochle_protocol.view import PARTNERSHIPS, BySide, HandScore, Options, PublicView, Result


class Name(Struct, frozen=True):
    name: str
    bot: Level | None = None


class Summary(Struct, frozen=True):
    """It is stored as JSON, so these names are a file format too."""

    game: str
    ended: float
    name: str
    options: Options
    seats: tuple[Name, ...]
    scores: BySide
    hands: int
    result: Result | None  # None if it was abandoned
    tournament: bool = False  # then it is one deal, and counts as no win
    sides: tuple[int, ...] = PARTNERSHIPS
    practice: bool = False  # then it counts in no record


class VoidDeal(Struct, frozen=True):
    """One that everyone passed, or a misdeal."""

    dealer: int
    deal: tuple[tuple[Card, ...], ...]
    moves: tuple[str, ...]


class RecordedHand(Struct, frozen=True):
    number: int
    dealer: int
    seats: tuple[Name, ...]
    deal: tuple[tuple[Card, ...], ...]  # each seat's cards, and then any kitty
    moves: tuple[str, ...]
    score: HandScore
    void_deals: tuple[VoidDeal, ...] = ()  # the last few that came before it


class Tally(Struct, frozen=True):
    name: str
    bot: bool
    games: int
    wins: int
    contracts: int
    made: int
    miss: int  # between each contract and its points, in all
    shuffled: int  # hands, leaving out preset deals
    dealt: dict[str, int]  # aces in those hands as "ace", and how many of the hands held each meld
    tournaments: int = 0  # finished ones
    tournament_wins: int = 0


class Position(Struct, frozen=True):
    """One step of a replay."""

    view: PublicView
    held: tuple[tuple[Card, ...], ...]
    step: int
    steps: int
    hands: int
    aside: tuple[Card, ...] = ()  # the kitty until it is taken, and then what is buried
