"""What a hand is worth, and who has won."""

from pinochle_protocol.view import BySide, HandScore
from pinochle_server.rules.game_form import Form
from pinochle_server.rules.public_hand import Board


def side_melds(board: Board) -> BySide:
    if board.melds is None:
        return board.form.no_points
    return board.form.by_side([sum(meld.points for meld in melds) for melds in board.melds])


def declarers(board: Board) -> int:
    assert board.declarer is not None
    return board.form.sides[board.declarer]


def score_hand(board: Board) -> HandScore:
    assert board.declarer is not None and board.contract is not None
    meld = side_melds(board)
    rules = board.rules
    if rules.meld_needs_trick and not board.thrown_in:
        takers = {board.form.sides[trick.winner] for trick in board.tricks}
        meld = tuple(points if side in takers else 0 for side, points in enumerate(meld))
    change = [
        points + taken if board.thrown_in or taken >= rules.tricks_to_save else 0
        for points, taken in zip(meld, board.taken, strict=True)
    ]
    if board.thrown_in or change[declarers(board)] < board.contract:
        change[declarers(board)] = -board.contract
    contract = board.declarer, board.contract, board.trump
    return HandScore(*contract, meld, board.taken, tuple(change), board.thrown_in, board.lacked)


def winner(scores: BySide, board: Board) -> int | None:
    """After this hand. If the highest are level, and are not the declarers, play goes on."""
    if scores[declarers(board)] >= board.rules.target:
        return declarers(board)
    return leader(scores) if max(scores) >= board.rules.target else None


def leader(scores: BySide) -> int | None:
    return scores.index(max(scores)) if scores.count(max(scores)) == 1 else None


def winner_of_lone_deal(scores: BySide, board: Board) -> int:
    """The side that gained most. The declarers win a tie."""
    return declarers(board) if scores[declarers(board)] == max(scores) else scores.index(max(scores))


def declarers_points(score: HandScore, form: Form) -> int:
    side = form.sides[score.declarer]
    return score.meld[side] + score.tricks[side]


def miss(score: HandScore, form: Form) -> int:
    """How far the declarers' points were from their bid, either way."""
    return abs(declarers_points(score, form) - score.contract)
