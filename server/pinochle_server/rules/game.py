"""A game: hands one after another until a side wins."""

from msgspec import Struct
from msgspec.structs import replace

from pinochle_protocol.cards import Card
from pinochle_protocol.errors import Refusal
from pinochle_protocol.view import BySide, HandScore, Result
from pinochle_server.rules import lay_down, scoring, tricks
from pinochle_server.rules.deal import Deal
from pinochle_server.rules.hand import Hand, after, new_hand
from pinochle_server.rules.moves import Move, Play
from pinochle_server.rules.public_hand import Board


class Sight(Struct, frozen=True):
    """All that one seat knows. Bots get this and nothing else."""

    seat: int
    cards: tuple[Card, ...]
    board: Board
    scores: BySide | None  # None where the hand stands alone, with no race to a target
    passed: tuple[tuple[Card, ...], ...] = ()
    buried: tuple[Card, ...] = ()
    expert_partner: bool = False  # this seat and any partner are both experts, as all can see
    hands_left: int = 0  # with this one, until the highest total wins; 0 if there is no such end


class Game(Struct, frozen=True):
    hand: Hand
    number: int = 1  # of the hand on the table
    sheet: tuple[HandScore, ...] = ()
    last_scored: Hand | None = None
    result: Result | None = None
    alone: bool = False  # one deal, with no race to a target
    agreed_hands: int = 0  # set when a last hand is called
    void: tuple[Hand, ...] = ()  # the deals thrown out since the last hand was scored

    @property
    def hands(self) -> int:
        """After how many scored hands the highest total wins, or 0."""
        return min(filter(None, (self.agreed_hands, self.hand.board.rules.hands)), default=0)

    @property
    def scores(self) -> BySide:
        changes = [score.change for score in self.sheet]
        return tuple(map(sum, zip(self.hand.board.form.no_points, *changes, strict=True)))

    def sight(self, seat: int) -> Sight:
        hand = self.hand
        scores = None if self.alone else self.scores
        private = hand.passes_seen_by(seat), hand.buried_by(seat)
        left = self.hands and max(1, self.hands - len(self.sheet))
        return Sight(seat, hand.held[seat], hand.board, scores, *private, hands_left=left)

    def after(self, move: Move) -> "Game":
        if self.result:
            raise Refusal("not_allowed", "The game is over.")
        hand = after(self.hand, move)
        if hand.board.stage != "scored":
            return replace(self, hand=hand)
        game = replace(self, hand=hand, sheet=(*self.sheet, scoring.score_hand(hand.board)), last_scored=hand)
        winner = (scoring.winner_of_lone_deal if self.alone else scoring.winner)(game.scores, hand.board)
        if winner is None and 0 < self.hands <= len(game.sheet):
            winner = scoring.leader(game.scores)
        return game if winner is None else replace(game, result=Result(winner, "score"))

    def laid_down(self) -> "Game":
        """The player on lead takes the remaining tricks. It matters to no score what the others play."""
        game = self
        seat = game.hand.board.to_act
        assert seat is not None
        if not lay_down.is_sure(game.hand.board, game.hand.held[seat], game.hand.buried_by(seat)):
            raise Refusal("illegal", "You can lay down only on lead, with cards that nobody can beat.")
        leads = iter(lay_down.from_the_top(game.hand.held[seat], game.hand.board.trump))
        while (to_act := game.hand.board.to_act) is not None:
            followed = tricks.legal_cards(game.hand.board, game.hand.held[to_act])[-1]
            game = game.after(Play(next(leads) if to_act == seat else followed))
        return game

    def dealt(self, deal: Deal) -> "Game":
        """The next hand, once this one is scored."""
        board = self.hand.board
        hand = new_hand(deal, board.form.left_of(board.dealer), board.rules)
        return replace(self, hand=hand, number=self.number + 1, void=())

    def redealt(self, deal: Deal) -> "Game":
        """In place of a void deal. The hand keeps its number."""
        board = self.hand.board
        dealer = board.form.left_of(board.dealer) if board.misdealt_to is None else board.dealer
        return replace(self, hand=new_hand(deal, dealer, board.rules), void=(*self.void, self.hand))

    def forfeited(self, seat: int) -> "Game":
        """The highest of the other sides wins or, of those that are level, the first to this seat's left."""
        form = self.hand.board.form
        rivals = [form.sides[other] for other in form.others(seat) if not form.allied(seat, other)]
        return replace(self, result=Result(max(rivals, key=self.scores.__getitem__), "forfeit", seat))
