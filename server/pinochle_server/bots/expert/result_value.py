"""What a hand's result is worth to a seat's side: its points, or in a game its chance of winning."""

import numpy as np

from pinochle_server.bots.appraisal import typical_meld
from pinochle_server.bots.expert.playouts import Array
from pinochle_server.rules.game import Sight
from pinochle_server.rules.tricks import points_in_play

SWING = 0.65  # how far a hand moves the lead, as a share of what a side makes in it
WIN = 6.5  # in swings, so that near an even score both measures agree


def value(sight: Sight, declarer: int, changes: Array) -> Array:
    """From the changes to the scores, with the sides as the last axis."""
    form = sight.board.form
    rules = sight.board.rules
    own = form.sides[sight.seat]
    declarers = form.sides[declarer]
    lead: Array = changes @ np.where(np.arange(form.side_count) == own, 1, -1 / (form.side_count - 1))
    if sight.scores is None:
        return lead
    a_hand = (points_in_play(rules) + (form.players + 1) * typical_meld(rules)) / form.side_count
    totals = np.moveaxis(changes + sight.scores, -1, 0)
    best = np.maximum.reduce([*totals])
    hands_left = np.maximum(rules.target - best, 0) / a_hand + 0.5
    odds = np.exp((totals - best) / (SWING * a_hand * np.sqrt(hands_left)))
    out = np.where(totals[declarers] >= rules.target, own == declarers, totals[own] == best)
    chance = np.where(best >= rules.target, out, odds[own] / sum(odds))
    worth: Array = WIN * SWING * a_hand * chance + 0.1 * lead  # points count even once the game is decided
    return worth
