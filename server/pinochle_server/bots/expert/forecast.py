"""A seat's chance of making each bid, should that bid win the auction, from sampled deals played out."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from pinochle_protocol.cards import SUITS, Suit
from pinochle_protocol.fields import Level
from pinochle_protocol.forecast import BIN, Forecast
from pinochle_server.bots.expert import forecast_correction, pass_inference, sampling
from pinochle_server.bots.expert.contracts import Estimate, set_up
from pinochle_server.bots.expert.playouts import Array
from pinochle_server.rules import auction
from pinochle_server.rules.game import Sight
from pinochle_server.rules.melds import meld_points, nameable_suits
from pinochle_server.rules.tricks import points_in_play

CARDS = 20_000  # played out for each suit, in however many deals that makes
# The auction is tried at these bids, in trick points in play above the lowest. The rest are interpolated.
RAISES = np.array([0, 0.1, 0.25, 0.5, 1])
PARTS = 1000  # that a histogram adds up to


def sampled(sight: Sight) -> Array:
    return sampling.sample(sight, CARDS // len(sight.board.form.deck.cards), sampling.generator(sight))


def played(sight: Sight, deals: Array, suit: Suit) -> Estimate:
    """By the network in every seat."""
    rules = sight.board.rules
    form = sight.board.form
    hands, melds = set_up(deals, sight.seat, SUITS.index(suit), rules)
    hands.play_on()
    has_trump = bool(form.kitty or nameable_suits(sight.cards, rules))
    may_play = has_trump & (melds[:, form.sides[sight.seat]] >= rules.meld_to_save)
    melds = melds * (hands.tricks > 0 if rules.meld_needs_trick else 1)
    return Estimate(sight, sight.seat, melds, hands.taken, 0, thrown_in=~may_play)


def _chances(estimate: Estimate, tried: Array, weights: Array) -> Array:
    """Of making 0, 10 and so on, up to a bid that cannot be made."""
    most = estimate.melds[:, estimate.side].max() + points_in_play(estimate.sight.board.rules)
    bids = np.arange(0, most + 2 * BIN, BIN)
    nearness = np.array([np.interp(bids, tried, each) for each in np.eye(len(tried))])
    chances = (estimate.chance(bids[:, None]) * (nearness.T @ weights)).sum(axis=1)
    chances[0] = 1
    # A histogram cannot give a higher bid a better chance.
    return np.minimum.accumulate(chances)


def _on_the_wire(meld: int, chances: Array) -> Forecast:
    counts = -np.diff(np.rint(chances * PARTS).astype(int))
    low, median, high = (BIN * np.searchsorted(counts.cumsum(), PARTS * np.array([0.1, 0.5, 0.9]))).tolist()
    first, last = np.flatnonzero(counts)[[0, -1]].tolist()
    return Forecast(meld, low, median, high, BIN * first, tuple(counts[first : last + 1].tolist()))


def forecast(
    sight: Sight, suits: Sequence[Suit] = SUITS, levels: Sequence[Level] = ()
) -> dict[Suit, Forecast]:
    """`levels` is by seat, and all `normal` if not given. This seat counts as `normal` whatever it is."""
    board = sight.board
    sight = replace(sight, expert_partner=False)
    levels = ["normal" if seat == sight.seat or not levels else levels[seat] for seat in board.form.seats]
    deals = sampled(sight)
    lowest = auction.lowest_bid(board) or board.form.deck.max_bid
    tried = lowest + np.rint(RAISES * points_in_play(board.rules) / BIN).astype(int) * BIN
    weights = pass_inference.weights(sight, levels, deals, tried)
    forecasts = {}
    for suit in suits:
        real = forecast_correction.at_this_table(played(sight, deals, suit), levels)
        own = meld_points(sight.cards, suit, board.rules)
        forecasts[suit] = _on_the_wire(own, _chances(real, tried, weights))
    return forecasts
