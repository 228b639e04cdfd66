"""Whether a card cost points, by what its player knew: the expert's choice, tried against it afresh."""

import numpy as np
from msgspec.structs import replace

from pinochle_protocol.cards import Card
from pinochle_server.bots.advice import BetterCard
from pinochle_server.bots.expert import card_play, sampling
from pinochle_server.bots.expert.playouts import Array
from pinochle_server.rules.game import Sight
from pinochle_server.rules.moves import Play

LEAST_COST = 10  # points of the side's lead
BATCHES = 2  # a batch may repeat a few likely deals, so its own error can look smaller than it is
DEALS = 300  # in a batch
DOUBT = 2  # standard errors by which each batch must show half the least cost


def _gains(sight: Sight, better: Card, played: Card, rng: np.random.Generator) -> Array:
    """By sampled deal, in points."""
    deals = sampling.sample_in_play(sight, DEALS, rng)
    alone = replace(sight, scores=None)  # or a card's worth is its chance of winning the game
    trial = card_play.trial_of(alone, deals, [better, played])
    rows = np.arange(DEALS)
    gains: Array = trial(np.full(DEALS, 0), rows) - trial(np.full(DEALS, 1), rows)
    return gains


def better_card(sight: Sight, played: Card) -> BetterCard | None:
    move = card_play.choose_card(sight, 1).move
    if not isinstance(move, Play) or move.card == played:
        return None
    means = []
    # Not the samples that picked the card: those flatter it.
    for rng in sampling.generator(sight).spawn(BATCHES):
        gains = _gains(sight, move.card, played, rng)
        if gains.mean() - DOUBT * gains.std() / np.sqrt(DEALS) < LEAST_COST / 2:
            return None
        means.append(gains.mean())
    gain = round(float(np.mean(means)))
    return BetterCard(move.card, gain) if gain >= LEAST_COST else None
