"""How sampled deals would score with a given declarer."""

from typing import NamedTuple

import numpy as np

from pinochle_protocol.cards import SUITS
from pinochle_protocol.house import Rules
from pinochle_server.bots.expert import appraisal, exchange, result_value
from pinochle_server.bots.expert.playouts import Array, Playouts, trump_first
from pinochle_server.bots.expert.reading import logistic
from pinochle_server.rules.auction import STEP
from pinochle_server.rules.game import Sight
from pinochle_server.rules.game_form import form_of
from pinochle_server.rules.tricks import points_in_play

JUDGE_ERROR = 0.7  # the scale of a logistic fitted to its misses, over the root of the points to come
A_SURE_TRICK = 25  # a side expected to take so many points will not go without a trick
WORTH_GIVING_UP = 0.03  # chance of making the contract


def set_up(
    deals: Array, declarer: int, trumps: Array | int, rules: Rules, exchanged: bool = False
) -> tuple[Playouts, Array]:
    """The hands ready for the first lead, and the melds that score, by deal and side."""
    form = form_of(rules)
    trumps = np.broadcast_to(trumps, len(deals))
    melds = np.empty((len(deals), form.players), int)
    turned = deals.copy()
    for suit in np.unique(trumps):
        hands = deals[trumps == suit]
        hands = hands if exchanged else exchange.completed(hands, declarer, suit, rules)
        melds[trumps == suit] = appraisal.melds_under(hands[:, : form.players], SUITS[suit], rules)
        turned[trumps == suit] = trump_first(hands, suit)
    by_side = melds @ (np.array(form.sides)[:, None] == np.arange(form.side_count))
    return Playouts(turned, declarer, rules), by_side * (by_side >= rules.meld_to_save)


def when_set(rules: Rules, declarers: Array, others: Array, contract: Array | int) -> Array:
    """The changes to the scores. `declarers` marks their side, and `others` has what the rest make."""
    if rules.set_to_others:
        return np.where(declarers, 0, others + contract)
    return np.where(declarers, -contract, others)


class Estimate(NamedTuple):
    """One seat declaring, in each deal. The arrays are by deal and side."""

    sight: Sight
    declarer: int
    melds: Array
    tricks: Array
    error: float  # of the tricks; 0 if they were played out
    thrown_in: Array | bool = False  # for want of a marriage or of melds
    may_give_up: bool = False

    @property
    def side(self) -> int:
        return self.sight.board.form.sides[self.declarer]

    def _reaching(self, tricks: Array, needed: Array | int) -> Array:
        if not self.error:
            return tricks >= needed
        chance = logistic((tricks - needed + STEP / 2) / self.error)
        return np.where(needed <= 0, 1, chance * (needed <= points_in_play(self.sight.board.rules)))

    def chance(self, contract: Array | int) -> Array:
        needed = np.maximum(contract - self.melds[:, self.side], self.sight.board.rules.tricks_to_save)
        return np.where(self.thrown_in, 0, self._reaching(self.tricks[:, self.side], needed))

    def outcomes(self, contract: Array | int) -> tuple[Array, Array]:
        """The chance of making it; and the changes to the scores, first if it is made and then if not."""
        chance = self.chance(contract)
        made = self.melds + self.tricks
        others = made * self._reaching(self.tricks, self.sight.board.rules.tricks_to_save)
        if (unplayed := self.thrown_in | (self.may_give_up & (chance < WORTH_GIVING_UP))).any():
            others = np.where(unplayed[:, None], self.melds, others)
        declarers = np.arange(made.shape[1]) == self.side
        if_set = when_set(self.sight.board.rules, declarers, others, np.reshape(contract, (-1, 1)))
        return chance, np.stack([np.where(declarers, made, others), if_set])

    def value(self, contract: Array | int) -> Array:
        """To the seat whose sight this is."""
        chance, changes = self.outcomes(contract)
        if_made, if_set = result_value.value(self.sight, self.declarer, changes)
        worth: Array = if_set + chance * (if_made - if_set)
        return worth

    def for_deals(self, deals: Array) -> "Estimate":
        thrown_in = np.broadcast_to(self.thrown_in, len(self.melds))[deals]
        return self._replace(melds=self.melds[deals], tricks=self.tricks[deals], thrown_in=thrown_in)


def of_play(sight: Sight, declarer: int, hands: Playouts, melds: Array) -> Estimate:
    """From the hands as they stand, between tricks."""
    rules = sight.board.rules
    tricks = hands.expected()
    if rules.meld_needs_trick:
        melds = melds * np.where(hands.tricks, 1, np.minimum(1, (tricks - hands.taken) / A_SURE_TRICK))
    to_come = points_in_play(rules) * (1 - hands.played / hands.length)
    return Estimate(sight, declarer, melds, tricks, JUDGE_ERROR * to_come**0.5)


def estimate(
    sight: Sight, deals: Array, declarer: int, trumps: Array | int, exchanged: bool = False
) -> Estimate:
    """Before the melds are shown."""
    rules = sight.board.rules
    side = sight.board.form.sides[declarer]
    hands, melds = set_up(deals, declarer, trumps, rules, exchanged)
    if rules.lead_trump:
        hands.play_on(1)  # the judge expects a free lead
    no_marriage: Array = np.zeros(len(deals), bool)
    if rules.marriage_for_trump and sight.board.trump is None:
        taken_up = exchange.with_kitty_taken(deals, declarer, rules)[:, declarer]
        no_marriage = np.count_nonzero(appraisal.nameable(taken_up, rules), axis=1) == 0
    thrown_in = no_marriage | (melds[:, side] < rules.meld_to_save)
    judged = of_play(sight, declarer, hands, melds * ~no_marriage[:, None])
    return judged._replace(thrown_in=thrown_in, may_give_up=rules.throw_in)


def in_best_suit(sight: Sight, deals: Array, declarer: int) -> Estimate:
    """By a count of the hand in each deal, once any kitty has been seen."""
    rules = sight.board.rules
    worths = appraisal.worth(exchange.with_kitty_taken(deals, declarer, rules)[:, declarer], rules)
    return estimate(sight, deals, declarer, worths.argmax(axis=1))
