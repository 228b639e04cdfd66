"""Bidding and naming trump: try each call in sampled deals, and run the auction on from it."""

import numpy as np

from pinochle_protocol.cards import SUITS
from pinochle_server.bots.advice import Advice, Reason
from pinochle_server.bots.appraisal import expected_points, sound_suits
from pinochle_server.bots.endgame import is_all_in, may_end
from pinochle_server.bots.expert import bidders, contracts, narrowing, reading, result_value, sampling
from pinochle_server.bots.expert.appraisal import counts_of
from pinochle_server.bots.expert.auctions import LEAST, Auctions, Hands, Turn, appraised
from pinochle_server.bots.expert.auctions import PASS as PASSING
from pinochle_server.bots.expert.network import bidder
from pinochle_server.bots.expert.playouts import Array
from pinochle_server.bots.meld_bidding import partners_extra_meld
from pinochle_server.rules import auction, meld_bids
from pinochle_server.rules.game import Sight
from pinochle_server.rules.hand import can_redeal
from pinochle_server.rules.moves import PASS, Bid, Redeal, Trump

DEALS = 200
PLAINLY_WORSE = 70  # a suit that counts so much less than the best is not tried
TRUST = 8  # points by which trials must favour a call, for each factor of e in the odds against it
LATE_TRUST = 1  # likewise where the network was not taught, as near the end of a game
DESPERATE = 0.6  # a hand too poor to bid does so only if passing leaves less than this of an even chance
UNLIKELY = -4  # a call whose chance has a lower log is not tried, unless this hand may end the game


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


def _so_far(sight: Sight, hands: Hands, deals: Array) -> Auctions:
    auctions = Auctions(hands, deals, sight.board.dealer, sight.board.rules, bidders.paired(sight))
    for _seat, amount in sight.board.bids:
        auctions.call(amount or 0)
    return auctions


def _worths(sight: Sight, amounts: Array, count: int) -> Array:
    """Of each of these calls, on average."""
    rules = sight.board.rules
    rng = sampling.generator(sight)
    deals = sampling.sample(sight, count, rng)
    hands = appraised(deals[:, : sight.board.form.players], rules)
    learned = rng.random(hands.worth.shape) < reading.read_auction(sight, hands)[1]
    learned[:, sight.seat] = True
    auctions = _so_far(sight, hands, np.tile(np.arange(count), len(amounts)))
    seats = bidders.Styles(*(values[auctions.deals] for values in bidders.styles(learned, rules, rng)))
    auctions.call(np.repeat(amounts, count))
    while len(auctions.going):
        bidders.next_calls(bidder(rules), auctions, seats, rng)
    call_cost = 0.0 if is_all_in(sight) else bidders.call_cost(rules)  # no game is given up for brevity
    worths = -call_cost * auctions.calls * np.all(seats.learned, axis=1)
    for seat in np.unique(auctions.leader).tolist():
        won = auctions.leader == seat
        if seat < 0:
            worths[won] += result_value.of_void_deal(sight)
            continue
        declared = contracts.in_best_suit(sight, deals, seat).only(auctions.deals[won])
        worths[won] += declared.value(auctions.high[won])
    means: Array = worths.reshape(len(amounts), -1).mean(axis=1)
    return means


def _open_to_the_score(sight: Sight, turn: Turn) -> None:
    """With the game at stake, a hand too poor to bid may have to, and one with melds to show may pass."""
    turn.allowed[:, PASSING] |= auction.can_pass(sight.board) & (turn.hand.certain < turn.lowest)
    turn.allowed[:, LEAST] |= (turn.hand.worth > 0) & ~turn.over_partner


def choose_bid(sight: Sight, effort: float) -> Advice:
    board = sight.board
    if can_redeal(board, sight.cards):
        return Advice(Redeal(), Reason("With so many nines and no melds, you may ask for a new deal."))
    if auction.lowest_bid(board) is None:
        return Advice(PASS, Reason("No higher bid exists."))
    own = appraised(np.tile(counts_of(sight.cards), (1, board.form.players, 1)), board.rules)
    turn = (auctions := _so_far(sight, own, np.zeros(1, int))).turn()
    chances = bidders.choice(bidder(board.rules), auctions, turn).scores[0]
    too_poor = not turn.allowed[0, LEAST]
    if is_all_in(sight):
        _open_to_the_score(sight, turn)
    options = np.flatnonzero(turn.allowed[0])
    amounts = turn.amounts[0, options]
    scores = chances[options]
    # The network knows nothing of the score, of a single call, or of a dealer who may pass the deal out.
    may_void = board.rules.all_pass == "redeal" and sight.seat == board.dealer and not auction.high_bid(board)
    untaught = may_end(sight) or may_void or board.rules.one_bid_each
    seldom_met = partners_extra_meld(board, sight.seat) > meld_bids.MELD_A_STEP  # so the network may be wrong
    tried = (scores > UNLIKELY) | ((untaught or seldom_met) & (options <= LEAST)) | board.rules.one_bid_each
    amounts = amounts[tried]
    scores = np.maximum(scores[tried], UNLIKELY)
    if len(amounts) > 1:
        [count] = narrowing.scaled([DEALS], effort)
        worths = _worths(sight, amounts, count)
        scores = (LATE_TRUST if untaught else TRUST) * scores + worths
        even = result_value.of_a_win(board.rules) / board.form.side_count
        if too_poor and not amounts[0] and worths[0] > DESPERATE * even:
            # Trials flatter a bluff, since the imagined others seldom leave it in.
            scores[options[tried] == LEAST] = -np.inf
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
