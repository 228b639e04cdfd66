"""How sampled deals would go with a given declarer and trump."""

from typing import NamedTuple

import numpy as np

from pinochle_protocol.house import Rules
from pinochle_server.bots.expert import appraisal, utility
from pinochle_server.bots.expert.passing import after_passing
from pinochle_server.bots.expert.playouts import TRICK_POINTS, Array, Playouts, trump_first
from pinochle_server.bots.expert.sampling import logistic
from pinochle_server.rules.auction import STEP
from pinochle_server.rules.game import Sight

JUDGE_ERROR = 11  # the scale of a logistic fitted to how far real tricks fall from the judge's figure


def set_up(deals: Array, declarer: int, trumps: Array | int, rules: Rules) -> tuple[Playouts, Array]:
    """The hands ready for the first lead, and their melds by deal and team."""
    trumps = np.broadcast_to(trumps, len(deals))
    melds, turned = np.empty((len(deals), 4), int), deals.copy()
    for suit in range(4):
        if len(hands := deals[trumps == suit]):
            hands = after_passing(hands, declarer, suit, rules.pass_cards) if rules.pass_cards else hands
            melds[trumps == suit] = appraisal.melds(hands, rules)[..., suit]
            turned[trumps == suit] = trump_first(hands, suit)
    return Playouts(turned, declarer, rules), melds[:, :2] + melds[:, 2:]


class Estimate(NamedTuple):
    """One seat declaring, in each deal, as the judge sees it."""

    sight: Sight
    declarer: int
    meld: Array
    tricks: Array
    defenders: Array

    def chance(self, contract: Array | int) -> Array:
        made = logistic((self.meld + self.tricks - contract + STEP / 2) / JUDGE_ERROR)
        return np.where(contract <= self.meld, 1, np.where(contract > self.meld + TRICK_POINTS, 0, made))

    def value(self, contract: Array | int) -> Array:
        """To the seat whose sight this is."""
        made = utility.value(self.sight, self.declarer, self.meld + self.tricks, self.defenders)
        set_back = utility.value(self.sight, self.declarer, np.asarray(-contract), self.defenders)
        worth: Array = set_back + self.chance(contract) * (made - set_back)
        return worth


def estimate(sight: Sight, deals: Array, declarer: int, trumps: Array | int) -> Estimate:
    hands, melds = set_up(deals, declarer, trumps, sight.board.rules)
    tricks, side = hands.judged(), declarer % 2
    return Estimate(sight, declarer, melds[:, side], tricks, melds[:, 1 - side] + TRICK_POINTS - tricks)
