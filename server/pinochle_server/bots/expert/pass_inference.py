"""What winning the auction would tell of the other hands: that nobody cared to bid more."""

from collections.abc import Sequence

import numpy as np

from pinochle_protocol.fields import Level
from pinochle_server.bots import easy, normal
from pinochle_server.bots.expert import bidders, reading
from pinochle_server.bots.expert.auctions import PASS, Auctions, Hands, appraised
from pinochle_server.bots.expert.playouts import Array
from pinochle_server.rules.game import Sight

CAUTIONS = bidders.CAUTION + bidders.CAUTION_SPREAD * np.array([-1, 0, 1])  # since no limit is known exactly
EASY_CAUTION = easy.CAUTION - normal.CAUTION
ODD_PASS = 0.05  # the weight left to a hand that should have bid


def _by_level(sight: Sight, hands: Hands, experts: Array) -> Array:
    """The deals were drawn without knowing who bids as the network does. This makes up for that."""
    learned = reading.read_auction(sight, hands)[1]
    known = np.where(experts, bidders.EXPERTS_LEARNED, 1 - bidders.EXPERTS_LEARNED)
    guessed = bidders.OTHERS_LEARNED
    by_seat = learned * known / guessed + (1 - learned) * (1 - known) / (1 - guessed)
    likely: Array = by_seat.prod(axis=1)
    return likely


def _passes(auctions: Auctions, levels: Sequence[Level]) -> Array:
    """In each auction, the chance that the seat to act passes."""
    turn = auctions.turn()
    level = levels[turn.seat[0]]
    if level == "expert":
        return np.exp(bidders.choice(bidders.shipped(auctions), auctions, turn).scores[:, PASS])
    cautions = CAUTIONS[:, None] + EASY_CAUTION * (level == "easy")
    passes: Array = (auctions.counted(turn, cautions, np.zeros(1)) == 0).mean(axis=0)
    return passes


def weights(sight: Sight, levels: Sequence[Level], deals: Array, bids: Array) -> Array:
    """By bid and deal: how likely the deal is, if this seat bids so much now and everyone else passes."""
    board = sight.board
    form = board.form
    hands = appraised(deals[:, : form.players], board.rules)
    experts = np.array([level == "expert" for level in levels])
    likely = np.tile(_by_level(sight, hands, experts), len(bids))
    if board.stage == "bidding":
        paired = np.array([experts[[seat, *form.partners(seat)]].all() for seat in form.seats])
        rows = np.tile(np.arange(len(deals)), len(bids))
        auctions = bidders.so_far(sight, hands, rows, paired)
        auctions.seat[:] = sight.seat  # a player may ask out of turn
        auctions.call(np.repeat(bids, len(deals)))
        for _ in range(form.players - 1):
            if len(auctions.going):
                likely *= ODD_PASS + _passes(auctions, levels)
                auctions.call(0)
    likely = likely.reshape(len(bids), -1)
    shares: Array = likely / likely.sum(axis=1, keepdims=True)
    return shares
