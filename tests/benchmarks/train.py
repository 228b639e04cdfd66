"""Learns the expert's two networks by self-play: python -m tests.benchmarks.train [--refine]

The player is improved by policy gradient. The judge, which sees every card, is its baseline.
"""

import argparse
from pathlib import Path

import numpy as np

from pinochle_protocol.house import DEFAULT, Rules
from pinochle_server.bots.expert import counting, network
from pinochle_server.bots.expert.network import activations, bits
from pinochle_server.bots.expert.playouts import JUDGE_SCALE, Playouts, trump_first

HANDS = 256  # a round
LAMBDA = 0.85  # how far a move is judged by what followed, rather than by the judge


class Learner:
    def __init__(self, sizes, rng):
        self.layers = []
        for inputs, outputs in zip(sizes, sizes[1:], strict=False):  # noqa: RUF007
            spread = (2 / inputs) ** 0.5 * (0.1 if outputs == sizes[-1] else 1)
            self.layers += [rng.normal(0, spread, (inputs, outputs)).astype("f4"), np.zeros(outputs, "f4")]
        self.moments = [np.zeros((2, *layer.shape), "f4") for layer in self.layers]
        self.steps = 0

    def learn(self, passes, errors, rate):
        """One step of Adam, from each forward pass's activations and the loss's gradient at its outputs."""
        gradients = [np.zeros_like(layer) for layer in self.layers]
        for values, error in zip(passes, errors, strict=True):
            for depth in reversed(range(len(values) - 1)):
                gradients[2 * depth] += values[depth].T @ error
                gradients[2 * depth + 1] += error.sum(axis=0)
                if depth:
                    error = (error @ self.layers[2 * depth].T) * (values[depth] > 0)
        self.steps += 1
        for layer, gradient, (mean, square) in zip(self.layers, gradients, self.moments, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            mean[np.abs(mean) < 1e-20] = square[square < 1e-20] = 0  # subnormal floats are slow
            layer -= rate * mean / (np.sqrt(square / (1 - 0.99**self.steps)) + 1e-5)


def dealt(rng, rules):
    """Random deals, declared mostly by the best hand in its best suit."""
    faces = rng.permuted(np.tile(np.arange(48) // 2, (HANDS, 1)), axis=1).reshape(HANDS, 4, 12)
    hands = (faces[..., None] == np.arange(24)).sum(axis=2, dtype=np.int8)
    worth = counting.worth(hands, counting.melds(hands, rules), rules)
    keenness = worth + rng.normal(0, 15, (HANDS, 4, 4)) + rng.normal(0, 50, (HANDS, 4, 1))
    declarer, trump = np.divmod(keenness.reshape(HANDS, 16).argmax(axis=1), 4)
    for suit in range(1, 4):
        hands[trump == suit] = trump_first(hands[trump == suit], suit)
    return Playouts(hands, declarer, rules)


def one_round(player, judge, rng, rules, rate, curiosity):
    hands, steps = dealt(rng, rules), []
    while hands.played < 48:
        legal, side, before = hands.legal(), 1 - 2 * (hands.seat & 1), hands.taken @ [1, -1]
        known = hands.knowledge(legal)
        seen, judged = activations(player.layers, known), activations(judge.layers, hands.everything(known))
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


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=15_000)
    parser.add_argument("--to", type=Path, default=Path(network.__file__).with_name("weights.npz"))
    parser.add_argument("--refine", action="store_true", help="go on from the present weights, more gently")
    arguments = parser.parse_args()
    rng, vigour = np.random.default_rng(1 + arguments.refine), 0.4 if arguments.refine else 1
    player, judge = Learner((192, 96, 64, 24), rng), Learner((384, 96, 32, 1), rng)
    if arguments.refine:
        player.layers, judge.layers = network.learned("player"), network.learned("judge")
    for done in range(1, arguments.rounds + 1):
        left = vigour * (1 - done / arguments.rounds)
        counters = str(rng.choice(["simple", "simple", "classic", "middle"]))
        house = Rules(must_trump=rng.random() < 0.6, must_beat=rng.random() < 0.6, counters=counters)
        one_round(
            player,
            judge,
            rng,
            DEFAULT if done % 4 else house,
            0.0001 * vigour + 0.002 * left,
            0.002 + 0.012 * left,
        )
        if done % 500 == 0 or not left:
            nets = {"player": player.layers, "judge": judge.layers}
            named = {f"{name}{n}": layer.astype("f2") for name in nets for n, layer in enumerate(nets[name])}
            np.savez_compressed(arguments.to, **named)
            print(f"{done} of {arguments.rounds} rounds", flush=True)


if __name__ == "__main__":
    main()
