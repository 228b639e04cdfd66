"""Plain mode for a guest: what they type as lines, and the front that reads them."""

import asyncio
import re
from collections import deque
from collections.abc import Callable

from wcwidth import wcswidth

from pinochle_client.plain.console import Console
from pinochle_client.plain.front import Plain
from pinochle_client.profile.settings import Settings
from pinochle_client.ssh.keyboard import LONGEST_PASTE, MOST_WAITING_KEYS, REST_SECONDS
from pinochle_client.text.errors import Declined

_ENDS = "\r\n"
_ERASES = "\b\x7f"
_CTRL_C = "\x03"
_CTRL_D = "\x04"
_CTRL_U = "\x15"
_SEQUENCE = re.compile(r"\x1b(\[[0-?]*[@-~]|O.)")  # what an arrow or a function key sends


class Lines:
    """With a terminal, ssh passes on each key and shows none, so echoing and erasing are done here."""

    def __init__(self, write: Callable[[str], None], echoes: bool) -> None:
        self.echoes = echoes
        self._write = write
        self._waiting: deque[str] = deque()
        self._came = asyncio.Event()
        self._ended = self._secret = False
        self._line = self._last = ""

    def feed(self, text: str) -> None:
        self._waiting += _SEQUENCE.sub("", text[: MOST_WAITING_KEYS - len(self._waiting)])
        self._came.set()

    def end(self) -> None:
        self._ended = True
        self._came.set()

    def write(self, text: str) -> None:
        """A half-typed line is shown again below it."""
        if self.echoes and self._line and not self._secret and text.endswith("\n"):
            text = f"\n{text}{self._line}"
        self._write(text)

    def _change_line(self, line: str) -> None:
        erased = self._line[len(line) :]
        added = line[len(self._line) :]
        self._line = line
        if self.echoes and not self._secret and (erased or added):
            self._write("\b \b" * wcswidth(erased) + added)

    def _take(self, key: str) -> bool:
        """True if it ends the line."""
        before = self._last
        self._last = key
        if key == _CTRL_C or (key == _CTRL_D and not self._line):
            self._waiting.clear()
            self._line = ""
            self.end()
        elif key in _ERASES or key == _CTRL_U:
            self._change_line(self._line[:-1] if key in _ERASES else "")
        elif key.isprintable():
            self._change_line((self._line + key)[:LONGEST_PASTE])
        return key in _ENDS and before + key != "\r\n"

    async def read(self, secret: bool) -> str:
        self._secret = secret
        await asyncio.sleep(REST_SECONDS)  # so that a flood of lines leaves time for the other guests
        while self._waiting or not self._ended:
            if not self._waiting:
                self._came.clear()
                await self._came.wait()
            elif self._take(self._waiting.popleft()):
                break
        else:
            if not self._line:
                raise EOFError
        line = self._line
        self._line = ""
        if self.echoes:
            self._write("\n")
        return line


class GuestConsole(Console):
    def __init__(self, settings: Settings, lines: Lines) -> None:
        super().__init__(settings)
        self._guest = lines

    @property
    def interactive(self) -> bool:
        return True  # with no terminal too, there may be a person typing

    def write(self, text: str) -> None:
        self._guest.write(text)

    async def read(self, secret: bool = False) -> str:
        return await self._guest.read(secret)


class GuestPlain(Plain):
    def __init__(self, settings: Settings, lines: Lines) -> None:
        super().__init__(settings)
        self.console = GuestConsole(settings, lines)

    def tell(self, text: str) -> None:
        self.console.say(text)

    async def ask(self, text: str, suggestion: str = "", secret: bool = False) -> str:
        """As on the full screen, a bare Enter is an answer: it is how a guest says that they are new."""
        try:
            return await super().ask(text, suggestion, secret)
        except Declined:
            return ""
