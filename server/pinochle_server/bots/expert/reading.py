"""What the others' calls, and their choice of cards to keep, tell of their hands."""

import numpy as np

from pinochle_protocol.cards import FACES, SUITS
from pinochle_protocol.house import Rules
from pinochle_protocol.view import MeldBid
from pinochle_server.bots.appraisal import A_TRICK
from pinochle_server.bots.expert import appraisal
from pinochle_server.bots.expert.playouts import Array
from pinochle_server.rules import meld_bids
from pinochle_server.rules.auction import STEP
from pinochle_server.rules.form import form_of
from pinochle_server.rules.game import Sight
from pinochle_server.rules.melds import SETS
from pinochle_server.rules.tricks import points_in_play

# People and bots stop bidding about this far below their hand's worth, give or take the spread.
CAUTION, SPREAD = 50, 20
CAUTION_OVER_PARTNER = 130
JUMP_ROOM = 130  # a bid is seldom further than this below the hand's worth...
PARTNERS_CREEPING, OPPONENTS_CREEPING = 0.15, 0.6  # ...but for so many players, who only ever raise a little
NOISE = 0.02  # the chance that a call says nothing about the hand
# How much likelier a trump, and an ace, are to be in each place once cards have been exchanged.
AFTER_PASSING = {"declarer": (3.2, 2.0), "partner": (0.3, 0.5)}
AFTER_BURYING = {"declarer": (2.2, 1.5), "aside": (0.03, 0.03)}


def logistic(x: Array) -> Array:
    chance: Array = 0.5 + 0.5 * np.tanh(x / 2)
    return chance


def spread(rules: Rules) -> float:
    """It is wider where tricks are worth more."""
    return SPREAD * max(1, points_in_play(rules) / form_of(rules).hand_size / A_TRICK)


def _exchanged(sight: Sight) -> list[int]:
    """The seats whose hands are no longer those that bid."""
    board = sight.board
    if board.declarer is None or board.kitty:
        return [] if board.declarer is None else [board.declarer]
    begun = board.rules.pass_cards and (board.melds or sight.passed)
    return [board.declarer, *board.form.partners(board.declarer)] if begun else []


def leanings(sight: Sight) -> Array:
    """By place in the deal and face: how likely a card is to be there, beside other places."""
    board, form = sight.board, sight.board.form
    table = np.ones((len(form.deal_sizes), len(FACES)))
    if not (board.trump and (seats := _exchanged(sight))):
        return table
    places = {"declarer": seats[0], "partner": seats[-1], "aside": -1}
    for role, (trump, ace) in (AFTER_BURYING if board.kitty else AFTER_PASSING).items():
        table[places[role]] = [
            trump if face[1] == board.trump else ace if face[0] == "A" else 1 for face in FACES
        ]
    return table


def _fit_to_meld_bid(said: MeldBid, hands: Array, rules: Rules) -> Array:
    if said.shows == "aces":
        return np.where(hands[:, [appraisal.PLACE[ace] for ace in SETS["aces"]]].all(axis=1), 1, NOISE)
    off = (appraisal.melds_under_any_trump(hands, rules) - said.meld - 30) / meld_bids.MELD_A_STEP
    fit: Array = NOISE / 4 + np.exp(-4 * off**2)
    return fit


def _calls(sight: Sight) -> tuple[dict[int, int], dict[int, int]]:
    """By seat: its latest free bid to declare; and the worth that it lacked, if it has passed since."""
    board, said = sight.board, meld_bids.made(sight.board)
    bid: dict[int, int] = {}
    lacked: dict[int, int] = {}
    leader, high = None, board.rules.min_bid - STEP
    for seat, amount in board.bids:
        if amount is None:
            over_partner = leader is not None and board.form.allied(leader, seat)
            level = high + STEP + (CAUTION_OVER_PARTNER if over_partner else CAUTION)
            lacked[seat] = min(level, lacked.get(seat, level))
            continue
        forced = leader is None and seat == board.dealer and amount == board.rules.min_bid
        shows_meld = seat in said and said[seat].amount == amount and said[seat].shows != "declare"
        if not (forced or shows_meld):
            bid[seat] = amount
        leader, high = seat, amount
        lacked.pop(seat, None)
    return bid, lacked


def fit_to_auction(sight: Sight, deals: Array) -> Array:
    board, fit, width = sight.board, np.ones(len(deals)), spread(sight.board.rules)
    (bid, lacked), said = _calls(sight), meld_bids.made(board)
    for seat in dict(board.bids).keys() - {sight.seat, *_exchanged(sight)}:
        worths = appraisal.worth(deals[:, seat], board.rules)
        best = np.maximum.reduce([*worths.T])
        if seat in said and said[seat].shows != "declare":
            fit *= _fit_to_meld_bid(said[seat], deals[:, seat], board.rules)
        if seat in bid:
            fit *= NOISE + logistic((best - bid[seat] - CAUTION) / width)
        if seat in bid and seat not in said:
            creeping = PARTNERS_CREEPING if board.form.allied(seat, sight.seat) else OPPONENTS_CREEPING
            fit *= creeping + (1 - creeping) * logistic((bid[seat] + JUMP_ROOM - best) / width)
        if seat in lacked:
            fit *= NOISE + logistic((lacked[seat] - best) / width)
        if board.trump and seat == board.declarer:
            fit *= NOISE + np.exp((worths[:, SUITS.index(board.trump)] - best) / 12)
    return fit
