"""Are forecasts right as often as they say? python -m tests.benchmarks.calibration FILE

FILE is from won_contracts. Each contract gets the forecast that its player saw at the winning bid, in the
suit that it counts best. The first table groups the winning bids within ten points of 50%, 70% and 90%. Most
are safer than that, so the second takes from each contract the bid nearest each chance, if within five.
"""

import argparse
import itertools
import os
import statistics
from collections import defaultdict

from pinochle_protocol.forecast import BIN
from pinochle_server.bots.appraisal import best_suit
from tests.benchmarks import won_contracts

GROUPS = (0.5, 0.7, 0.9)


def told(contract):
    from pinochle_server.bots.expert.forecast import forecast

    sight = won_contracts.sight_at_bid(contract)
    [shown] = forecast(sight, [best_suit(sight)], won_contracts.levels(contract)).values()
    return shown


def group(results):
    """The standard error is of the share made, if the chances told were true."""
    if not results:
        return "none"
    chance, made = map(statistics.fmean, zip(*results, strict=True))
    error = sum(each * (1 - each) for each, _ in results) ** 0.5 / len(results)
    return f"{100 * chance:.0f}, {100 * made:.0f} ± {100 * error:.0f} ({len(results)})"


def bids_won(contract, shown, near):
    chance = shown.chance(contract.calls[-1])
    return [(chance, contract.made)] if -0.1 < round(chance - near, 3) <= 0.1 else []


def nearest_bids(contract, shown, near):
    """Never a lower bid, since a failed contract may have been thrown in."""
    bids = range(contract.calls[-1], shown.high + 1, BIN)
    bid = min(bids, key=lambda bid: abs(shown.chance(bid) - near), default=contract.calls[-1])
    made = contract.made and contract.points >= bid
    return [(shown.chance(bid), made)] if abs(shown.chance(bid) - near) <= 0.05 else []


def report(contracts, forecasts):
    cells = defaultdict(list)
    for contract, shown in zip(contracts, forecasts, strict=True):
        for cell in itertools.product((contract.rules, "all"), (contract.table, "all")):
            cells[cell].append((contract, shown))
    for picked in (bids_won, nearest_bids):
        print(f"\n{picked.__name__}: told, made ± standard error (contracts)")
        print("| rules | others | near 50 | near 70 | near 90 | every bid won | its Brier score |")
        for cell, pairs in sorted(cells.items()):
            groups = [[each for pair in pairs for each in picked(*pair, near)] for near in GROUPS]
            won = [(shown.chance(contract.calls[-1]), contract.made) for contract, shown in pairs]
            brier = statistics.fmean((chance - made) ** 2 for chance, made in won)
            print("|", " | ".join([*cell, *map(group, [*groups, won]), f"{brier:.3f}"]), "|")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file")
    contracts = won_contracts.read(parser.parse_args().file)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    report(contracts, map(told, contracts))


if __name__ == "__main__":
    main()
