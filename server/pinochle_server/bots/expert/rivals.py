"""The rest of an auction, in each sampled deal: how high the other seats would go, and who would declare."""

import numpy as np

from pinochle_server.bots.appraisal import typical_meld
from pinochle_server.bots.expert import appraisal, contracts, exchange, reading
from pinochle_server.bots.expert.playouts import Array
from pinochle_server.rules import auction, meld_bids
from pinochle_server.rules.auction import STEP
from pinochle_server.rules.game import Sight

DEFERENCE = 80  # a seat leaves the bid to its partner unless it would go this much higher


def best_trumps(sight: Sight, deals: Array, seat: int) -> Array:
    """By deal, once any kitty has been seen."""
    rules = sight.board.rules
    trumps: Array = appraisal.worth(exchange.with_kitty_taken(deals, seat, rules)[:, seat], rules).argmax(
        axis=1
    )
    return trumps


def _is_out(sight: Sight, seat: int) -> bool:
    """A pass over a partner's bid says little, unless it is final."""
    board = sight.board
    if dict(board.bids).get(seat, 1):
        return False
    latest = max(place for place, (caller, _amount) in enumerate(board.bids) if caller == seat)
    leader = next((caller for caller, amount in reversed(board.bids[:latest]) if amount), None)
    return board.rules.pass_is_final or leader is None or not board.form.allied(leader, seat)


class Rivals:
    def __init__(self, sight: Sight, deals: Array, rng: np.random.Generator) -> None:
        board, form = sight.board, sight.board.form
        self.sight, self.high = sight, auction.high_bid(board)
        self.limits = np.zeros((form.players, len(deals)))
        self.estimates: dict[int, contracts.Estimate] = {}
        for seat in form.others(sight.seat):
            if not _is_out(sight, seat):
                scatter = rng.logistic(0, 0.7 * reading.spread(board.rules), len(deals))
                limits = appraisal.worth(deals[:, seat], board.rules).max(axis=1) - reading.CAUTION + scatter
                self.limits[seat] = limits // STEP * STEP
                self.estimates[seat] = contracts.estimate(sight, deals, seat, best_trumps(sight, deals, seat))
        for seat, said in meld_bids.made(board).items():
            for partner in form.partners(seat) if said.shows == "meld" else ():
                self.limits[partner] += (self.limits[partner] > 0) * max(
                    0, said.meld - typical_meld(board.rules)
                )
        self.opposition = np.max(
            [self.limits[seat] for seat in form.seats if not form.allied(seat, sight.seat)], 0
        )
        if self.high and not form.allied(self.high[0], sight.seat):
            self.opposition = np.maximum(self.opposition, self.high[1])

    def without_us(self, price: int, leader: int | None) -> Array:
        """The value if this seat drops out, with that seat bound to at least this price."""
        form, limits = self.sight.board.form, self.limits.copy()
        if leader is None:  # whichever opponent has outbid us
            opponents = [seat for seat in self.estimates if not form.allied(seat, self.sight.seat)]
            limits[opponents] = np.maximum(limits[opponents], price * (limits[opponents] == self.opposition))
        else:
            limits[leader] = np.maximum(limits[leader], price)
        keenness = limits + 0.5 * (np.arange(form.players) == leader)[:, None]
        for partner in form.partners(leader) if leader is not None else ():
            keenness[partner] *= limits[partner] > limits[leader] + DEFERENCE
        declarers, worth = keenness.argmax(axis=0), np.zeros(limits.shape[1])
        for seat, estimate in self.estimates.items():
            pushed = np.max([limits[other] for other in form.seats if not form.allied(other, seat)], axis=0)
            contract = np.maximum(price, np.minimum(pushed + STEP, limits[seat]))
            worth = np.where(declarers == seat, estimate.value(contract), worth)
        return worth
