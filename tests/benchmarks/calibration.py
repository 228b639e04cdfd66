"""Are forecasts right as often as they say? python -m tests.benchmarks.calibration [--players expert]

On each fresh deal one seat is given a forecast before any bid, and with no auction declares its best
suit at the bid nearest to a 70% chance. The bids nearest to each chance are compared with what it made,
leaving out a hand that has none within 5 points of that chance.
"""

import argparse
import os
import random
import statistics
from functools import partial
from multiprocessing import Pool

from msgspec.structs import replace

from pinochle_protocol.cards import in_order
from pinochle_protocol.house import PRESETS
from pinochle_server.rules.auction import STEP, bid_at_most
from pinochle_server.rules.deal import shuffled
from pinochle_server.rules.game import Game
from pinochle_server.rules.game_form import form_of
from pinochle_server.rules.hand import new_hand
from pinochle_server.rules.melds import nameable_suits
from pinochle_server.rules.moves import Trump
from tests.benchmarks.arena import play_out, player

CHANCES, NEAR = (0.5, 0.7, 0.9), 0.05


def trial(players, rules, seed):
    from pinochle_server.bots.expert.forecast import forecast

    form, rng = form_of(rules), random.Random(seed)
    while not (suits := nameable_suits((deal := shuffled(form, rng))[0], rules)):
        pass
    # Nobody may give up, so that the points are always played for.
    game = Game(new_hand(deal, 0, replace(rules, dealer_last=False, throw_in=False)))
    suit, points = max(forecast(game.sight(0), suits).items(), key=lambda each: each[1].median)
    amounts = range(STEP, form.deck.max_bid, STEP)
    bids = [min(amounts, key=lambda bid, c=chance: abs(points.chance(bid) - c)) for chance in CHANCES]
    contract = max(rules.min_bid, bid_at_most(rules, bids[1]))
    board = replace(
        game.hand.board, stage="trump", declarer=0, contract=contract, kitty=game.hand.aside or None
    )
    hand = replace(game.hand, board=board, aside=()).holding(0, in_order(deal[0] + game.hand.aside))
    score = play_out(Game(hand).after(Trump(suit)), [player(players)] * form.side_count).sheet[0]
    made = score.meld[0] + score.tricks[0] if score.tricks[0] >= rules.tricks_to_save else 0
    return [(made >= bid, points.chance(bid)) for bid in bids], abs(made - points.median)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", default="normal", help="who plays the cards, as in the arena")
    parser.add_argument("--rules", choices=PRESETS, default="default")
    parser.add_argument("--seed", type=int, default=2_000_000, help="of the first deal; tune on others")
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--processes", type=int, default=os.cpu_count())
    arguments = parser.parse_args()
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    with Pool(arguments.processes) as pool:
        seeds = range(arguments.seed, arguments.seed + arguments.deals)
        outcomes, errors = zip(
            *pool.map(partial(trial, arguments.players, PRESETS[arguments.rules]), seeds), strict=True
        )
    for chance, bids in zip(CHANCES, zip(*outcomes, strict=True), strict=True):
        near = [(made, given) for made, given in bids if abs(given - chance) <= NEAR]
        made, given = map(statistics.fmean, zip(*near, strict=True))
        print(f"{len(near)} bids near {chance:.0%} (given {given:.1%}) were made {made:.1%} of the time")
    print(f"the median was off by {statistics.fmean(errors):.1f} points on average, over {len(errors)} deals")


if __name__ == "__main__":
    main()
