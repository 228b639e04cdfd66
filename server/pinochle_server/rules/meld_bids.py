"""The convention by which a player's first bid tells a partner of their melds. No rule enforces it.

What takes `Any` works on numbers, and on the arrays of the auctions that the expert imagines.
"""

from collections.abc import Sequence
from typing import Any

from pinochle_protocol.house import Rules
from pinochle_protocol.view import Call, MeldBid
from pinochle_server.rules import auction
from pinochle_server.rules.game_form import form_of
from pinochle_server.rules.public_hand import Board

MELD_A_STEP = 100
ROUNDED_UP = 20  # melds this near the next hundred are shown as that


def span(rules: Rules) -> range:
    """The bids that may have a meaning."""
    bids = form_of(rules).deck.meld_bids
    return bids if rules.min_bid == bids.start else range(0)


def _jumps_from(rules: Rules, high: Any) -> Any:
    return high + (high < rules.min_bid) * (rules.min_bid - high)


def meld_shown(rules: Rules, high: Any, amount: Any) -> Any:
    """By a first bid over `high`, which is 0 if nobody has bid. It is 0 if the bid shows none."""
    steps = (amount - _jumps_from(rules, high)) // auction.STEP
    return steps * MELD_A_STEP * (steps > 1) * (amount < span(rules).stop)


def bid_to_show(rules: Rules, high: Any, meld: Any, aces_around: Any) -> Any:
    """The first bid over `high` that tells of such a hand, or 0 if none does."""
    hundreds = (meld + ROUNDED_UP) // MELD_A_STEP
    steps = hundreds * (hundreds > 1) + (hundreds <= 1) * (high == 0) * aces_around
    amount = _jumps_from(rules, high) + steps * auction.STEP
    return amount * (steps > 0) * (amount < span(rules).stop)


def can_help(left: Any, partner: Any, right: Any) -> Any:
    """From whether each is still in. With no opponent to outbid, it would only make the contract dearer."""
    return partner & (left | right)


def _meaning(board: Board, earlier: Sequence[Call], seat: int, amount: int) -> MeldBid | None:
    bids = {caller: bid for caller, bid in earlier if bid}
    if amount not in span(board.rules) or seat in bids:
        return None
    high = max(bids.values(), default=0)
    if meld := meld_shown(board.rules, high, amount):
        return MeldBid(amount, "meld", meld)
    return MeldBid(amount, "aces" if amount == bid_to_show(board.rules, high, 0, True) else "declare")


def made(board: Board) -> dict[int, MeldBid]:
    """By seat."""
    return {
        seat: meaning
        for place, (seat, amount) in enumerate(board.bids if span(board.rules) else ())
        if amount and (meaning := _meaning(board, board.bids[:place], seat, amount))
    }


def open_to(board: Board, seat: int) -> tuple[MeldBid, ...]:
    """The legal bids that would have a meaning, if this seat spoke now."""
    if board.stage != "bidding" or (lowest := auction.lowest_bid(board)) is None:
        return ()
    amounts = range(lowest, span(board.rules).stop, auction.STEP)
    legal = (amount for amount in amounts if amount == auction.bid_at_most(board.rules, amount))
    return tuple(filter(None, (_meaning(board, board.bids, seat, amount) for amount in legal)))
