"""How experts bid, pass and discard among themselves: python -m tests.benchmarks.manners [--rules R]"""

import argparse
import os
import random
import statistics
from collections import Counter
from functools import partial
from multiprocessing import Pool

from msgspec.structs import replace

from pinochle_protocol.house import PRESETS
from pinochle_server.rules import auction, tricks
from pinochle_server.rules.deal import shuffled
from pinochle_server.rules.game import Game
from pinochle_server.rules.game_form import form_of
from pinochle_server.rules.hand import new_hand
from pinochle_server.rules.moves import Bid, Bury, Give, Play
from tests.benchmarks.arena import player


def _noticed(sight, move):
    """For each habit that this move gave a chance of: whether it showed."""
    board = sight.board
    match move:
        case Bid(amount) if amount and auction.high_bid(board):
            yield "raises by the least", amount == auction.lowest_bid(board)
        case Give(cards) | Bury(cards) if sight.seat == board.declarer:
            yield "declarers who part with trump", any(card[1] == board.trump for card in cards)
            yield "declarers who part with an ace", any(card[0] == "A" for card in cards)
        case Play(card) if board.trick:
            leader, best = tricks.winning_play(board.trick, board.trump)
            legal = set(tricks.legal_cards(board, sight.cards))
            losing = not (board.form.allied(leader, sight.seat) or tricks.beats(card, best, board.trump))
            if losing and card[0] in "KQ" and legal >= {"K" + card[1], "Q" + card[1]}:
                yield "kings, not queens, to a trick that the opponents lead", card[0] == "K"


def hand(who, rules, last_stage, seed):
    rng, form, noticed = random.Random(seed), form_of(rules), []
    game = Game(new_hand(shuffled(form, rng), rng.randrange(form.players), rules))
    while (board := game.hand.board).to_act is not None and board.stage != last_stage:
        move = player(who)(sight := replace(game.sight(board.to_act), scores=None, expert_partner=True))
        noticed += _noticed(sight, move)
        game = game.after(move)
    bidders = {seat for seat, amount in board.bids if amount}
    return len(board.bids), noticed + [("seats that bid", seat in bidders) for seat in form.seats]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", default="expert", help="as in the arena")
    parser.add_argument("--rules", choices=PRESETS, default="default")
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--seed", type=int, default=4_000_000)
    parser.add_argument("--play", action="store_true", help="go on past the first lead")
    given = parser.parse_args()
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    one = partial(hand, given.players, PRESETS[given.rules], "scored" if given.play else "play")
    with Pool() as pool:
        calls, noticed = zip(*pool.map(one, range(given.seed, given.seed + given.deals)), strict=True)
    most = sorted(calls)[len(calls) * 9 // 10]
    print(f"calls: median {statistics.median(calls):g}, nine in ten within {most}, most {max(calls)}")
    counts = Counter(each for habits in noticed for each in habits)
    for habit in dict.fromkeys(habit for habit, _showed in counts):
        print(f"{habit}: {counts[habit, True]} of {counts[habit, True] + counts[habit, False]}")


if __name__ == "__main__":
    main()
