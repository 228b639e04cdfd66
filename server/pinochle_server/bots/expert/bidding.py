"""Bidding and naming trump: try each call in sampled deals, and run the auction on from it."""

import numpy as np

from pinochle_protocol.cards import SUITS
from pinochle_server.bots.advice import Advice, Reason
from pinochle_server.bots.appraisal import expected_points, sound_suits
from pinochle_server.bots.endgame import may_end_otherwise
from pinochle_server.bots.expert import bidders, contracts, narrowing, reading, result_value, sampling
from pinochle_server.bots.expert.appraisal import counts_of
from pinochle_server.bots.expert.auctions import LEAST, appraised
from pinochle_server.bots.expert.playouts import Array
from pinochle_server.bots.meld_bidding import partners_extra_meld
from pinochle_server.rules import auction, meld_bids
from pinochle_server.rules.game import Sight
from pinochle_server.rules.hand import can_redeal
from pinochle_server.rules.moves import PASS, Bid, Redeal, Trump

DEALS = 200
PLAINLY_WORSE = 70  # a suit that counts so much less than the best is not tried
TRUST = 8  # points by which trials must favour a call, for each factor of e in the odds against it
LOW_TRUST = 1  # likewise where the network was not taught
UNLIKELY = -4  # a call whose chance has a lower log is not tried, unless the network was not taught


def choose_trump(sight: Sight, effort: float) -> Advice:
    contract = sight.board.contract
    [count] = narrowing.scaled([3 * DEALS], effort)
    assert contract is not None
    deals = sampling.sample(sight, count, sampling.generator(sight))
    counted = {suit: expected_points(sight, suit) for suit in sound_suits(sight, contract)}
    suits = [suit for suit, points in counted.items() if points > max(counted.values()) - PLAINLY_WORSE]
    estimates = {suit: contracts.estimate(sight, deals, sight.seat, SUITS.index(suit)) for suit in suits}
    suit = max(estimates, key=lambda suit: float(estimates[suit].value(contract).mean()))
    return Advice(Trump(suit), None)


def _worths(sight: Sight, amounts: Array, count: int) -> Array:
    """Of each of these calls, on average."""
    rules = sight.board.rules
    rng = sampling.generator(sight)
    deals = sampling.sample(sight, count, rng)
    hands = appraised(deals[:, : sight.board.form.players], rules)
    learned = rng.random(hands.worth.shape) < reading.read_auction(sight, hands)[1]
    learned[:, sight.seat] = True
    auctions = bidders.so_far(sight, hands, np.tile(np.arange(count), len(amounts)), bidders.paired(sight))
    seats = bidders.Styles(*(values[auctions.deals] for values in bidders.styles(learned, rules, rng)))
    auctions.call(np.repeat(amounts, count))
    while len(auctions.going):
        bidders.next_calls(bidders.shipped(auctions), auctions, seats, rng)
    worths = -bidders.call_cost(rules, auctions.is_late) * auctions.calls * np.all(seats.learned, axis=1)
    for seat in np.unique(auctions.leader).tolist():
        won = auctions.leader == seat
        if seat < 0:
            worths[won] += result_value.of_void_deal(sight)
            continue
        declared = contracts.in_best_suit(sight, deals, seat).for_deals(auctions.deals[won])
        worths[won] += declared.value(auctions.high[won])
    means: Array = worths.reshape(len(amounts), -1).mean(axis=1)
    return means


def _is_untaught(sight: Sight) -> bool:
    """The networks know only the race to a target, in an auction of many calls that somebody must win."""
    board = sight.board
    rules = board.rules
    may_void = rules.all_pass == "redeal" and sight.seat == board.dealer and not auction.high_bid(board)
    return may_void or rules.one_bid_each or may_end_otherwise(sight)


def choose_bid(sight: Sight, effort: float) -> Advice:
    board = sight.board
    if can_redeal(board, sight.cards):
        return Advice(Redeal(), Reason("With so many nines and no melds, you may ask for a new deal."))
    if auction.lowest_bid(board) is None:
        return Advice(PASS, Reason("No higher bid exists."))
    own = appraised(np.tile(counts_of(sight.cards), (1, board.form.players, 1)), board.rules)
    turn = (auctions := bidders.so_far(sight, own, np.zeros(1, int), bidders.paired(sight))).turn()
    chances = bidders.choice(bidders.shipped(auctions), auctions, turn).scores[0]
    options = np.flatnonzero(turn.allowed[0])
    amounts = turn.amounts[0, options]
    scores = chances[options]
    untaught = _is_untaught(sight)
    seldom_met = partners_extra_meld(board, sight.seat) > meld_bids.MELD_A_STEP  # so the network may be wrong
    tried = (scores > UNLIKELY) | ((untaught or seldom_met) & (options <= LEAST)) | board.rules.one_bid_each
    amounts = amounts[tried]
    scores = np.maximum(scores[tried], UNLIKELY)
    if len(amounts) > 1:
        [count] = narrowing.scaled([DEALS], effort)
        scores = (LOW_TRUST if untaught else TRUST) * scores + _worths(sight, amounts, count)
    amount = int(amounts[scores.argmax()])
    return Advice(Bid(amount or None), _reason(sight, amount))


def _reason(sight: Sight, amount: int) -> Reason | None:
    board = sight.board
    for bid in meld_bids.open_to(board, sight.seat):
        if bid.amount == amount and bid.shows == "aces":
            return Reason("It tells your partner that you hold aces around.")
        if bid.amount == amount and bid.shows == "meld":
            return Reason("It tells your partner of about {n} in melds.").given(n=bid.meld)
    if not amount and (high := auction.high_bid(board)) and board.form.allied(high[0], sight.seat):
        return Reason("Your partner has the bid, and your hand is not clearly better.")
    return None
