"""Melds and a hand's rough worth, for many hands at once. Counts have the deck's faces as their last axis."""

from collections.abc import Iterable

import numpy as np

from pinochle_protocol.cards import FACES, Card
from pinochle_protocol.house import Rules
from pinochle_server.bots import appraisal
from pinochle_server.bots.expert.playouts import Array
from pinochle_server.rules.melds import SETS


def counts_of(cards: Iterable[Card]) -> Array:
    return np.bincount([FACES.index(card) for card in cards], minlength=24).astype(np.int8)


def _by_rank(counts: Array) -> Array:
    """With the rank first and the suit last, so that each rank's counts lie together."""
    return np.ascontiguousarray(np.moveaxis(counts.reshape(*counts.shape[:-1], 4, 6), -1, 0), np.int16)


def melds(counts: Array, rules: Rules) -> Array:
    """The points, with each trump in place of the faces."""
    ace, ten, king, queen, jack, nine = _by_rank(counts)
    couples = np.minimum(king, queen)
    runs = np.minimum(np.minimum(ace, ten), np.minimum(couples, jack))
    common = 20 * (couples[..., 0] + couples[..., 1] + couples[..., 2] + couples[..., 3])
    for _name, cards, single, double in SETS:
        common += np.array([0, single, double], np.int16)[
            np.minimum.reduce([counts[..., FACES.index(card)] for card in cards])
        ]
    royal = 20 * couples - (0 if rules.marriage_in_run else 40) * runs
    points: Array = common[..., None] + royal + np.array([0, 150, 1500], np.int16)[runs] + 10 * nine
    return points


def worth(counts: Array, meld: Array, rules: Rules) -> Array:
    """`appraisal.expected_points` under each trump, given the melds under each."""
    ranks = _by_rank(counts)
    aces, tens = (sum(ranks[rank][..., suit, None] for suit in range(4)) for rank in (0, 1))
    tricks = appraisal.trick_points(sum(ranks), aces, tens, ranks[0] + ranks[1])
    points: Array = meld + appraisal.from_partner(rules) + np.minimum(tricks, appraisal.MOST_TRICK_POINTS)
    return points
