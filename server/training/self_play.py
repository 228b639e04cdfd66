"""Playing rounds of hands, and learning from each.

The player is improved by policy gradient. The judge, which sees every card, is its baseline.
"""

import numpy as np

from pinochle_protocol.house import Rules
from pinochle_server.bots.expert import appraisal
from pinochle_server.bots.expert.network import activations, bits
from pinochle_server.bots.expert.playouts import JUDGE_SCALE, Playouts, trump_first
from training.learner import Learner

HANDS = 256  # a round
LAMBDA = 0.85  # how far a move is judged by what followed, rather than by the judge


def _dealt(rng: np.random.Generator, rules: Rules) -> Playouts:
    """Random deals, declared mostly by the best hand in its best suit."""
    faces = rng.permuted(np.tile(np.arange(48) // 2, (HANDS, 1)), axis=1).reshape(HANDS, 4, 12)
    hands = (faces[..., None] == np.arange(24)).sum(axis=2, dtype=np.int8)
    worth = appraisal.worth(hands, appraisal.melds(hands, rules), rules)
    keenness = worth + rng.normal(0, 15, (HANDS, 4, 4)) + rng.normal(0, 50, (HANDS, 4, 1))
    declarer, trump = np.divmod(keenness.reshape(HANDS, 16).argmax(axis=1), 4)
    for suit in range(1, 4):
        hands[trump == suit] = trump_first(hands[trump == suit], suit)
    return Playouts(hands, declarer, rules)


def one_round(
    player: Learner, judge: Learner, rng: np.random.Generator, rules: Rules, rate: float, curiosity: float
) -> None:
    hands, steps = _dealt(rng, rules), []
    while hands.played < 48:
        legal, side, before = hands.legal(), 1 - 2 * (hands.seat & 1), hands.taken @ [1, -1]
        known = hands.player_inputs(legal)
        seen, judged = activations(player.layers, known), activations(judge.layers, hands.judge_inputs(known))
        scores = np.where(bits(legal[:, None])[:, :24], seen[-1], np.float32(-1e4))
        scores -= scores.max(axis=1, keepdims=True)
        chances = np.exp(np.maximum(scores, -30)) * (scores > -30)
        chances /= chances.sum(axis=1, keepdims=True)
        faces = (scores + rng.gumbel(size=scores.shape)).argmax(axis=1)
        hands.play(faces)
        steps.append(
            (seen, judged, scores, chances, faces, side, (hands.taken @ [1, -1] - before) / JUDGE_SCALE)
        )
    following, advantage, player_errors, judge_errors = 0, 0, [], []
    for _seen, judged, scores, chances, faces, side, gained in reversed(steps):
        value = judged[-1][:, 0] * side  # for team 0, like `gained`
        advantage = gained + following - value + LAMBDA * advantage
        following, own = value, (advantage * side).astype("f4")[:, None]
        surprise = scores - (chances * scores).sum(axis=1, keepdims=True)
        player_errors.append(
            (chances - (faces[:, None] == np.arange(24))) * own + curiosity * chances * surprise
        )
        judge_errors.append(-own)
    player.learn([step[0] for step in steps], player_errors[::-1], rate)
    judge.learn([step[1] for step in steps], judge_errors[::-1], rate)
