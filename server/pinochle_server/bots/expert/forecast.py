"""The points that a seat's team would make if it declared, from sampled deals played out."""

from collections.abc import Sequence

import numpy as np

from pinochle_protocol.cards import SUITS, Suit, team
from pinochle_protocol.forecast import BIN, Forecast
from pinochle_server.bots.expert import appraisal, sampling
from pinochle_server.bots.expert.contracts import set_up
from pinochle_server.rules.game import Sight
from pinochle_server.rules.tricks import COUNTERS

DEALS = 500
SLIP = COUNTERS["simple"]["A"]
SLIPS_IN_TEN = 4  # deals docked one counter, as most players make less of declaring than the network does


def forecast(sight: Sight, suits: Sequence[Suit] = SUITS) -> dict[Suit, Forecast]:
    deals, rules = sampling.sample(sight, DEALS, sampling.generator(sight)), sight.board.rules
    own = appraisal.melds(appraisal.counts_of(sight.cards)[None], rules)[0]
    forecasts = {}
    for suit in suits:
        hands, melds = set_up(deals, sight.seat, SUITS.index(suit), rules)
        hands.play_on()
        points = hands.points(melds)[:, team(sight.seat)]
        slipped = (np.arange(DEALS) % 10 < SLIPS_IN_TEN) & (hands.taken[:, team(sight.seat)] >= SLIP)
        points = points - SLIP * slipped
        low, median, high = map(int, np.percentile(points, (10, 50, 90), method="nearest"))
        start = int(points.min()) // BIN * BIN
        histogram = tuple(np.bincount((points - start) // BIN).tolist())
        forecasts[suit] = Forecast(int(own[SUITS.index(suit)]), low, median, high, start, histogram)
    return forecasts
