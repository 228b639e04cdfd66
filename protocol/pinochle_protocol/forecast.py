"""A forecast of a team's points, and the review of a hand's bids and cards."""

from collections.abc import Mapping

from msgspec import Struct

from pinochle_protocol.cards import Card, Suit

BIN = 10


class Forecast(Struct, frozen=True):
    meld: int  # the player's own
    low: int
    median: int
    high: int
    start: int
    histogram: tuple[int, ...]  # the weights of start to start + 9, and so on upwards

    def chance(self, bid: int) -> float:
        return sum(self.histogram[max(0, -((self.start - bid) // BIN)) :]) / sum(self.histogram)


def best_suit(forecasts: Mapping[Suit, Forecast], bid: int | None) -> Suit:
    """The one to show beside this bid, and to name in a hint."""
    return max(
        forecasts, key=lambda suit: (round(forecasts[suit].chance(bid or 0), 2), forecasts[suit].median)
    )


class ReviewedBid(Struct, frozen=True):
    seat: int
    amount: int
    suit: Suit
    forecast: Forecast


class CostlyCard(Struct, frozen=True):
    trick: int  # from 1
    step: int  # of the replay, with this card just played
    played: Card
    better: Card
    cost: int  # in points of the side's lead
