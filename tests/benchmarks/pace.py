"""How long a hand takes beside three experts, at each speed: python -m tests.benchmarks.pace [HANDS]

The person moves at once, and skips the melds and the score. The speeds are played side by side.
"""

import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from tests.support.remote import Server, simple_move

SPEEDS = ("relaxed", "normal", "fast")


def seconds_of_hands(server, speed, hands):
    ann = server.join(speed)
    ann.do("sit", table=ann.do("create", speed=speed, rules={"target": 10_000})["table"])
    for _bot in range(3):
        ann.do("add_bot", level="expert")
    ann.do("start")
    dealt_at = []
    while len(dealt_at) <= hands:
        view = ann.next("view")
        if view["hand_number"] > len(dealt_at):
            dealt_at.append(time.monotonic())
        if view["you"]["legal"]:
            ann.send(**simple_move(view))
        elif view["rest"] in ("meld", "scored"):
            ann.send("ready")
    return [end - start for start, end in zip(dealt_at, dealt_at[1:], strict=False)]  # noqa: RUF007


if __name__ == "__main__":
    hands = int(sys.argv[1]) if sys.argv[1:] else 6
    with (
        tempfile.TemporaryDirectory() as scratch,
        closing(Server(Path(scratch, "data"), "--pace", 1)) as server,
        ThreadPoolExecutor() as pool,
    ):
        times = [*pool.map(lambda speed: seconds_of_hands(server, speed, hands), SPEEDS)]
    for speed, each in zip(SPEEDS, times, strict=True):
        share = statistics.mean(each) / statistics.mean(times[0])
        print(f"{speed}: {min(each):.1f} to {max(each):.1f} s a hand, {share:.2f} of relaxed")
