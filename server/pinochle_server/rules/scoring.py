"""What a hand is worth, and who has won."""

from pinochle_protocol.cards import team
from pinochle_protocol.house import Rules
from pinochle_protocol.view import ByTeam, HandScore
from pinochle_server.rules.board import Board


def team_melds(board: Board) -> ByTeam:
    points = [sum(meld.points for meld in melds) for melds in board.melds or ()]
    return sum(points[0::2]), sum(points[1::2])


def score_hand(board: Board) -> HandScore:
    assert board.declarer is not None and board.contract is not None and board.trump is not None
    meld = team_melds(board)
    if board.rules.meld_needs_trick and not board.thrown_in:
        takers = {team(trick.winner) for trick in board.tricks}
        meld = (meld[0] if 0 in takers else 0), (meld[1] if 1 in takers else 0)
    change = [meld[0] + board.taken[0], meld[1] + board.taken[1]]
    if board.thrown_in or change[team(board.declarer)] < board.contract:
        change[team(board.declarer)] = -board.contract
    contract = board.declarer, board.contract, board.trump
    return HandScore(*contract, meld, board.taken, (change[0], change[1]), board.thrown_in)


def winner(scores: ByTeam, declarer: int, rules: Rules) -> int | None:
    declarers = team(declarer)
    return next((side for side in (declarers, 1 - declarers) if scores[side] >= rules.target), None)


def miss(score: HandScore) -> int:
    """How far the declarers' points were from their bid, either way."""
    side = team(score.declarer)
    return abs(score.meld[side] + score.tricks[side] - score.contract)
