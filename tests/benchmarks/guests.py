"""A key's way to the screen with 16 ssh guests playing: python -m tests.benchmarks.guests"""

import tempfile
import time
from contextlib import closing
from pathlib import Path

from tests.support.gateway import Gateway
from tests.support.remote import Server
from tests.support.terminal import ENTER, RIGHT


def main():
    with tempfile.TemporaryDirectory() as scratch:
        server = Server(Path(scratch, "data"), "--pace", "1")
        with closing(server), closing(Gateway(server, Path(scratch))) as gateway:
            guests, keys = [gateway.guest(f"guest{number}") for number in range(16)], []
            for guest in guests:  # each with three bots, which makes for more frames than four tables of four
                for prompt, typed in [
                    ("Your code", ENTER + "n"),
                    ("Wait for friends", "bbbs"),
                    ("Hand 1", ""),
                ]:
                    guest.see(prompt)
                    guest.type(typed)
            end = time.monotonic() + 90
            while time.monotonic() < end:
                for guest in guests:
                    guest.until(lambda text: True)
                    if "Pass (p)" in guest.text:
                        guest.type("p")
                    elif "Pick a card" in guest.text:
                        keys.append(guest.seconds_to_draw(RIGHT))
                        guest.type(ENTER)
                        guest.until(lambda text: "Pick a card" not in text)
                    elif "Your turn" in guest.text or "choose trump" in guest.text:
                        guest.type(RIGHT + ENTER)
                time.sleep(0.2)
    keys.sort()
    print(f"{len(keys)} keys: median {keys[len(keys) // 2] * 1000:.0f} ms, ", end="")
    print(f"99th percentile {keys[len(keys) * 99 // 100] * 1000:.0f} ms")


if __name__ == "__main__":
    main()
