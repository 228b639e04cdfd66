"""What a hand's result is worth to a seat's team: its points, or in a game its chance of winning."""

import numpy as np

from pinochle_protocol.cards import team
from pinochle_server.bots.expert.playouts import Array
from pinochle_server.bots.expert.sampling import logistic
from pinochle_server.rules.game import Sight

POINTS_A_HAND, SWING_A_HAND = 230, 150
WIN = 1000  # in points, so that near an even score both measures agree


def value(sight: Sight, declarer: int, bidders: Array, defenders: Array) -> Array:
    """From the change to each team's score."""
    declaring = team(declarer) == team(sight.seat)
    ours, theirs = (bidders, defenders) if declaring else (defenders, bidders)
    lead: Array = ours - theirs
    if sight.scores is None:
        return lead
    target = sight.board.rules.target
    ours, theirs = ours + sight.scores[team(sight.seat)], theirs + sight.scores[1 - team(sight.seat)]
    hands_left = np.maximum(target - np.maximum(ours, theirs), 0) / POINTS_A_HAND + 0.5
    chance = logistic((ours - theirs) / (SWING_A_HAND * np.sqrt(hands_left)))
    chance = np.where(theirs >= target, (ours >= target) & declaring, np.where(ours >= target, 1, chance))
    worth: Array = WIN * chance + 0.1 * lead  # points still count once the game is as good as decided
    return worth
