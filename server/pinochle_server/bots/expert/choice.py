"""The expert's move, whatever the stage."""

from pinochle_protocol.cards import SUITS
from pinochle_protocol.forecast import best_suit
from pinochle_server.bots.advice import Advice
from pinochle_server.bots.appraisal import sound_suits
from pinochle_server.bots.expert.bidding import choose_bid, choose_trump, for_passing, with_chance
from pinochle_server.bots.expert.card_play import choose_card
from pinochle_server.bots.expert.forecast import forecast
from pinochle_server.bots.expert.passing import choose_cards
from pinochle_server.rules.game import Sight
from pinochle_server.rules.melds import nameable_suits
from pinochle_server.rules.moves import Bid, Move, Trump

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


def hint(sight: Sight) -> Advice:
    """Its move, with the suit and the chance that the player's forecast shows beside it."""
    move, reason = _BY_STAGE[sight.board.stage](sight, 1)
    if sight.board.stage == "play" or "chance" not in reason.values:
        return Advice(move, reason)
    amount, cards, rules = reason.values["n"], sight.cards, sight.board.rules
    suits = sound_suits(sight, amount) if isinstance(move, Trump) else nameable_suits(cards, rules) or SUITS
    forecasts = forecast(sight, suits)
    chance = forecasts[suit := best_suit(forecasts, amount)].chance(amount)
    if move == Bid(None):
        return Advice(move, for_passing(amount, chance))
    return Advice(Trump(suit) if isinstance(move, Trump) else move, with_chance(suit, amount, chance))
