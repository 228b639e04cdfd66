"""The long runs: python -m tests.benchmarks.soak [--kills N] [--fuzz-seconds S]"""

import argparse
import random
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

from tests.support import fuzz
from tests.support.kills import kill_repeatedly
from tests.support.remote import Server


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--fuzz-seconds", type=float, default=600)
    parser.add_argument("--seed", type=int, default=2)
    arguments = parser.parse_args()
    rng = random.Random(arguments.seed)
    with tempfile.TemporaryDirectory() as scratch, closing(Server(Path(scratch, "data"))) as server:
        moves = kill_repeatedly(server, arguments.kills, rng)
    print(f"{arguments.kills} kills: all {moves} acknowledged moves were kept", flush=True)
    tried, end = Counter(), time.monotonic() + arguments.fuzz_seconds
    while time.monotonic() < end:
        for case in [fuzz.one_frame] * 20 + [fuzz.one_deals_file]:
            case(rng)
            tried[case.__name__] += 1
    print(f"{tried['one_frame']} frames and {tried['one_deals_file']} deals files: no crash")


if __name__ == "__main__":
    main()
