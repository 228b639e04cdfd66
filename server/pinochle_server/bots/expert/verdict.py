"""Whether a card cost points, by what its player knew: the expert's choice, tried against it afresh."""

from statistics import fmean, stdev

import numpy as np
from msgspec.structs import replace

from pinochle_protocol.cards import Card
from pinochle_server.bots.advice import BetterCard
from pinochle_server.bots.expert import card_play, sampling
from pinochle_server.rules.game import Sight
from pinochle_server.rules.moves import Play

LEAST_COST = 10  # points of the side's lead
BATCHES = 6  # a batch may repeat a few likely deals, so only the spread between batches shows the error
DEALS = 200  # in a batch
DOUBT = 2.5  # standard errors by which the gain must clear half the least cost


def _gain(sight: Sight, better: Card, played: Card, rng: np.random.Generator) -> float:
    """In points, over one batch."""
    deals = sampling.sample_in_play(sight, DEALS, rng)
    alone = replace(sight, scores=None)  # or a card's worth is its chance of winning the game
    trial = card_play.trial_of(alone, deals, [better, played])
    worths = trial(np.repeat([0, 1], DEALS), np.tile(np.arange(DEALS), 2))
    return float(worths[:DEALS].mean() - worths[DEALS:].mean())


def better_card(sight: Sight, played: Card) -> BetterCard | None:
    move = card_play.choose_card(sight, 1).move
    if not isinstance(move, Play) or move.card == played:
        return None
    gains = []
    # Not the samples that picked the card: those flatter it.
    for rng in sampling.generator(sight).spawn(BATCHES):
        gains.append(_gain(sight, move.card, played, rng))
        if fmean(gains) < LEAST_COST / 2:
            return None
    gain = fmean(gains)
    surely = gain - DOUBT * stdev(gains) / BATCHES**0.5
    if gain < LEAST_COST or surely < LEAST_COST / 2:
        return None
    return BetterCard(move.card, round(gain))
