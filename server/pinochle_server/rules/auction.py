"""The auction: who speaks, what they may say, and when it ends."""

from msgspec.structs import replace

from pinochle_protocol.cards import left_of
from pinochle_protocol.errors import Refusal
from pinochle_protocol.house import Rules
from pinochle_server.rules.board import Board

STEP = 10
MAX_BID = 3000


def high_bid(board: Board) -> tuple[int, int] | None:
    """The seat that leads the auction, and its bid."""
    return next(((seat, bid) for seat, bid in reversed(board.bids) if bid is not None), None)


def first_to_speak(dealer: int, rules: Rules) -> int:
    return left_of(dealer) if rules.dealer_last else dealer


def lowest_bid(board: Board) -> int | None:
    high = high_bid(board)
    if high is None:
        return board.rules.min_bid
    return high[1] + STEP if high[1] < MAX_BID else None


def can_pass(board: Board) -> bool:
    """Whether it speaks first or last, the dealer must bid if nobody has."""
    return board.to_act != board.dealer or high_bid(board) is not None


def _check_bid(board: Board, amount: int) -> None:
    if amount > MAX_BID:
        raise Refusal("illegal", "The highest bid is {most}.", most=MAX_BID)
    if amount % STEP:
        raise Refusal("illegal", "A bid must be a multiple of 10.")
    high = high_bid(board)
    if high and amount <= high[1]:
        raise Refusal("illegal", "A bid must be higher than {high}.", high=high[1])
    if amount < board.rules.min_bid:
        raise Refusal("illegal", "The lowest bid is {least}.", least=board.rules.min_bid)


def call(board: Board, seat: int, amount: int | None) -> Board:
    """Bid, or pass with None."""
    if amount is not None:
        _check_bid(board, amount)
    elif not can_pass(board):
        raise Refusal("illegal", "The dealer must open the bidding.")
    bids, speaker = (*board.bids, (seat, amount)), left_of(seat)
    while board.rules.pass_is_final and (speaker, None) in bids:
        speaker = left_of(speaker)
    board = replace(board, bids=bids, to_act=speaker)
    high = high_bid(board)
    if high and speaker == high[0]:
        return replace(board, stage="trump", declarer=high[0], contract=high[1])
    return board
