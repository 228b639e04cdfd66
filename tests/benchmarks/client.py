"""How quick and how quiet the client is, on Linux: python -m tests.benchmarks.client"""

import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tests.benchmarks.measures import compile_sources, cpu_seconds, timed
from tests.support.terminal import LEFT, RIGHT, Terminal


def first_screen(home, text, *arguments):
    began = time.perf_counter()
    with closing(Terminal.pinochle(home, *arguments)) as terminal:
        terminal.see(text)
        return time.perf_counter() - began


def main():
    compile_sources()
    with tempfile.TemporaryDirectory() as scratch:
        homes = (Path(scratch, str(number)) for number in range(99))
        bare = [sys.executable, "-c", "import prompt_toolkit"]
        floor = statistics.median(timed(lambda: subprocess.run(bare)) for _ in range(7))
        print(f"importing prompt_toolkit alone: {floor:.2f} s")
        for name, *how in [("the menu", "Solo"), ("a solo table", "Your turn", "solo", "--deals", "demo")]:
            seconds = statistics.median(first_screen(next(homes), *how) for _ in range(7))
            print(f"launch to {name}: {seconds:.2f} s, {seconds / floor:.1f} times that")
        for size in [(80, 24), (160, 48)]:
            flags = ("solo", "--deals", "demo", "--turn-seconds", "600", "--pace", "0")
            with closing(Terminal.pinochle(next(homes), *flags, size=size)) as terminal:
                terminal.see("Your turn")
                terminal.type("400\ry")
                terminal.click("hearts")
                terminal.see("lead any")
                keys = sorted(terminal.seconds_to_draw(key) for key in ([RIGHT] * 10 + [LEFT] * 10) * 10)
                before, end = cpu_seconds(terminal.process.pid), time.monotonic() + 20
                while time.monotonic() < end:
                    terminal.read(0.5)
                share = (cpu_seconds(terminal.process.pid) - before) / 20
            print(f"{size}: key to frame, median {keys[100] * 1000:.0f} ms and 99th percentile ", end="")
            print(f"{keys[197] * 1000:.0f} ms; with the clock ticking, {share:.1%} of a core")


if __name__ == "__main__":
    main()
