"""Passing and burying by search: the likeliest sets of cards are each tried in many sampled deals."""

from collections import Counter
from itertools import combinations

import numpy as np

from pinochle_protocol.cards import SUITS, Card, in_order
from pinochle_server.bots import passing
from pinochle_server.bots.advice import Advice, Reason
from pinochle_server.bots.expert import contracts, exchange, narrowing, sampling
from pinochle_server.bots.expert.appraisal import counts_of, melds_under
from pinochle_server.bots.expert.playouts import Array
from pinochle_server.rules.game import Sight
from pinochle_server.rules.moves import Bury, Give

ROUNDS = (32, 128, 400)
SPARE_CARDS = 4  # considered, beyond those that the rule of thumb picks
CONVENTION = 0.1  # the weight of that rule beside the trials: a partner expects it, and the judge can err


def _candidates(sight: Sight) -> dict[tuple[Card, ...], float]:
    """Each with the rule of thumb's liking for it."""
    trump = sight.board.trump or ""
    count = passing.number_due(sight)

    def liking(cards: tuple[Card, ...]) -> float:
        if sight.seat == sight.board.declarer:
            return -sum(passing.use_if_kept(card, trump, sight.board.rules) for card in cards)
        return sum(passing.use_to_declarer(card, trump, card in cards[:n]) for n, card in enumerate(cards))

    pool = Counter(passing.cards_to_part_with(sight, count + SPARE_CARDS))
    liked = sorted(sight.cards, key=lambda card: -liking((card,)))
    pool |= Counter(liked[:count])  # though they break a meld
    sets = [*dict.fromkeys(combinations(in_order(pool.elements()), count))]
    if not sight.board.rules.bury_trump:
        forced = max(0, count - sum(card[1] != trump for card in sight.cards))
        sets = [cards for cards in sets if sum(card[1] == trump for card in cards) == forced]
    own = counts_of(sight.cards)
    kept = melds_under(own - np.array([*map(counts_of, sets)]), trump, sight.board.rules)
    return {cards: CONVENTION * (liking(cards) + meld) for cards, meld in zip(sets, kept, strict=True)}


def choose_cards(sight: Sight, effort: float) -> Advice:
    board = sight.board
    rounds = narrowing.scaled(ROUNDS, effort)
    candidates = _candidates(sight)
    declarer = board.declarer
    trump = board.trump
    contract = board.contract
    assert declarer is not None and trump and contract
    deals = sampling.sample(sight, rounds[-1], sampling.generator(sight))
    sets = [*candidates]
    counts = np.array([counts_of(cards) for cards in sets])
    target = exchange.discard_place(declarer, board.rules) if sight.seat == declarer else declarer

    def trial(moves: Array, rows: Array) -> Array:
        hands = deals[rows]
        exchange.move(hands, counts[moves], sight.seat, target)
        done = sight.seat == declarer
        return contracts.estimate(sight, hands, declarer, SUITS.index(trump), done).value(contract)

    cards = sets[narrowing.best_of(np.array([*candidates.values()]), trial, rounds)[0]]
    if sight.seat != declarer:
        return Advice(Give(cards), Reason("These helped your partner most in trial deals."))
    reason = Reason("In trial deals, these cost the least in melds and tricks together.")
    return Advice(Bury(cards) if board.kitty else Give(cards), reason)
