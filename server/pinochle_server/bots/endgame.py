"""How the ways in which a game can end sway a bot that counts."""

from pinochle_server.rules import auction
from pinochle_server.rules.game import Sight

SWAY = 40  # points of caution
SAFE_LEAD = 150  # going into the last hand


def extra_caution(sight: Sight, bid: int) -> int:
    """More where only a failed bid can lose the game, and less where passing would lose it."""
    if sight.scores is None:
        return 0
    board = sight.board
    rules = board.rules
    side = board.form.sides[sight.seat]
    own = sight.scores[side]
    lead = own - max(sight.scores[:side] + sight.scores[side + 1 :])
    if rules.bid_to_win and (high := auction.high_bid(board)):
        theirs = board.form.sides[high[0]]
        if theirs != side and sight.scores[theirs] + high[1] >= rules.target:
            return -SWAY
    if sight.hands_left == 1 and lead < 0:
        return -SWAY
    sinks = rules.lose_at and not rules.set_to_others and own - bid <= -rules.lose_at
    return SWAY if sinks or (sight.hands_left == 1 and lead >= SAFE_LEAD) else 0
