"""Duplicate play between two bots: python -m tests.benchmarks.arena expert yardstick

Each deal is played twice, with the teams swapped. A player is easy, normal, expert, yardstick, or the
path of a module with either choose(sight), or choose_bid, choose_trump and choose_card as in yardstick.py.
"""

import argparse
import importlib
import os
import random
import runpy
import statistics
import sys
import time
from functools import cache, partial
from multiprocessing import Pool

from msgspec.structs import replace

from pinochle_server.rules import auction, moves
from pinochle_server.rules.deal import shuffled
from pinochle_server.rules.game import Game
from pinochle_server.rules.hand import new_hand
from pinochle_server.rules.tricks import legal_cards
from tests.benchmarks import yardstick

BUILT_IN = {"easy": "easy", "normal": "normal", "expert": "expert.choice"}


class ThreeFunctionPlayer:
    def __init__(self, module):
        self.module = module

    def __call__(self, sight):
        board, cards = sight.board, list(sight.cards)
        if board.stage == "bidding":
            low, must = auction.lowest_bid(board), not auction.can_pass(board)
            return moves.Bid(self.module["choose_bid"](cards, sight.seat, board.bids, low, must))
        if board.stage == "trump":
            return moves.Trump(self.module["choose_trump"](cards))
        played = [play for trick in board.tricks for play in trick.cards]
        known = sight.seat, board.declarer, board.trump, board.trick, played
        return moves.Play(self.module["choose_card"](cards, legal_cards(board, cards), *known))


@cache
def player(name):
    if name in BUILT_IN:
        return importlib.import_module(f"pinochle_server.bots.{BUILT_IN[name]}").choose
    module = vars(yardstick) if name == "yardstick" else runpy.run_path(name)
    return module.get("choose") or ThreeFunctionPlayer(module)


def play_out(game, teams, seconds=None):
    """The game with its hand played by these two, for that hand alone. `seconds` collects times by team."""
    while (seat := game.hand.board.to_act) is not None:
        began = time.process_time()
        game = game.after(teams[seat % 2](replace(game.sight(seat), scores=None)))
        if seconds is not None:
            seconds[seat % 2].append(time.process_time() - began)
    return game


def pair(ours, theirs, seed):
    """Our change less theirs, as the mean of one deal's two plays; and our decisions' CPU times."""
    rng, lead, seconds = random.Random(seed), 0, []
    start = Game(new_hand(shuffled(rng), rng.randrange(4)))
    for step in (1, -1):
        change = (
            play_out(start, [player(ours), player(theirs)][::step], [seconds, []][::step]).sheet[0].change
        )
        lead += (change[0] - change[1]) * step / 2
    return lead, seconds


def summary(leads):
    error = statistics.stdev(leads) / len(leads) ** 0.5
    return f"{statistics.fmean(leads):+.1f} ± {error:.1f} points a deal over {len(leads)} pairs"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ours")
    parser.add_argument("theirs")
    parser.add_argument("--pairs", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=3_000_000, help="of the first deal; tune on others")
    parser.add_argument("--processes", type=int, default=os.cpu_count())
    arguments, leads, seconds = parser.parse_args(), [], []
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    with Pool(arguments.processes) as pool:
        seeds = range(arguments.seed, arguments.seed + arguments.pairs)
        for lead, times in pool.imap(partial(pair, arguments.ours, arguments.theirs), seeds):
            leads.append(lead)
            seconds += times
            if len(leads) % 10 == 0:
                print(summary(leads), end="\r", file=sys.stderr, flush=True)
    print(f"{arguments.ours} against {arguments.theirs}: {summary(leads)}")
    print(
        f"CPU a decision: median {statistics.median(seconds) * 1e3:.1f} ms, worst {max(seconds) * 1e3:.0f} ms"
    )


if __name__ == "__main__":
    main()
