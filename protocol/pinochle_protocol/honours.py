"""Ratings, and the honours of a night. Neither holds a card."""

from typing import Literal

from msgspec import Struct

from pinochle_protocol.fields import FormName
from pinochle_protocol.house import DEFAULT, Rules


class Rated(Struct, frozen=True):
    name: str
    rating: int
    change: int  # in the newest night
    games: int
    deals: int  # of tournaments
    provisional: bool


class Honour(Struct, frozen=True):
    kind: Literal["tournament", "wins", "predictor", "meld", "bid", "partnership"]
    names: tuple[str, ...]
    value: int = 0  # games won, the mean miss, the points melded or bid, or a pair's percentage
    count: int = 0  # of the games, deals or bids that it rests on
    game: str | None = None  # with `hand`, for a replay
    hand: int = 1
    rules: Rules = DEFAULT
    form: FormName = "single-deck"  # within which points were compared
