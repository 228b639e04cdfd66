"""The expert's move, whatever the stage."""

from pinochle_server.bots.advice import Advice, Reason
from pinochle_server.bots.expert.bidding import choose_bid, choose_trump
from pinochle_server.bots.expert.card_play import choose_card
from pinochle_server.bots.passing import cards_to_pass
from pinochle_server.rules.game import Sight
from pinochle_server.rules.moves import Move


def advise(sight: Sight) -> Advice:
    if sight.board.stage == "passing" and sight.seat == sight.board.declarer:
        return Advice(cards_to_pass(sight), Reason("Giving these costs your melds least."))
    if sight.board.stage == "passing":
        return Advice(cards_to_pass(sight), Reason("Send trump first, and then aces."))
    return {"bidding": choose_bid, "trump": choose_trump, "play": choose_card}[sight.board.stage](sight)


def choose(sight: Sight) -> Move:
    return advise(sight).move
