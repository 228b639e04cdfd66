"""The expert's move, whatever the stage."""

from collections.abc import Sequence

from pinochle_protocol.cards import SUIT_NAMES
from pinochle_protocol.fields import Level
from pinochle_protocol.forecast import best_suit
from pinochle_server.bots.advice import Reason
from pinochle_server.bots.appraisal import sound_suits
from pinochle_server.bots.expert.bidding import choose_bid, choose_trump
from pinochle_server.bots.expert.card_play import choose_card
from pinochle_server.bots.expert.forecast import forecast
from pinochle_server.bots.expert.passing import choose_cards
from pinochle_server.rules import auction
from pinochle_server.rules.game import Sight
from pinochle_server.rules.moves import PASS, Bid, Move, Trump

_BY_STAGE = {
    "bidding": choose_bid,
    "trump": choose_trump,
    "passing": choose_cards,
    "burying": choose_cards,
    "play": choose_card,
}


def choose(sight: Sight, effort: float = 1) -> Move:
    """`effort` is the share of its usual trial deals that it may use."""
    return _BY_STAGE[sight.board.stage](sight, effort).move


def hint(sight: Sight, levels: Sequence[Level] = ()) -> tuple[Move, Reason]:
    """Its move, with the suit and the chance that the player's forecast shows beside it."""
    move, reason = _BY_STAGE[sight.board.stage](sight, 1)
    if reason:
        return move, reason
    board = sight.board
    amount = (move.amount or auction.lowest_bid(board)) if isinstance(move, Bid) else board.contract
    suits = sound_suits(sight, board.contract)
    forecasts = forecast(sight, suits, levels)
    suit = best_suit(forecasts, amount)
    figures = {"n": amount, "chance": round(100 * forecasts[suit].chance(amount or 0))}
    if move == PASS:
        reason = Reason("Passing did better in trial deals; your chance of making {n} is about {chance}%.")
        return move, reason.given(**figures)
    reason = Reason("With {suit} as trump, the chance of making {n} is about {chance}%.")
    return Trump(suit) if isinstance(move, Trump) else move, reason.given(suit=SUIT_NAMES[suit], **figures)
