"""Fit the figures in bots/expert/handicap.py: python -m tests.benchmarks.forecast_fit FILE

FILE is from won_contracts. What the samples made of each contract is kept in FILE.samples for the next fit.
"""

import argparse
import pickle
from pathlib import Path

import numpy as np

from pinochle_server.bots.appraisal import best_suit
from pinochle_server.bots.expert import forecast, handicap, winning_bid
from tests.benchmarks import won_contracts

HIGHER = np.array(
    [0, 0, 20, 50, 80]
)  # most bids are easy to make, so higher ones tell more; its own counts twice
LIKELY_COST = 5  # the spread of a prior, which settles what the tables cannot tell apart
BLURS = (2, 3, 4)


def samples(contract):
    sight = won_contracts.sight_at_bid(contract)
    deals = forecast.sampled(sight)
    [weights] = winning_bid.weights(
        sight, won_contracts.levels(contract), deals, np.array(contract.calls[-1:])
    )
    return forecast.played(sight, deals, best_suit(sight)), weights


def surprise(contract, ideal, weights, costs, blur):
    """The log loss, at each of these costs."""
    bids, unit = contract.calls[-1] + HIGHER, handicap.unit(ideal.sight)
    made = (contract.made & (contract.points >= bids))[:, None, None]
    # Losing trick points is like needing more of them, both to reach the bid and to save the hand.
    needed = np.maximum(bids[:, None] - ideal.melds[:, ideal.side], ideal.sight.board.rules.tricks_to_save)
    real = ideal._replace(error=blur * unit)
    reached = real._reaching(ideal.tricks[:, ideal.side] - unit * costs[:, None], needed[:, None])
    chances = np.where(made, reached * ~ideal.thrown_in, 1 - reached * ~ideal.thrown_in) @ weights
    return -np.log(chances.clip(0.005)).sum(axis=0) / len(bids)


def fit(contracts, sampled, blur):
    """The loss and the costs, by Newton's method."""
    causes = np.array(
        [
            [*handicap.causes(ideal.sight, won_contracts.levels(contract)).values()]
            for contract, (ideal, _) in zip(contracts, sampled, strict=True)
        ],
        float,
    )
    costs, prior = np.zeros(causes.shape[1]), np.eye(causes.shape[1]) / LIKELY_COST**2
    for _ in range(5):
        nearby = (causes @ costs)[:, None] + np.array([-1, 0, 1])
        rows = zip(contracts, sampled, nearby, strict=True)
        less, here, more = np.array([surprise(each, *trials, at, blur) for each, trials, at in rows]).T
        curvature = causes.T * (less - 2 * here + more).clip(0) @ causes + prior
        costs -= np.linalg.solve(curvature, causes.T @ (more - less) / 2 + prior @ costs)
    return here.mean(), costs


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file")
    path = parser.parse_args().file
    contracts, kept = won_contracts.read(path), Path(path + ".samples")
    sampled = pickle.loads(kept.read_bytes()) if kept.exists() else []
    sampled += map(samples, contracts[len(sampled) :])
    kept.write_bytes(pickle.dumps(sampled))
    for blur in BLURS:
        loss, costs = fit(contracts, sampled, blur)
        print(
            f"BLUR {blur}: loss {loss:.4f}", dict(zip(handicap.COSTS, costs.round(1).tolist(), strict=True))
        )


if __name__ == "__main__":
    main()
