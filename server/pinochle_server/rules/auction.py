"""The auction: who speaks, what they may say, and when it ends."""

from msgspec.structs import replace

from pinochle_protocol.errors import Refusal
from pinochle_protocol.house import Rules
from pinochle_server.rules.game_form import form_of
from pinochle_server.rules.public_hand import Board

STEP = 10
HIGH_STEP = 50  # above `fifties_from`
HIGHEST_STEP = 100  # above `hundreds_from`


def high_bid(board: Board) -> tuple[int, int] | None:
    """The seat that leads the auction, and its bid."""
    return next(((seat, bid) for seat, bid in reversed(board.bids) if bid is not None), None)


def first_to_speak(dealer: int, rules: Rules) -> int:
    return form_of(rules).left_of(dealer) if rules.dealer_last else dealer


def step_at(rules: Rules, amount: int) -> int:
    """What a bid of this size must be a multiple of."""
    if 0 < rules.hundreds_from < amount:
        return HIGHEST_STEP
    return HIGH_STEP if 0 < rules.fifties_from < amount else STEP


def bid_at_most(rules: Rules, points: int) -> int:
    return min(points - points % step_at(rules, points), form_of(rules).deck.max_bid)


def _least_opening(board: Board) -> int:
    is_stuck = board.to_act == board.dealer and high_bid(board) is None
    return (is_stuck and board.rules.stuck_bid) or board.rules.min_bid


def lowest_bid(board: Board) -> int | None:
    high = high_bid(board)
    lowest = max(high[1] + STEP if high else 0, _least_opening(board))
    lowest += -lowest % step_at(board.rules, lowest)
    return lowest if lowest <= board.form.deck.max_bid else None


def can_pass(board: Board) -> bool:
    """Whether it speaks first or last, the dealer must bid if nobody has."""
    return board.rules.all_pass == "redeal" or board.to_act != board.dealer or high_bid(board) is not None


def _check_bid(board: Board, amount: int) -> None:
    if amount > (most := board.form.deck.max_bid):
        raise Refusal("illegal", "The highest bid is {most}.", most=most)
    if amount % STEP:
        raise Refusal("illegal", "A bid must be a multiple of 10.")
    high = high_bid(board)
    if high and amount <= high[1]:
        raise Refusal("illegal", "A bid must be higher than {high}.", high=high[1])
    if amount < _least_opening(board):
        raise Refusal("illegal", "The lowest bid is {least}.", least=lowest_bid(board))
    if amount % (step := step_at(board.rules, amount)):
        above = board.rules.hundreds_from if step == HIGHEST_STEP else board.rules.fifties_from
        raise Refusal("illegal", "Above {high}, a bid must be a multiple of {step}.", high=above, step=step)


def call(board: Board, seat: int, amount: int | None) -> Board:
    """Bid, or pass with None."""
    if amount is not None:
        _check_bid(board, amount)
    elif not can_pass(board):
        raise Refusal("illegal", "The dealer must open the bidding.")
    board = replace(board, bids=(*board.bids, (seat, amount)))
    high = high_bid(board)
    all_have_called = len(board.bids) == board.form.players
    if high is None and all_have_called:
        return replace(board, stage="void", to_act=None)
    speaker = board.form.left_of(seat)
    while board.rules.pass_is_final and (speaker, None) in board.bids:
        speaker = board.form.left_of(speaker)
    if high and (speaker == high[0] or (board.rules.one_bid_each and all_have_called)):
        return replace(board, stage="trump", to_act=high[0], declarer=high[0], contract=high[1])
    return replace(board, to_act=speaker)
