"""The convention by which a player's first bid tells a partner of their melds. No rule enforces it."""

from collections.abc import Sequence

from pinochle_protocol.house import Rules
from pinochle_protocol.view import Call, MeldBid
from pinochle_server.rules import auction
from pinochle_server.rules.game_form import form_of
from pinochle_server.rules.public_hand import Board

MELD_A_STEP = 100


def span(rules: Rules) -> range:
    """The bids that may have a meaning."""
    bids = form_of(rules).deck.meld_bids
    return bids if rules.min_bid == bids.start else range(0)


def _meaning(board: Board, earlier: Sequence[Call], seat: int, amount: int) -> MeldBid | None:
    bids = {caller: bid for caller, bid in earlier if bid}
    if amount not in span(board.rules) or seat in bids:
        return None
    steps = (amount - max(bids.values(), default=board.rules.min_bid)) // auction.STEP
    if steps > 1:
        return MeldBid(amount, "meld", steps * MELD_A_STEP)
    return MeldBid(amount, "aces" if steps == 1 and not bids else "declare")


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
