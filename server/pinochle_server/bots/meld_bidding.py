"""Giving and reading meld bids, alike at every level."""

from typing import Any

from pinochle_protocol.house import Rules
from pinochle_protocol.view import MeldBid
from pinochle_server.bots.appraisal import meld_under_any_trump, typical_meld
from pinochle_server.rules import auction, meld_bids
from pinochle_server.rules.game import Sight
from pinochle_server.rules.melds import SETS
from pinochle_server.rules.public_hand import Board


def _true_amount(sight: Sight) -> int:
    rules = sight.board.rules
    _, high = auction.high_bid(sight.board) or (None, 0)
    aces_around = all(ace in sight.cards for ace in SETS["aces"])
    amount: int = meld_bids.bid_to_show(rules, high, meld_under_any_trump(sight.cards, rules), aces_around)
    return amount


def _telling(sight: Sight) -> list[MeldBid]:
    return [bid for bid in meld_bids.open_to(sight.board, sight.seat) if bid.shows != "declare"]


def not_misleading(sight: Sight, amount: int) -> int:
    """That bid, or else the highest below it that tells a partner nothing false."""
    false = {bid.amount for bid in _telling(sight) if bid.amount != _true_amount(sight)}
    while amount in false:
        amount = auction.bid_at_most(sight.board.rules, amount - auction.STEP)
    return amount


def telling_bid(sight: Sight) -> MeldBid | None:
    """The bid that shows this hand's melds, if there is one and it can help."""
    board = sight.board
    true = next((bid for bid in _telling(sight) if bid.amount == _true_amount(sight)), None)
    out = {seat for seat, amount in dict(board.bids).items() if amount is None or board.rules.one_bid_each}
    still_in = (seat not in out for seat in board.form.others(sight.seat))
    return true if true and meld_bids.can_help(*still_in) else None


def beyond_usual(rules: Rules, shown: Any) -> Any:
    """How much more than usual a hand melds, going by its meld bid. Of a number, or of an array."""
    return shown + 2 * meld_bids.ROUNDED_UP - typical_meld(rules)


def partners_extra_meld(board: Board, seat: int) -> int:
    said = meld_bids.made(board)
    shown = (said[partner] for partner in board.form.partners(seat) if partner in said)
    return sum(beyond_usual(board.rules, bid.meld) for bid in shown if bid.shows == "meld")


def asks_to_be_overbid(sight: Sight) -> bool:
    """Whether the high bid is a partner's that only showed melds."""
    seat, amount = auction.high_bid(sight.board) or (sight.seat, 0)
    said = meld_bids.made(sight.board).get(seat) if seat in sight.board.form.partners(sight.seat) else None
    return said is not None and said.amount == amount and said.shows != "declare"
