"""A forecast of a team's points, and the review of a hand's bids."""

from msgspec import Struct

from pinochle_protocol.cards import Suit

BIN = 10


class Forecast(Struct, frozen=True):
    meld: int  # the player's own
    low: int
    median: int
    high: int
    start: int
    histogram: tuple[int, ...]  # how many trial deals made start to start + 9, and so on upwards

    def chance(self, bid: int) -> float:
        return sum(self.histogram[max(0, -((self.start - bid) // BIN)) :]) / sum(self.histogram)


class ReviewedBid(Struct, frozen=True):
    seat: int
    amount: int
    suit: Suit
    forecast: Forecast
