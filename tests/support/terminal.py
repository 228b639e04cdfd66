"""A real program on a pseudo-terminal, with pyte standing in for the screen."""

import os
import re
import select
import signal
import struct
import sys
import time
from functools import lru_cache

import pyte
import pytest

from pinochle_client.terminal.widgets.shell import BEGIN_FRAME, END_FRAME
from tests.support.launching import LOCALE, launch
from tests.support.remote import PATIENCE

if sys.platform != "win32":
    import fcntl
    import pty
    import termios

ENTER, ESCAPE, CTRL_C, TAB = "\r", "\x1b", "\x03", "\t"
UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"


def home_environment(home):
    """Settings, tokens and games go under `home`, whatever the machine's own are."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if not re.match("XDG_|LC_|LANG|NO_COLOR|PINOCHLE", name)
    }
    folders = dict.fromkeys(("HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"), str(home))
    return {**kept, **folders, **LOCALE, "TERM": "xterm-256color"}


def cards_in_hand(text):
    """On a screen of 80 by 24."""
    return len(re.findall("[♣♦♥♠]", text.split("\n")[17]))


@lru_cache(8192)
def _narrow_cells(text, look):
    """None unless each character takes one cell."""
    if all(pyte.screens.wcwidth(each) == 1 for each in text):
        return [look._replace(data=each) for each in text]
    return None


class Display(pyte.Screen):
    def __init__(self, columns, lines):
        super().__init__(columns, lines)
        self.bells = 0
        self._rows = {}

    def draw(self, data):
        """pyte makes each cell anew, which would take longer than the client takes to draw it."""
        cursor = self.cursor
        cells = _narrow_cells(data, cursor.attrs)
        if cells is None or cursor.x + len(cells) > self.columns or self.charset:
            super().draw(data)
        else:
            self.buffer[cursor.y].update(enumerate(cells, cursor.x))
            cursor.x += len(cells)
            self.dirty.add(cursor.y)

    def bell(self):
        self.bells += 1

    def row(self, y):
        while self.dirty:
            self._rows.pop(self.dirty.pop(), None)
        if y not in self._rows:
            cells = map(self.buffer[y].get, range(self.columns))
            self._rows[y] = "".join([cell.data if cell else " " for cell in cells])
        return self._rows[y]

    @property
    def text(self):
        return "\n".join(self.row(y).rstrip() for y in range(self.lines))

    def find(self, wanted):
        """The cell at which this text last appears."""
        for y in reversed(range(self.lines)):
            cells = [self.buffer[y][x].data for x in range(self.columns)]
            for x in range(self.columns):
                if cells[x] and "".join(cells[x:]).startswith(wanted):
                    return x, y
        raise AssertionError(f"{wanted!r} is not on the screen:\n{self.text}")

    def click_on(self, wanted):
        x, y = self.find(wanted)
        return f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m"


class Terminal:
    def __init__(self, command, environment, size=(80, 24)):
        if sys.platform == "win32":
            pytest.skip("needs a POSIX pseudo-terminal")
        self.master, self.slave = pty.openpty()
        self.display = Display(*size)
        self._stream = pyte.ByteStream(self.display)
        self.output = b""
        self.resize(*size)
        self.modes_before = termios.tcgetattr(self.slave)
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), self.slave)
        self.process = launch(command, env=environment, on_terminal=True, **streams)

    @classmethod
    def pinochle(cls, home, *arguments, size=(80, 24), within=(), **environment):
        command = [*within, sys.executable, "-m", "pinochle_client", *map(str, arguments)]
        return cls(command, {**home_environment(home), **environment}, size)

    @property
    def text(self):
        return self.display.text

    @property
    def mid_frame(self):
        return self.output.rfind(BEGIN_FRAME.encode()) > self.output.rfind(END_FRAME.encode())

    def resize(self, width, height):
        self.display.resize(height, width)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", height, width, 0, 0))

    def type(self, keys):
        os.write(self.master, keys.encode())

    def click(self, wanted):
        self.see(re.escape(wanted))
        self.type(self.display.click_on(wanted))

    def read(self, timeout):
        if not select.select([self.master], [], [], timeout)[0]:
            return False
        self.output += (data := os.read(self.master, 1 << 16))
        self._stream.feed(data)
        return True

    def until(self, wanted):
        give_up = time.monotonic() + PATIENCE
        while self.read(0):
            pass
        while self.mid_frame or not (found := wanted(self.text)):
            assert self.read(max(0, give_up - time.monotonic())), (
                f"still waiting for the screen:\n{self.text}"
            )
            while self.read(0):
                assert time.monotonic() < give_up, f"still waiting for the screen:\n{self.text}"
        return found

    def seconds_to_draw(self, key):
        """From a key to the end of the frame that shows a card newly picked, less pyte's time."""
        while self.read(0.05):
            pass
        began, data = time.perf_counter(), b""
        self.type(key)
        while not re.search(rb"(?s)48;5;228.*" + re.escape(END_FRAME.encode()), data):
            data += os.read(self.master, 1 << 16)
        seconds = time.perf_counter() - began
        self._stream.feed(data)
        return seconds

    def see(self, pattern):
        return self.until(re.compile(pattern).search)

    def finish(self):
        """Wait for the program to end, and return its exit code."""
        give_up = time.monotonic() + PATIENCE
        while self.read(0.02) or self.process.poll() is None:
            assert time.monotonic() < give_up, self.text
        return self.process.returncode

    @property
    def restored(self):
        left_full_screen = self.output.rfind(b"\x1b[?1049l") >= self.output.rfind(b"\x1b[?1049h")
        return left_full_screen and termios.tcgetattr(self.slave) == self.modes_before

    def close(self):
        self.process.send_signal(signal.SIGKILL)
        self.process.wait()
        os.close(self.master)
        os.close(self.slave)
