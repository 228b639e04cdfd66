"""How long seating a mixer holds the server's loop: `python -m tests.benchmarks.mixing`."""

import random
import time

from pinochle_server.rules.mixer_seating import next_seating

ROUNDS = 31


def slowest_ms(most):
    rng = random.Random(most)
    rounds = []
    slowest = 0
    for _round in range(ROUNDS):
        people = rng.sample(range(most), most - rng.randrange(4))
        began = time.process_time()
        rounds.append(next_seating(people, rounds))
        slowest = max(slowest, time.process_time() - began)
    return 1000 * slowest


if __name__ == "__main__":
    for most in (8, 11, 12, 16, 24, 32, 40, 128):
        print(f"up to {most} people: the slowest of {ROUNDS} rounds took {slowest_ms(most):.0f} ms")
