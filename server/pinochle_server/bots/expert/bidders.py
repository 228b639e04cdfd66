"""The others in an auction, as the expert imagines them: some bid as its network does, and some count."""

from typing import NamedTuple

import numpy as np

from pinochle_protocol.house import Rules
from pinochle_server.bots.appraisal import usual_worth
from pinochle_server.bots.endgame import points_needed
from pinochle_server.bots.expert.auctions import Auctions, Hands, Turn
from pinochle_server.bots.expert.network import Floats, Layers, bidder, forward
from pinochle_server.bots.expert.playouts import Array
from pinochle_server.rules.game import Sight

CAUTION = 55  # how far below its hand's worth one who counts stops bidding
CAUTION_SPREAD = 22
# The chance that a seat bids as the network does.
EXPERTS_LEARNED = 0.97
OTHERS_LEARNED = 0.4


class Styles(NamedTuple):
    """By auction and seat."""

    learned: Array
    caution: Array
    opening: Array


def styles(learned: Array, rules: Rules, rng: np.random.Generator) -> Styles:
    openings = rng.choice([0, usual_worth(rules) - 50, np.inf], learned.shape)
    return Styles(learned, rng.normal(CAUTION, CAUTION_SPREAD, learned.shape), openings)


def call_cost(rules: Rules, late: bool = False) -> float:
    """Points that a shorter auction is worth, for each call. More is at stake where cards are passed."""
    if late:
        return 1.0  # no game is given up for brevity
    return 14.0 if rules.pass_cards else 4.0


def paired(sight: Sight) -> Array:
    """By seat. Opponents who bid as the network does are taken to trust each other."""
    form = sight.board.form
    return np.array([sight.expert_partner or not form.allied(seat, sight.seat) for seat in form.seats])


def auctions_at(sight: Sight, hands: Hands, deals: Array, paired: Array) -> Auctions:
    """At this table and score, before the first call."""
    needs = points_needed(sight)
    board = sight.board
    return Auctions(hands, deals, board.dealer, board.rules, paired, np.array(needs) if needs else None)


def so_far(sight: Sight, hands: Hands, deals: Array, paired: Array) -> Auctions:
    """After the calls that have been made."""
    auctions = auctions_at(sight, hands, deals, paired)
    for _seat, amount in sight.board.bids:
        auctions.call(amount or 0)
    return auctions


def shipped(auctions: Auctions) -> Layers:
    return bidder(auctions.rules, auctions.is_late)


class Choice(NamedTuple):
    activations: list[Floats]
    scores: Array  # the log of each option's chance


def choice(layers: Layers, auctions: Auctions, turn: Turn) -> Choice:
    values = forward(layers, auctions.inputs(turn))
    scores = np.where(turn.allowed, values[-1], np.float32(-1e4))
    scores = np.maximum(scores - scores.max(axis=1, keepdims=True), -30)
    return Choice(values, scores - np.log(np.exp(scores).sum(axis=1, keepdims=True)))


def next_calls(
    layers: Layers, auctions: Auctions, seats: Styles, rng: np.random.Generator
) -> tuple[Turn, Choice, Array]:
    """Make one more call in each auction. Gives what the network made of it, and the option that it drew."""
    turn = auctions.turn()
    learned, caution, opening = (values[turn.rows, turn.seat] for values in seats)
    made = choice(layers, auctions, turn)
    options = (made.scores + rng.gumbel(size=made.scores.shape)).argmax(axis=1)
    drawn = turn.amounts[np.arange(len(options)), options]
    auctions.call(np.where(learned, drawn, auctions.counted(turn, caution, opening)))
    return turn, made, options
