"""How sampled deals would go with a given declarer and trump."""

from typing import NamedTuple

import numpy as np

from pinochle_protocol.house import Rules
from pinochle_server.bots.expert import counting, stakes
from pinochle_server.bots.expert.exchange import exchanged
from pinochle_server.bots.expert.playouts import Array, Playouts, trump_first
from pinochle_server.bots.expert.sampling import logistic
from pinochle_server.rules.game import Sight

JUDGE_ERROR = 11  # the scale of a logistic fitted to how far real tricks fall from the judge's figure


def set_up(deals: Array, declarer: int, trumps: Array | int, rules: Rules) -> tuple[Playouts, Array]:
    """The hands ready for the first lead, and their melds by deal and team."""
    trumps = np.broadcast_to(trumps, len(deals))
    melds, turned = np.empty((len(deals), 4), int), deals.copy()
    for suit in range(4):
        if len(hands := deals[trumps == suit]):
            hands = exchanged(hands, declarer, suit, rules.pass_cards) if rules.pass_cards else hands
            melds[trumps == suit] = counting.melds(hands, rules)[..., suit]
            turned[trumps == suit] = trump_first(hands, suit)
    return Playouts(turned, declarer, rules), melds[:, :2] + melds[:, 2:]


class Prospect(NamedTuple):
    """One seat declaring, in each deal, as the judge sees it."""

    sight: Sight
    declarer: int
    meld: Array
    tricks: Array
    defenders: Array

    def chance(self, contract: Array | int) -> Array:
        made = logistic((self.meld + self.tricks - contract + 5) / JUDGE_ERROR)
        return np.where(contract <= self.meld, 1, np.where(contract > self.meld + 250, 0, made))

    def value(self, contract: Array | int) -> Array:
        """To the seat whose sight this is."""
        made = stakes.value(self.sight, self.declarer, self.meld + self.tricks, self.defenders)
        set_back = stakes.value(self.sight, self.declarer, np.asarray(-contract), self.defenders)
        worth: Array = set_back + self.chance(contract) * (made - set_back)
        return worth


def prospect(sight: Sight, deals: Array, declarer: int, trumps: Array | int) -> Prospect:
    hands, melds = set_up(deals, declarer, trumps, sight.board.rules)
    tricks = hands.judged()
    return Prospect(
        sight, declarer, melds[:, declarer % 2], tricks, melds[:, 1 - declarer % 2] + 250 - tricks
    )
