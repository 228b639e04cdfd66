"""Bidding by counting, as `easy` and `normal` do."""

from pinochle_protocol.cards import SUITS, partner
from pinochle_server.bots.appraisal import best_suit, expected_points
from pinochle_server.rules import auction
from pinochle_server.rules.game import Sight
from pinochle_server.rules.melds import meld_points
from pinochle_server.rules.moves import PASS, Bid

OPENING_ROOM = 50  # how far below its limit a bot opens
CAUSE_TO_RAISE_PARTNER = 130


def certain_points(sight: Sight) -> int:
    """The most that this seat's own melds guarantee."""
    return max(meld_points(sight.cards, suit, sight.board.rules) for suit in SUITS)


def counted_bid(sight: Sight, caution: int) -> Bid:
    """Bid up to `caution` points below what the hand should make."""
    board = sight.board
    lowest, high = auction.lowest_bid(board), auction.high_bid(board)
    if lowest is None:
        return PASS
    worth = expected_points(sight, best_suit(sight))
    limit = max(worth - caution, certain_points(sight))
    if high and high[0] == partner(sight.seat) and limit < lowest + CAUSE_TO_RAISE_PARTNER:
        return PASS
    if lowest > limit and auction.can_pass(board):
        return PASS
    opening = max(limit - OPENING_ROOM, certain_points(sight)) // auction.STEP * auction.STEP
    return Bid(min(max(lowest, opening), auction.MAX_BID))
