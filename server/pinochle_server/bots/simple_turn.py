"""A whole turn for `easy` and `normal`, which differ only in their caution and their cards."""

from collections.abc import Callable

from pinochle_protocol.cards import Card, team
from pinochle_server.bots.appraisal import best_suit
from pinochle_server.bots.bidding import counted_bid
from pinochle_server.bots.passing import cards_to_pass
from pinochle_server.rules.game import Sight
from pinochle_server.rules.hand import can_throw_in
from pinochle_server.rules.moves import Move, Play, ThrowIn, Trump
from pinochle_server.rules.scoring import team_melds

HOPELESS = 240  # trick points needed


def simple_move(sight: Sight, caution: int, choose_card: Callable[[Sight], Card]) -> Move:
    board = sight.board
    if board.stage == "bidding":
        return counted_bid(sight, caution)
    if board.stage == "trump":
        return Trump(best_suit(sight))
    if board.stage == "passing":
        return cards_to_pass(sight)
    if can_throw_in(board) and (board.contract or 0) - team_melds(board)[team(sight.seat)] >= HOPELESS:
        return ThrowIn()
    return Play(choose_card(sight))
