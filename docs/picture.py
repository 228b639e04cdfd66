"""Draws docs/table.png from the real client: python -m docs.picture (needs Pillow and the DejaVu fonts)"""

import tempfile
from contextlib import closing
from pathlib import Path

from tests.support.picture import picture
from tests.support.terminal import ENTER, RIGHT, Terminal

if __name__ == "__main__":
    flags = [
        "solo",
        "--deals",
        "demo",
        "--name",
        "Ann",
        "--turn-seconds",
        "30",
        "--pace",
        "0",
        "--level",
        "normal",
    ]
    with tempfile.TemporaryDirectory() as home, closing(Terminal.pinochle(home, *flags)) as terminal:
        for prompt, keys in [("Your bid", "350\ry"), ("Choose trump", "h\r"), ("lead any", "9c" + ENTER)]:
            terminal.see(prompt)
            terminal.type(keys)
        terminal.see("were led")
        terminal.seconds_to_draw(RIGHT)
        picture(terminal.display).save(Path(__file__).with_name("table.png"), optimize=True)
