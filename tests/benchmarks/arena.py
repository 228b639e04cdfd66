"""Duplicate play between two bots: python -m tests.benchmarks.arena expert yardstick

Each deal is played with ours on each side in turn. A player is easy, normal, expert, yardstick, bold,
released (the first release's expert), a level at a commit such as expert@main, or the path of a module with
either choose(sight), or choose_bid, choose_trump and choose_card as in yardstick.py.
"""

import argparse
import importlib
import json
import os
import random
import runpy
import statistics
import sys
import time
from functools import cache, partial
from multiprocessing import Pool

from msgspec.structs import replace

from pinochle_protocol.errors import Refusal
from pinochle_protocol.house import PRESETS
from pinochle_server.rules import auction, moves
from pinochle_server.rules.deal import shuffled
from pinochle_server.rules.game import Game
from pinochle_server.rules.game_form import form_of
from pinochle_server.rules.hand import new_hand
from pinochle_server.rules.house_rules_check import checked_rules
from pinochle_server.rules.tricks import legal_cards
from tests.benchmarks import bold, earlier_bot, yardstick
from tests.support import release

BUILT_IN = {"easy": "easy", "normal": "normal", "expert": "expert.choice"}
FIXED = {"yardstick": yardstick, "bold": bold}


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
    """`expert:0.25` is the expert at that share of its effort, as in a full room."""
    if name == "released":
        return player(f"expert@{release.COMMIT}")
    if name.startswith("expert") and ":" in name:
        expert, effort = name.split(":")
        return partial(player(expert), effort=float(effort))
    level, _, commit = name.partition("@")
    if commit and level in BUILT_IN:
        return earlier_bot.load(f"bots.{BUILT_IN[level]}", commit)
    if name in BUILT_IN:
        return importlib.import_module(f"pinochle_server.bots.{BUILT_IN[name]}").choose
    module = vars(FIXED[name]) if name in FIXED else runpy.run_path(name)
    return module.get("choose") or ThreeFunctionPlayer(module)


def play_out(game, sides, seconds=None):
    """The game with its hand played by these, for that hand alone. `seconds` collects times by side."""
    while (seat := game.hand.board.to_act) is not None:
        began, side = time.process_time(), game.hand.board.form.sides[seat]
        game = game.after(sides[side](replace(game.sight(seat), scores=None, expert_partner=True)))
        if seconds is not None:
            seconds[side].append(time.process_time() - began)
    return game


def duplicate(ours, theirs, rules, seed):
    """One deal, played with us on each side in turn: our change less the others' mean; and our CPU times.

    A void deal scores nothing, and is not dealt again.
    """
    rng, form, leads, seconds = random.Random(seed), form_of(rules), [], []
    start, sides = (
        Game(new_hand(shuffled(form, rng), rng.randrange(form.players), rules)),
        range(form.side_count),
    )
    for own in sides:
        players = [player(ours if side == own else theirs) for side in sides]
        change = play_out(start, players, [seconds if side == own else [] for side in sides]).scores
        leads.append(change[own] - statistics.fmean(change[:own] + change[own + 1 :]))
    return statistics.fmean(leads), seconds


def summary(leads):
    error = statistics.stdev(leads) / len(leads) ** 0.5
    return f"{statistics.fmean(leads):+.1f} ± {error:.1f} points a deal over {len(leads)} deals"


def parser_of(description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("ours")
    parser.add_argument("theirs")
    parser.add_argument("--rules", choices=PRESETS, default="default")
    parser.add_argument("--house", type=json.loads, default={}, help='rules over those, as {"moon": 500}')
    parser.add_argument("--pairs", type=int, default=1000, help="how many to play from each side")
    parser.add_argument("--seed", type=int, default=3_000_000, help="of the first deal; tune on others")
    parser.add_argument("--processes", type=int, default=os.cpu_count())
    return parser


def prepared(parser):
    """The arguments, the rules and a title. The players are loaded here, for the processes to inherit."""
    arguments = parser.parse_args()
    try:
        rules = checked_rules({"preset": arguments.rules, **arguments.house})
    except Refusal as refusal:
        parser.error(str(refusal))
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    for name in (arguments.ours, arguments.theirs):
        player(name)
    table = f"{arguments.rules} with {json.dumps(arguments.house)}" if arguments.house else arguments.rules
    return arguments, rules, f"{arguments.ours} against {arguments.theirs}, {table}"


def main():
    arguments, rules, title = prepared(parser_of(__doc__))
    leads, seconds = [], []
    with Pool(arguments.processes) as pool:
        seeds = range(arguments.seed, arguments.seed + arguments.pairs)
        for lead, times in pool.imap(partial(duplicate, arguments.ours, arguments.theirs, rules), seeds):
            leads.append(lead)
            seconds += times
            if len(leads) % 10 == 0:
                print(summary(leads), end="\r", file=sys.stderr, flush=True)
    print(f"{title}: {summary(leads)}")
    figures = (1e3 * of(seconds) for of in (statistics.median, statistics.fmean, max))
    print("CPU a decision: median {:.1f} ms, mean {:.1f}, worst {:.0f}".format(*figures))


if __name__ == "__main__":
    main()
