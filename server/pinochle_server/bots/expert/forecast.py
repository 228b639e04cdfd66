"""The points that a seat's side would make if it declared, from sampled deals played out."""

from collections.abc import Sequence

import numpy as np

from pinochle_protocol.cards import SUITS, Suit
from pinochle_protocol.forecast import BIN, Forecast
from pinochle_server.bots.expert import sampling
from pinochle_server.bots.expert.contracts import set_up
from pinochle_server.bots.expert.playouts import Array
from pinochle_server.rules.game import Sight
from pinochle_server.rules.melds import meld_points, nameable_suits
from pinochle_server.rules.tricks import COUNTERS, points_in_play

CARDS = 20_000  # played out for each suit, in however many deals that makes
SLIP = COUNTERS["simple"]["A"]
# Counters that most declarers take fewer than the network, as measured with `normal` in every seat. One
# alone takes more, since most defenders do not combine against it as the network's do.
SLIPS_A_TRICK = 0.033
SLIPS_A_TRICK_ALONE = -0.02
SLIPS_A_PASSED_CARD = 0.2


def _points(sight: Sight, deals: Array, suit: Suit) -> Array:
    """Nothing, in a deal in which the side would score nothing whatever it had bid."""
    rules = sight.board.rules
    form = sight.board.form
    hands, melds = set_up(deals, sight.seat, SUITS.index(suit), rules)
    hands.play_on()
    meld, taken, tricks = (each[:, form.sides[sight.seat]] for each in (melds, hands.taken, hands.tricks))
    a_trick = SLIPS_A_TRICK if form.partners(sight.seat) else SLIPS_A_TRICK_ALONE
    a_deal = a_trick * form.hand_size + SLIPS_A_PASSED_CARD * rules.pass_cards
    slips = np.diff(np.floor(np.arange(len(deals) + 1) * a_deal)).astype(int)
    taken = np.clip(taken - SLIP * slips, 0, points_in_play(rules))
    may_play = bool(form.kitty or nameable_suits(sight.cards, rules)) & (meld >= rules.meld_to_save)
    points: Array = meld * (tricks > 0 if rules.meld_needs_trick else 1) + taken
    return np.where(may_play & (taken >= rules.tricks_to_save), points, 0)


def forecast(sight: Sight, suits: Sequence[Suit] = SUITS) -> dict[Suit, Forecast]:
    deals = sampling.sample(sight, CARDS // len(sight.board.form.deck.cards), sampling.generator(sight))
    forecasts = {}
    for suit in suits:
        points = _points(sight, deals, suit)
        own = meld_points(sight.cards, suit, sight.board.rules)
        low, median, high = map(int, np.percentile(points, (10, 50, 90), method="nearest"))
        start = int(points.min()) // BIN * BIN
        histogram = tuple(np.bincount((points - start) // BIN).tolist())
        forecasts[suit] = Forecast(own, low, median, high, start, histogram)
    return forecasts
