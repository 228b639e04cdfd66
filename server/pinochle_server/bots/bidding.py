"""Bidding by counting, as `easy` and `normal` do."""

from pinochle_server.bots import meld_bidding
from pinochle_server.bots.appraisal import best_suit, certain_points, expected_points, hopeless_below
from pinochle_server.bots.endgame import extra_caution
from pinochle_server.rules import auction, meld_bids
from pinochle_server.rules.game import Sight
from pinochle_server.rules.melds import nameable_suits
from pinochle_server.rules.moves import PASS, Bid
from pinochle_server.rules.tricks import points_in_play

# A count is less sure with more at stake, or with cards to come.
USUAL_POINTS = 250
CAUTION_A_PASSED_CARD = 6
OPENING_ROOM = 50  # how far below its limit a bot opens
ONE_CALL_ROOM = 10  # likewise, where it will have no second call
CAUSE_TO_RAISE_PARTNER = 130
CAUSE_TO_DECLARE = 100  # beyond the lowest bid, to ask for the contract rather than show melds


def _limit(sight: Sight, caution: int, certain: int, must_risk: bool) -> int:
    worth = expected_points(sight, best_suit(sight))
    rules = sight.board.rules
    if (worth < hopeless_below(rules) and not must_risk) or not nameable_suits(sight.cards, rules):
        return 0
    worth += meld_bidding.partners_extra_meld(sight.board, sight.seat)
    return max(worth - caution, certain)


def counted_bid(sight: Sight, caution: int) -> Bid:
    """Bid up to `caution` points below what the hand should make."""
    board = sight.board
    lowest = auction.lowest_bid(board)
    high = auction.high_bid(board)
    if lowest is None:
        return PASS
    rules = board.rules
    certain = certain_points(sight)
    caution = caution * points_in_play(rules) // USUAL_POINTS + CAUTION_A_PASSED_CARD * rules.pass_cards
    sway = extra_caution(sight, lowest)
    limit = _limit(sight, caution + sway, certain, must_risk=sway < 0)
    over_partner = high is not None and board.form.allied(high[0], sight.seat)
    if (telling := meld_bidding.telling_bid(sight)) and (over_partner or limit < lowest + CAUSE_TO_DECLARE):
        return Bid(telling.amount)
    needed = lowest + CAUSE_TO_RAISE_PARTNER if over_partner else lowest
    if meld_bidding.asks_to_be_overbid(sight):
        needed = lowest - caution
    if limit < needed and certain < lowest and auction.can_pass(board):
        return PASS
    is_stuck = rules.stuck_bid and not auction.can_pass(board)
    if is_stuck or (rules.one_bid_each and len(board.bids) == board.form.players - 1):
        return Bid(lowest)
    room_wanted = meld_bids.open_to(board, sight.seat)  # for the partner's answer
    unforced = limit + min(sway, 0)  # a risk is taken to win the auction, never in a jump
    wanted = certain if room_wanted or over_partner else max(unforced - OPENING_ROOM, certain)
    if rules.one_bid_each:
        wanted = max(limit - ONE_CALL_ROOM, certain)
    amount = max(lowest, auction.bid_at_most(rules, wanted))
    return Bid(max(lowest, meld_bidding.not_misleading(sight, amount)))
