"""A game: hands one after another until a team wins."""

from msgspec import Struct
from msgspec.structs import replace

from pinochle_protocol.cards import Card, left_of, team
from pinochle_protocol.errors import Refusal
from pinochle_protocol.view import ByTeam, HandScore, Result
from pinochle_server.rules import scoring
from pinochle_server.rules.board import Board
from pinochle_server.rules.deal import Deal
from pinochle_server.rules.hand import Hand, after, new_hand
from pinochle_server.rules.moves import Move


class Sight(Struct, frozen=True):
    """All that one seat knows. Bots get this and nothing else."""

    seat: int
    cards: tuple[Card, ...]
    board: Board
    scores: ByTeam | None  # None where the hand stands alone, with no race to a target
    passed: tuple[tuple[Card, ...], ...] = ()


class Game(Struct, frozen=True):
    hand: Hand
    number: int = 1  # of the hand on the table
    sheet: tuple[HandScore, ...] = ()
    scores: ByTeam = (0, 0)
    last_scored: Hand | None = None
    result: Result | None = None
    alone: bool = False  # one deal, with no race to a target

    def sight(self, seat: int) -> Sight:
        scores = None if self.alone else self.scores
        return Sight(seat, self.hand.held[seat], self.hand.board, scores, self.hand.passes_seen_by(seat))

    def after(self, move: Move) -> "Game":
        if self.result:
            raise Refusal("not_allowed", "The game is over.")
        hand = after(self.hand, move)
        if hand.board.stage != "scored":
            return replace(self, hand=hand)
        score = scoring.score_hand(hand.board)
        scores = (self.scores[0] + score.change[0], self.scores[1] + score.change[1])
        winner = scoring.winner(scores, score.declarer, hand.board.rules)
        if self.alone:  # the team that gained more wins, and the declarers win a tie
            declarers, defenders = team(score.declarer), 1 - team(score.declarer)
            winner = defenders if score.change[defenders] > score.change[declarers] else declarers
        result = None if winner is None else Result(winner, "score")
        return Game(hand, self.number, (*self.sheet, score), scores, hand, result, self.alone)

    def dealt(self, deal: Deal) -> "Game":
        """The next hand, once this one is scored."""
        board = self.hand.board
        return replace(self, hand=new_hand(deal, left_of(board.dealer), board.rules), number=self.number + 1)

    def forfeited(self, seat: int) -> "Game":
        return replace(self, result=Result(1 - team(seat), "forfeit", seat))
