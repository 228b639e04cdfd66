"""Lines out and in, with no cursor movement."""

import asyncio
import os
import sys
import threading
from contextlib import suppress

from pinochle_client.profile.settings import Settings
from pinochle_protocol.text import printable


class Console:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._lines: asyncio.Queue[str | None] | None = None

    @property
    def interactive(self) -> bool:
        return sys.stdin.isatty()

    def write(self, text: str) -> None:
        print(text, end="", flush=True)

    def say(self, *lines: str) -> None:
        for line in filter(None, lines):
            self.write(printable(line).strip() + "\n")

    def ring(self) -> None:
        if self.settings.bell:
            self.write("\a")

    async def read(self, secret: bool = False) -> str:
        """The next line typed; EOFError if there will be none. A console that echoes hides a `secret`."""
        if self._lines is None:
            self._lines = asyncio.Queue()
            arguments = asyncio.get_running_loop(), self._lines
            threading.Thread(target=_pass_lines, args=arguments, daemon=True).start()
        if (line := await self._lines.get()) is None:
            self._lines.put_nowait(None)
            raise EOFError
        return line


def _pass_lines(loop: asyncio.AbstractEventLoop, lines: asyncio.Queue[str | None]) -> None:
    # Not sys.stdin: Python cannot shut down while a thread holds its lock.
    with suppress(RuntimeError), open(os.dup(0), encoding=sys.stdin.encoding, errors="replace") as typed:
        with suppress(OSError):
            for line in typed:
                loop.call_soon_threadsafe(lines.put_nowait, line.rstrip("\n"))
        loop.call_soon_threadsafe(lines.put_nowait, None)
