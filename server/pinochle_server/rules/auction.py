"""The auction: who speaks, what they may say, and when it ends."""

from msgspec.structs import replace

from pinochle_protocol.cards import left_of
from pinochle_protocol.errors import Refusal
from pinochle_server.rules.board import Board

STEP = 10
MAX_BID = 3000


def high_bid(board: Board) -> tuple[int, int] | None:
    """The seat that leads the auction, and its bid."""
    return next(((seat, bid) for seat, bid in reversed(board.bids) if bid is not None), None)


def lowest_bid(board: Board) -> int | None:
    high = high_bid(board)
    if high is None:
        return STEP
    return high[1] + STEP if high[1] < MAX_BID else None


def can_pass(board: Board) -> bool:
    return bool(board.bids)


def _check_bid(board: Board, amount: int) -> None:
    if amount > MAX_BID:
        raise Refusal("illegal", "The highest bid is {most}.", most=MAX_BID)
    if amount % STEP:
        raise Refusal("illegal", "A bid must be a multiple of 10.")
    high = high_bid(board)
    if high and amount <= high[1]:
        raise Refusal("illegal", "A bid must be higher than {high}.", high=high[1])
    if amount < STEP:
        raise Refusal("illegal", "The lowest bid is {least}.", least=STEP)


def call(board: Board, seat: int, amount: int | None) -> Board:
    """Bid, or pass with None."""
    if amount is not None:
        _check_bid(board, amount)
    elif not can_pass(board):
        raise Refusal("illegal", "The dealer must open the bidding.")
    board = replace(board, bids=(*board.bids, (seat, amount)), to_act=left_of(seat))
    high = high_bid(board)
    if high and board.to_act == high[0]:
        return replace(board, stage="trump", declarer=high[0], contract=high[1])
    return board
