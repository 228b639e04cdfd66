"""Bidding and naming trump: weigh declaring against whatever the auction would otherwise come to."""

from bisect import bisect_left

import numpy as np

from pinochle_protocol.cards import SUIT_NAMES, SUITS, Suit
from pinochle_server.bots import meld_bidding
from pinochle_server.bots.advice import Advice, Reason
from pinochle_server.bots.appraisal import certain_points, expected_points, is_hopeless, sound_suits
from pinochle_server.bots.expert import narrowing, sampling
from pinochle_server.bots.expert.contracts import Estimate, estimate
from pinochle_server.bots.expert.playouts import Array
from pinochle_server.bots.expert.rivals import Rivals, best_trumps
from pinochle_server.rules import auction, meld_bids
from pinochle_server.rules.auction import STEP
from pinochle_server.rules.game import Sight
from pinochle_server.rules.moves import PASS, Bid, Trump

DEALS = 400
PLAINLY_WORSE = 70  # a suit that counts so much less than the best is not tried
# In points, as found by play:
CAUSE_TO_RAISE_PARTNER = 20
BOLDNESS = 15  # in favour of bidding on
JUMP_COST = 5  # worth paying to shorten the auction, and to show a partner the hand
CAUSE_TO_DECLARE = 0.9  # chance of making a hundred more, to ask for the contract rather than show melds


def with_chance(suit: Suit, amount: int, chance: float) -> Reason:
    reason = Reason("With {suit} as trump, the chance of making {n} is about {chance}%.")
    return reason.given(suit=SUIT_NAMES[suit], n=amount, chance=round(100 * chance))


def for_passing(amount: int, chance: float) -> Reason:
    reason = Reason("Passing did better in trial deals; your chance of making {n} is about {chance}%.")
    return reason.given(n=amount, chance=round(100 * chance))


def _best_suit(sight: Sight, deals: Array, contract: int) -> tuple[Suit, Estimate]:
    counted = {suit: expected_points(sight, suit) for suit in sound_suits(sight, contract)}
    suits = [suit for suit, points in counted.items() if points > max(counted.values()) - PLAINLY_WORSE]
    estimates = {suit: estimate(sight, deals, sight.seat, SUITS.index(suit)) for suit in suits}
    return max(estimates.items(), key=lambda each: float(each[1].value(contract).mean()))


def choose_trump(sight: Sight, effort: float) -> Advice:
    contract, [count] = sight.board.contract, narrowing.scaled([DEALS], effort)
    assert contract is not None
    suit, mine = _best_suit(sight, sampling.sample(sight, count, sampling.generator(sight)), contract)
    return Advice(Trump(suit), with_chance(suit, contract, mine.chance(contract).mean()))


def _bids_from(sight: Sight, lowest: int, most: int) -> list[int]:
    amounts = range(lowest, min(most, sight.board.form.deck.max_bid) + 1, STEP)
    return [amount for amount in amounts if amount == auction.bid_at_most(sight.board.rules, amount)]


def _worth_bidding(sight: Sight, mine: Estimate, rivals: Rivals, lowest: int) -> bool:
    board = sight.board
    if lowest <= certain_points(sight):
        return True
    leader, price = rivals.high or (board.dealer, lowest)
    passing = rivals.without_us(price, leader).mean()
    declaring = mine.value(np.maximum(lowest, rivals.opposition + STEP))
    plans = [
        np.where(rivals.opposition <= most, declaring, rivals.without_us(most + STEP, None)).mean()
        for most in range(lowest, lowest + 200, 4 * STEP)
    ]
    if meld_bidding.asks_to_be_overbid(sight):
        return bool(max(plans) + BOLDNESS > passing)
    if rivals.high and board.form.allied(leader, sight.seat):
        return bool(max(plans) - CAUSE_TO_RAISE_PARTNER > passing)
    return not is_hopeless(sight) and bool(max(plans) + BOLDNESS > passing)


def _jump(sight: Sight, mine: Estimate, rivals: Rivals, lowest: int) -> int:
    """The highest bid that costs little more than the lowest: nothing, where others would go higher."""
    safe = max(lowest, auction.bid_at_most(sight.board.rules, certain_points(sight)))
    if meld_bids.open_to(sight.board, sight.seat):
        return safe  # which leaves room for a partner's meld bid

    def worth(amount: int) -> float:
        return float(mine.value(np.maximum(amount, rivals.opposition + STEP)).mean())

    bids, enough = _bids_from(sight, safe, sight.board.form.deck.max_bid), worth(safe) - JUMP_COST
    return bids[bisect_left(bids, True, key=lambda amount: worth(amount) < enough) - 1]


def _telling(sight: Sight, mine: Estimate, lowest: int) -> Advice | None:
    if (bid := meld_bidding.telling_bid(sight)) is None:
        return None
    high = auction.high_bid(sight.board)
    over_partner = high and sight.board.form.allied(high[0], sight.seat)
    if not over_partner and mine.chance(lowest + 100).mean() > CAUSE_TO_DECLARE:
        return None
    if bid.shows == "aces":
        return Advice(Bid(bid.amount), Reason("It tells your partner that you hold aces around."))
    return Advice(Bid(bid.amount), Reason("It tells your partner of about {n} in melds.").given(n=bid.meld))


def choose_bid(sight: Sight, effort: float) -> Advice:
    board, rng = sight.board, sampling.generator(sight)
    if (lowest := auction.lowest_bid(board)) is None:
        return Advice(PASS, Reason("No higher bid exists."))
    deals = sampling.sample(sight, narrowing.scaled([DEALS], effort)[0], rng)
    suit, in_suit = _best_suit(sight, deals, lowest)
    mine = (
        estimate(sight, deals, sight.seat, best_trumps(sight, deals, sight.seat))
        if board.form.kitty
        else in_suit
    )
    if telling := _telling(sight, mine, lowest):
        return telling
    rivals = Rivals(sight, deals, rng)
    if auction.can_pass(board) and not _worth_bidding(sight, mine, rivals, lowest):
        if rivals.high and board.form.allied(rivals.high[0], sight.seat):
            return Advice(PASS, Reason("Your partner has the bid, and your hand is not clearly better."))
        return Advice(PASS, for_passing(lowest, mine.chance(lowest).mean()))
    amount = meld_bidding.not_misleading(sight, _jump(sight, mine, rivals, lowest))
    return Advice(Bid(amount), with_chance(suit, amount, in_suit.chance(amount).mean()))
