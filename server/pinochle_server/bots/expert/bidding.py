"""Bidding and naming trump: weigh declaring against whatever the auction would otherwise come to."""

import numpy as np

from pinochle_protocol.cards import SEATS, SUIT_NAMES, SUITS, partner
from pinochle_server.bots.advice import Advice, Reason
from pinochle_server.bots.bidding import certain_points
from pinochle_server.bots.expert import appraisal, sampling
from pinochle_server.bots.expert.contracts import Estimate, estimate
from pinochle_server.bots.expert.playouts import Array
from pinochle_server.rules import auction
from pinochle_server.rules.auction import STEP
from pinochle_server.rules.game import Sight
from pinochle_server.rules.moves import PASS, Bid, Trump

DEALS = 1000
SAFE = 0.997  # a bid this likely to be made costs nothing, and saves creeping up by tens
CAUSE_TO_RAISE_PARTNER = 45
BOLDNESS = 15  # points in favour of bidding on, as found by play


def _best_suit(sight: Sight, deals: Array, contract: int) -> tuple[int, Estimate]:
    estimates = [estimate(sight, deals, sight.seat, suit) for suit in range(4)]
    return max(enumerate(estimates), key=lambda each: float(each[1].value(contract).mean()))


def _chances(suit: int, mine: Estimate, amount: int) -> dict[str, object]:
    return {"suit": SUIT_NAMES[SUITS[suit]], "n": amount, "chance": round(100 * mine.chance(amount).mean())}


def choose_trump(sight: Sight) -> Advice:
    assert sight.board.contract is not None
    deals = sampling.sample(sight, DEALS, sampling.generator(sight))
    suit, mine = _best_suit(sight, deals, sight.board.contract)
    reason = Reason("With {suit} as trump, the chance of making {n} is about {chance}%.")
    return Advice(Trump(SUITS[suit]), reason.given(**_chances(suit, mine, sight.board.contract)))


class _OtherSeats:
    """The other three seats in each deal: how high each would go, and how it would then fare."""

    def __init__(self, sight: Sight, deals: Array, rng: np.random.Generator) -> None:
        board, others = sight.board, [seat for seat in SEATS if seat != sight.seat]
        worths = appraisal.worth(deals, appraisal.melds(deals, board.rules), board.rules)
        trumps = worths.argmax(axis=2)
        self.estimates = {seat: estimate(sight, deals, seat, trumps[:, seat]) for seat in others}
        scatter = rng.logistic(0, sampling.SPREAD * 0.7, (len(deals), 4))
        limits = worths.max(axis=2) - sampling.CAUTION + scatter
        self.limits = limits // STEP * STEP
        for seat, amount in dict(board.bids).items():
            if amount is None and (board.rules.pass_is_final or not _passed_to_partner(sight, seat)):
                self.limits[:, seat] = 0
        if high := auction.high_bid(board):
            self.limits[:, high[0]] = np.maximum(self.limits[:, high[0]], high[1])
        self.left, self.mate, self.right = ((sight.seat + steps) % 4 for steps in (1, 2, 3))
        self.opposition = np.maximum(self.limits[:, self.left], self.limits[:, self.right])

    def without_us(self, price: int, leader: int | None) -> Array:
        """The value if this seat drops out with the bidding at this price."""
        limits, mate = self.limits, self.limits[:, self.mate]
        left_declares = limits[:, self.left] >= limits[:, self.right]
        if leader in (self.left, self.right):
            overruled = limits[:, partner(leader)] > limits[:, leader] + 100
            left_declares = ~overruled if leader == self.left else overruled
        theirs = np.maximum(price, np.minimum(mate + STEP, self.opposition))
        left, right = self.estimates[self.left], self.estimates[self.right]
        defended = np.where(left_declares, left.value(theirs), right.value(theirs))
        ours = self.estimates[self.mate].value(np.maximum(price, self.opposition + STEP))
        return np.where(mate > self.opposition, ours, defended)


def _passed_to_partner(sight: Sight, seat: int) -> bool:
    """Whether that seat's latest pass was over its partner's bid, and so says little."""
    bids = sight.board.bids
    latest = max(place for place, (caller, _amount) in enumerate(bids) if caller == seat)
    return next((caller for caller, amount in reversed(bids[:latest]) if amount), None) == partner(seat)


def _worth_bidding(sight: Sight, mine: Estimate, others: _OtherSeats, lowest: int) -> bool:
    leader, high = auction.high_bid(sight.board) or (None, lowest)
    if leader == others.mate:
        gain = mine.value(lowest) - others.estimates[others.mate].value(high)
        return bool(gain.mean() > CAUSE_TO_RAISE_PARTNER)
    if lowest <= certain_points(sight):
        return True
    declaring = mine.value(np.maximum(lowest, others.opposition + STEP))
    plans = [
        np.where(others.opposition <= most, declaring, others.without_us(most + STEP, leader)).mean()
        for most in range(lowest, lowest + 200, 2 * STEP)
    ]
    return bool(max(plans) + BOLDNESS > others.without_us(high, leader).mean())


def choose_bid(sight: Sight) -> Advice:
    board, rng = sight.board, sampling.generator(sight)
    if (lowest := auction.lowest_bid(board)) is None:
        return Advice(PASS, Reason("No higher bid exists."))
    deals = sampling.sample(sight, DEALS, rng)
    suit, mine = _best_suit(sight, deals, lowest)
    if auction.can_pass(board) and not _worth_bidding(sight, mine, _OtherSeats(sight, deals, rng), lowest):
        if (high := auction.high_bid(board)) and high[0] == partner(sight.seat):
            return Advice(PASS, Reason("Your partner has the bid, and your hand is not clearly better."))
        reason = Reason("Passing did better in trial deals; your chance of making {n} is about {chance}%.")
        return Advice(PASS, reason.given(**_chances(suit, mine, lowest)))
    amount = max(lowest, int(mine.meld.min()) // STEP * STEP)
    while mine.chance(amount + STEP).mean() >= SAFE:
        amount += STEP
    amount = min(amount, auction.MAX_BID)
    reason = Reason("With {suit} as trump, the chance of making {n} is about {chance}%.")
    return Advice(Bid(amount), reason.given(**_chances(suit, mine, amount)))
