"""What a hand is worth, and who has won."""

from msgspec.structs import replace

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


def moon_is_on(board: Board) -> bool:
    """It has been shot, and the defenders have no trick yet."""
    return board.moon and all(board.form.sides[trick.winner] == declarers(board) for trick in board.tricks)


def score_hand(board: Board) -> HandScore:
    assert board.declarer is not None and board.contract is not None
    meld = side_melds(board)
    rules = board.rules
    if rules.meld_needs_trick and not board.thrown_in:
        takers = {board.form.sides[trick.winner] for trick in board.tricks}
        meld = tuple(points if side in takers else 0 for side, points in enumerate(meld))
    side = declarers(board)
    made_the_moon = moon_is_on(board)
    tricks = tuple(
        rules.moon if made_the_moon and each == side else taken for each, taken in enumerate(board.taken)
    )
    change = [
        points + counted if board.thrown_in or taken >= rules.tricks_to_save else 0
        for points, counted, taken in zip(meld, tricks, board.taken, strict=True)
    ]
    paid_to_others = False
    if board.moon and not made_the_moon:
        change[side] = -max(rules.moon, board.contract)
    elif board.thrown_in or change[side] < board.contract:
        paid_to_others = rules.set_to_others
        change = [each + board.contract if paid_to_others else each for each in change]
        change[side] = 0 if paid_to_others else -board.contract
    score = HandScore(
        board.declarer, board.contract, board.trump, meld, tricks, tuple(change), board.thrown_in
    )
    return replace(score, lacked=board.lacked, moon=board.moon, paid_to_others=paid_to_others)


def _reached_the_target(scores: BySide, board: Board) -> int | None:
    """If the highest are level, and are not the declarers, play goes on."""
    rules = board.rules
    if scores[declarers(board)] >= rules.target and (not rules.bid_to_win or score_hand(board).is_made):
        return declarers(board)
    return leader(scores) if max(scores) >= rules.target and not rules.bid_to_win else None


def winner(scores: BySide, board: Board) -> int | None:
    """After this hand."""
    if (side := _reached_the_target(scores, board)) is not None:
        return side
    someone_has_lost = bool(board.rules.lose_at) and min(scores) <= -board.rules.lose_at
    return leader(scores) if someone_has_lost else None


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
