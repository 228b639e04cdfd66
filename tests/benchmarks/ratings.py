"""The ratings' order and their cost: python -m tests.benchmarks.ratings order|cost

In `order`, bots of three levels play whole games as people, with partners drawn afresh for each.
"""

import argparse
import random
import statistics
import tempfile
import threading
import time
from contextlib import closing
from functools import partial
from pathlib import Path

from pinochle_protocol.house import DEFAULT
from pinochle_protocol.record import Name, Summary
from pinochle_protocol.view import Options
from pinochle_server.results.ledger import Ledger
from pinochle_server.storage import history
from pinochle_server.storage.store import Store
from tests.benchmarks.arena import player
from tests.benchmarks.measures import compile_sources, resident_mb, timed
from tests.benchmarks.server import _with_games
from tests.support.games import positions, random_move
from tests.support.remote import Server


def simulate(folder, levels, games, seed=0, rules=DEFAULT):
    """Each level's mean rating, from two people of that level."""
    rng = random.Random(seed)
    people = [f"{level} {number}" for level in levels for number in (1, 2)]

    def choose(names, game, chance):
        seat = game.hand.board.to_act
        level = names[seat].split()[0]
        return random_move(game, chance) if level == "random" else player(level)(game.sight(seat))

    with closing(Store(folder)) as store:
        writes = []
        for number in range(games):
            names = rng.sample(people, 4)
            *_, game = positions(rng.random(), partial(choose, names), rules)
            heading = str(number), number, "", Options(rules=rules), tuple(map(Name, names))
            writes += history.save_summary(Summary(*heading, game.scores, len(game.sheet), game.result))
        store.commit(writes)
        ledger = Ledger()
        while ledger.rate(store.reader):
            pass
    rated = {each.name: each.rating for each in ledger.leaderboard(1).players}
    return {level: (rated[f"{level} 1"] + rated[f"{level} 2"]) / 2 for level in levels}


def _ask(client, kind):
    while client.do(kind)["catching_up"]:
        pass


def _saves_ms(client, until):
    """Of requests that are answered only once they are on the disk."""
    times = []
    while not until(times):
        times.append(1e3 * timed(lambda: (client.do("create"), client.do("leave"))) / 2)
        time.sleep(0.2)
    return f"median {statistics.median(times):.1f} ms, worst {max(times):.1f}, of {len(times)}"


def _start_ms(server):
    server.kill()
    return 1e3 * timed(server.start)


def _queries(server):
    ann, bo = server.join("ann"), server.join("bo")
    print("  a saved request:", _saves_ms(bo, lambda times: len(times) == 15))
    took = []
    threading.Thread(target=lambda: took.append(timed(partial(_ask, ann, "ratings")))).start()
    print("  the same beside the first query:", _saves_ms(bo, lambda times: times and took))
    again, memory = timed(partial(_ask, ann, "ratings")), resident_mb(server.process.pid)
    print(f"  first query {took[0]:.2f} s, the next {again * 1e3:.1f} ms, then {memory:.1f} MB")


def cost(folder):
    """The two take turns at starting, so that a machine whose speed drifts treats them alike."""
    compile_sources()
    many = _with_games(folder / "full", 100_000)
    with closing(Server(folder / "empty")) as empty, closing(Server(many)) as full:
        starts = zip(*[(_start_ms(empty), _start_ms(full)) for _ in range(15)], strict=True)
        for label, server, times in zip(["empty", "100,000 games"], [empty, full], starts, strict=True):
            memory = resident_mb(server.process.pid)
            print(f"{label}: starts in {statistics.median(times):.0f} ms, idle {memory:.1f} MB")
            _queries(server)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["order", "cost"])
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--expert", default="expert", help="such as expert:0.1, for a tenth of its samples")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if given.part == "cost":
            cost(Path(scratch))
        else:
            print(simulate(Path(scratch), ["easy", "normal", given.expert], given.games))
