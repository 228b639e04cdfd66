"""A whole turn for `easy` and `normal`, which differ only in their caution and their cards."""

from collections.abc import Callable

from pinochle_protocol.cards import Card
from pinochle_server.bots import moon
from pinochle_server.bots.appraisal import best_suit
from pinochle_server.bots.bidding import counted_bid
from pinochle_server.bots.passing import cards_to_part_with, number_due
from pinochle_server.rules.game import Sight
from pinochle_server.rules.hand import can_redeal, can_throw_in
from pinochle_server.rules.moves import Bury, Give, Move, Play, Redeal, Shoot, ThrowIn, Trump
from pinochle_server.rules.scoring import declarers, moon_is_on, side_melds
from pinochle_server.rules.tricks import points_in_play

HOPELESS = 10  # a declarer who can spare no more trick points than this gives up


def simple_move(sight: Sight, caution: int, choose_card: Callable[[Sight], Card]) -> Move:
    board = sight.board
    if board.stage == "bidding":
        return Redeal() if can_redeal(board, sight.cards) else counted_bid(sight, caution)
    if board.stage == "trump":
        return Trump(best_suit(sight))
    if board.stage == "passing":
        return Give(cards_to_part_with(sight, number_due(sight)))
    if board.stage == "burying":
        return Bury(cards_to_part_with(sight, number_due(sight)))
    if moon.surely_pays(sight):
        return Shoot()
    if moon_is_on(board):
        return Play(moon.card_for_the_trick(sight))
    if can_throw_in(board):
        most = side_melds(board)[declarers(board)] + points_in_play(board.rules)
        if most - (board.contract or 0) <= HOPELESS:
            return ThrowIn()
    return Play(choose_card(sight))
