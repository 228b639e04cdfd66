"""Are forecasts right as often as they say? python -m tests.benchmarks.calibration [--players expert]

On each fresh deal one seat is given a forecast before any bid, and declares its best suit at the bid
nearest to a 70% chance. The bids nearest to each chance are then compared with the points that it made.
"""

import argparse
import os
import random
import statistics
from functools import partial
from multiprocessing import Pool

from pinochle_server.rules.auction import MAX_BID, STEP
from pinochle_server.rules.deal import shuffled
from pinochle_server.rules.game import Game
from pinochle_server.rules.hand import new_hand
from pinochle_server.rules.moves import PASS, Bid, Trump
from tests.benchmarks.arena import play_out, player

CHANCES = (0.5, 0.7, 0.9)


def trial(players, seed):
    from pinochle_server.bots.expert.forecast import forecast

    game = Game(new_hand(shuffled(random.Random(seed)), 0))
    suit, points = max(forecast(game.sight(0)).items(), key=lambda each: each[1].median)
    amounts = range(STEP, MAX_BID, STEP)
    bids = [min(amounts, key=lambda bid, c=chance: abs(points.chance(bid) - c)) for chance in CHANCES]
    for move in (Bid(bids[1]), PASS, PASS, PASS, Trump(suit)):
        game = game.after(move)
    score = play_out(game, [player(players)] * 2).sheet[0]
    made = score.meld[0] + score.tricks[0]
    return *(made >= bid for bid in bids), abs(made - points.median)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", default="normal", help="who plays the cards, as in the arena")
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--processes", type=int, default=os.cpu_count())
    arguments = parser.parse_args()
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    with Pool(arguments.processes) as pool:
        trials = pool.map(partial(trial, arguments.players), range(2_000_000, 2_000_000 + arguments.deals))
    *rates, error = map(statistics.fmean, zip(*trials, strict=True))
    for chance, rate in zip(CHANCES, rates, strict=True):
        print(f"bids given {chance:.0%} were made {rate:.1%} of the time")
    print(f"the median was off by {error:.1f} points on average, over {len(trials)} deals")


if __name__ == "__main__":
    main()
