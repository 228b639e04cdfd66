"""Melds and a hand's rough worth, for many hands at once. Counts have the deck's faces as their last axis."""

from collections.abc import Iterable, Sequence
from functools import reduce

import numpy as np

from pinochle_protocol.cards import FACES, SUITS, Card
from pinochle_protocol.house import Rules
from pinochle_server.bots.appraisal import from_others, most_trick_points, trick_points
from pinochle_server.bots.expert.playouts import Array
from pinochle_server.rules.melds import Group, meld_groups

PLACE = {card: place for place, card in enumerate(FACES)}


def counts_of(cards: Iterable[Card]) -> Array:
    return np.bincount([PLACE[card] for card in cards], minlength=len(FACES)).astype(np.int8)


def by_face(counts: Array) -> Array:
    """With the faces first, so that each one's counts lie together."""
    return np.ascontiguousarray(np.moveaxis(counts, -1, 0))


def times_held(faces: Array, group: Group) -> Array:
    times: Array = reduce(np.minimum, [faces[PLACE[card]] for card in group.cards])
    for card, least in group.needs:
        times = times * (faces[PLACE[card]] >= least)
    return times


def _points(faces: Array, groups: Sequence[Group]) -> Array:
    points = np.zeros(faces.shape[1:], np.int32)
    for group in groups:
        points += np.array(group.points, np.int32).take(times_held(faces, group))
    return points


def melds_under(counts: Array, trump: str, rules: Rules) -> Array:
    return _points(by_face(counts), meld_groups(trump, rules))


def melds_under_any_trump(counts: Array, rules: Rules) -> Array:
    return _points(by_face(counts), meld_groups("", rules))


def melds(counts: Array, rules: Rules) -> Array:
    """The points, with each trump in place of the faces."""
    faces = by_face(counts)
    plain = set(meld_groups("", rules))
    shared = _points(faces, [*plain])
    by_trump = []
    for suit in SUITS:
        own = set(meld_groups(suit, rules))
        by_trump.append(shared + _points(faces, [*own - plain]) - _points(faces, [*plain - own]))
    return np.stack(by_trump, axis=-1)


def nameable(counts: Array, rules: Rules) -> Array:
    """With each trump in place of the faces."""
    kings, queens = (counts[..., [PLACE[rank + suit] for suit in SUITS]] for rank in "KQ")
    allowed: Array = (np.minimum(kings, queens) > 0) | (not rules.marriage_for_trump)
    return allowed


def worth(counts: Array, rules: Rules) -> Array:
    """`bots.appraisal.expected_points` under each trump, and nothing for one that may not be named."""
    ranks = by_face(counts.reshape(*counts.shape[:-1], len(SUITS), -1)).astype(np.float32)
    aces, tens = ((ranks[rank] @ np.ones(len(SUITS), np.float32))[..., None] for rank in (0, 1))
    tricks = trick_points(rules, ranks.sum(axis=0), aces, tens, ranks[0] + ranks[1])
    melded = melds(counts, rules).astype(np.float32)
    points = melded + from_others(rules) + np.minimum(tricks, most_trick_points(rules))
    possible: Array = points * nameable(counts, rules)
    return possible
