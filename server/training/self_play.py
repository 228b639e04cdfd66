"""Playing rounds of hands, and learning from each.

The player is improved by policy gradient. The judge, which sees every card, is its baseline.
"""

from typing import NamedTuple

import numpy as np

from pinochle_protocol.cards import FACES, SUITS
from pinochle_protocol.house import Rules
from pinochle_server.bots.expert import appraisal, casual, exchange
from pinochle_server.bots.expert.network import Floats, activations, bits
from pinochle_server.bots.expert.playouts import JUDGE_SCALE, Array, Playouts, best_legal, trump_first
from pinochle_server.rules.game_form import Form, form_of
from training.learner import Learner

HANDS = 256  # a round
LAMBDA = 0.85  # how far a move is judged by what followed, rather than by the judge
CASUAL = 0.15  # of seats, so that the player does not count on others playing as it does
ODD_EXCHANGE = 0.25  # of hands, so that the judge can price passes that the rule of thumb would not make


def _swap_a_card(deals: Array, one: int, other: int, rng: np.random.Generator) -> None:
    odd = rng.random((len(deals), 1)) < ODD_EXCHANGE
    for source, target in ((one, other), (other, one)):
        faces = (rng.random(deals[:, source].shape) * (deals[:, source] > 0)).argmax(axis=1)
        exchange.move(deals, (faces[:, None] == np.arange(len(FACES))) & odd, source, target)


def shuffled(rng: np.random.Generator, form: Form, count: int) -> Array:
    deck = rng.permuted(np.tile([appraisal.PLACE[card] for card in form.deck.cards], (count, 1)), axis=1)
    parts = np.split(deck, np.cumsum(form.deal_sizes)[:-1], axis=1)
    faces = np.arange(len(FACES))
    return np.stack([(part[..., None] == faces).sum(axis=1, dtype=np.int8) for part in parts], 1)


def dealt(rng: np.random.Generator, rules: Rules) -> Playouts:
    """Random deals, each turned so that seat 0 declares: mostly the best hand, in its best suit."""
    form = form_of(rules)
    rows = np.arange(HANDS)[:, None]
    deals = shuffled(rng, form, HANDS)
    keenness = appraisal.worth(deals[:, : form.players], rules).max(axis=2)
    keenness = keenness + rng.normal(0, 50, keenness.shape)
    deals[:, : form.players] = deals[rows, (keenness.argmax(axis=1)[:, None] + form.seats) % form.players]
    deals = exchange.with_kitty_taken(deals, 0, rules)
    trumps = (appraisal.worth(deals[:, 0], rules) + rng.normal(0, 15, (HANDS, len(SUITS)))).argmax(axis=1)
    for suit in np.unique(trumps):
        deals[trumps == suit] = trump_first(exchange.completed(deals[trumps == suit], 0, suit, rules), suit)
    if form.kitty or rules.pass_cards:
        _swap_a_card(deals, 0, exchange.discard_place(0, rules), rng)
    return Playouts(deals, 0, rules)


class Step(NamedTuple):
    seen: list[Floats]  # the activations of the player
    judged: list[Floats]
    scores: Array
    chances: Array
    faces: Array
    sides: Array  # in the order of the judge's answers
    gained: Array  # by side, beyond an even share
    learning: Array  # the hands in which the player chose


def _step(hands: Playouts, player: Learner, judge: Learner, casuals: Array, rng: np.random.Generator) -> Step:
    legal = hands.legal()
    sides = hands.sides_from_actor()
    before = hands.taken.copy()
    known = hands.player_inputs(legal)
    allowed = bits(legal[:, None])[:, : len(FACES)]
    seen = activations(player.layers, known)
    judged = activations(judge.layers, hands.judge_inputs(known))
    scores = np.where(allowed, seen[-1], np.float32(-1e4))
    scores -= scores.max(axis=1, keepdims=True)
    chances = np.exp(np.maximum(scores, -30)) * (scores > -30)
    chances /= chances.sum(axis=1, keepdims=True)
    faces = (scores + rng.gumbel(size=scores.shape)).argmax(axis=1)
    learning = ~casuals[np.arange(HANDS), hands.seat]
    habit = casual.scores(known, hands.ahead(), hands.place, hands.form.players)
    faces = np.where(learning, faces, best_legal(habit, legal))
    hands.play(faces)
    gained = (hands.taken - before) / JUDGE_SCALE
    gained -= gained.mean(axis=1, keepdims=True)
    return Step(seen, judged, scores, chances, faces, sides, gained, learning)


def one_round(
    player: Learner, judge: Learner, rng: np.random.Generator, rules: Rules, rate: float, curiosity: float
) -> None:
    hands = dealt(rng, rules)
    casuals = rng.random((HANDS, hands.form.players)) < CASUAL
    steps = [_step(hands, player, judge, casuals, rng) for _ in range(hands.length)]
    following = advantage = np.zeros(hands.taken.shape, "f4")
    player_errors = []
    judge_errors = []
    for step in reversed(steps):
        value = np.take_along_axis(step.judged[-1], step.sides.argsort(axis=1), axis=1)
        advantage = (step.gained + following - value + LAMBDA * advantage).astype("f4")
        following = value
        from_actor = np.take_along_axis(advantage, step.sides, axis=1)
        # Defenders gain by their own points, and as much by keeping points from the declarers, side 0.
        own = np.where(step.sides[:, :1] == 0, from_actor[:, :1], (from_actor[:, :1] - advantage[:, :1]) / 2)
        surprise = step.scores - (step.chances * step.scores).sum(axis=1, keepdims=True)
        pull = (step.chances - (step.faces[:, None] == np.arange(len(FACES)))) * own
        player_errors.append((pull + curiosity * step.chances * surprise) * step.learning[:, None])
        judge_errors.append(-from_actor)
    player.learn([step.seen for step in steps], player_errors[::-1], rate)
    judge.learn([step.judged for step in steps], judge_errors[::-1], rate)
