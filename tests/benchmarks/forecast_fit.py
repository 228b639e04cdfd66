"""Fit the figures in bots/expert/forecast_correction.py: python -m tests.benchmarks.forecast_fit FILE

FILE is from won_contracts. What the samples made of each contract is kept in FILE.samples for the next fit.
"""

import argparse
import pickle
from pathlib import Path

import numpy as np

from pinochle_protocol.forecast import BIN
from pinochle_protocol.house import PRESETS
from pinochle_server.bots.appraisal import best_suit
from pinochle_server.bots.expert import forecast, forecast_correction, pass_inference
from pinochle_server.bots.expert.reading import logistic
from pinochle_server.rules.tricks import points_in_play
from tests.benchmarks import won_contracts

# Most bids are easy to make, so higher ones tell more. These are in shares of the trick points in play.
HIGHER = np.array([0, 0.08, 0.16, 0.24, 0.32])
WEIGHTS = np.array([3, 1, 1, 1, 1]) / 7
LIKELY_COST = 5  # the spread of a prior, which settles what the tables cannot tell apart
LEAST_BLUR = 0.5


def samples(contract):
    sight = won_contracts.sight_at_bid(contract)
    deals = forecast.sampled(sight)
    [weights] = pass_inference.weights(
        sight, won_contracts.levels(contract), deals, np.array(contract.calls[-1:])
    )
    return forecast.played(sight, deals, best_suit(sight)), weights


class Evidence:
    """One preset's contracts. For each, and each bid: how its samples fell, and whether it was made."""

    def __init__(self, rules, contracts_and_samples):
        most = points_in_play(rules)
        self.margins = np.arange(-most, most + BIN, BIN) + BIN / 2
        self.unit = most / 100
        rows = []
        for contract, (ideal, weights) in contracts_and_samples:
            bids = contract.calls[-1] + HIGHER * most // BIN * BIN
            needed = np.maximum(bids[:, None] - ideal.melds[:, ideal.side], rules.tricks_to_save)
            weights = weights * ~ideal.thrown_in
            bins = ((ideal.tricks[:, ideal.side] - needed + most) // BIN).astype(int)
            in_doubt = (needed > 0) & (needed <= most)
            spread = [
                np.bincount(row[doubtful], weights[doubtful], len(self.margins))
                for row, doubtful in zip(bins, in_doubt, strict=True)
            ]
            shares = forecast_correction.shares(ideal.sight, won_contracts.levels(contract))
            rows.append((spread, (needed <= 0) @ weights, contract.made & (contract.points >= bids), *shares))
        self.spread, self.sure, self.made, self.defenders, self.partner = map(
            np.array, zip(*rows, strict=True)
        )

    def loss(self, figures):
        """The log loss. `figures` has a row for each field of a Correction."""
        against, beside, blur = figures
        if blur.min() < LEAST_BLUR:
            return np.inf
        lost = self.unit * (self.defenders @ against + self.partner @ beside)
        reached = logistic((self.margins - lost[:, None]) / (self.unit * self.defenders @ blur)[:, None])
        chances = (self.sure + np.einsum("cbm,cm->cb", self.spread, reached)).clip(0.003, 0.997)
        prior = (beside**2).sum() / (2 * LIKELY_COST**2)
        return prior - (np.log(np.where(self.made, chances, 1 - chances)) @ WEIGHTS).sum()


def fit(evidence):
    """By ever smaller steps in each figure. A `normal` partner costs nothing."""
    figures = np.array([[0.0] * 3, [0.0] * 3, [4.0] * 3])
    moves = np.delete(np.eye(9), 3 + forecast_correction.LEVELS.index("normal"), axis=0).reshape(-1, 3, 3)
    least = evidence.loss(figures)
    for step in (2, 1, 0.5, 0.2, 0.1):
        before = np.inf
        while least < before:
            before = least
            for move in (*moves, *-moves):
                if (loss := evidence.loss(figures + step * move)) < least:
                    figures, least = figures + step * move, loss
    return forecast_correction.Correction(*map(tuple, figures.round(1).tolist()))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file")
    path = parser.parse_args().file
    contracts, kept = won_contracts.read(path), Path(path + ".samples")
    sampled = pickle.loads(kept.read_bytes()) if kept.exists() else []
    sampled += map(samples, contracts[len(sampled) :])
    kept.write_bytes(pickle.dumps(sampled))
    for preset, rules in PRESETS.items():
        if own := [each for each in zip(contracts, sampled, strict=True) if each[0].rules == preset]:
            print(f'"{preset}": {fit(Evidence(rules, own))},')


if __name__ == "__main__":
    main()
