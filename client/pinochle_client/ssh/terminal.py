"""A guest's ssh channel, as prompt_toolkit's input and output."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any, TextIO, cast

import asyncssh
from prompt_toolkit.application import create_app_session
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input.typeahead import _buffer as typeahead
from prompt_toolkit.output.vt100 import Vt100_Output

from pinochle_client.ssh.encoding import KEEP_WIDTH, UTF8, encoding_of
from pinochle_client.ssh.keyboard import Keyboard
from pinochle_client.ssh.lines import Lines
from pinochle_client.text.errors import Declined, ExplainedError
from pinochle_protocol.text import printable

LARGEST = Size(rows=100, columns=400)
LARGE_PACKET = 256  # characters
READ_PER_SECOND = 1_000_000
UNSENT_BYTES = 1024 * 1024
DUMB_TERMINALS = ("", "dumb", "unknown")

log = logging.getLogger("pinochle")


class GuestTerminal(asyncssh.SSHServerSession[str]):
    encoding = UTF8

    def __init__(self, keyboard: Keyboard, program: Callable[["GuestTerminal"], Awaitable[None]]) -> None:
        self._program = program
        self._keyboard = keyboard
        self._lines: Lines | None = None  # which takes the keys, once plain mode has begun
        self._task: asyncio.Task[None] | None = None
        self._farewell: Callable[[], str] | None = None

    def connection_made(self, chan: asyncssh.SSHServerChannel[str]) -> None:
        self._channel = chan

    @property
    def environment(self) -> Mapping[str, str]:
        """What the guest's ssh sent of theirs."""
        return self._channel.get_environment()

    @property
    def _term(self) -> str | None:
        return self._channel.get_terminal_type()

    @property
    def can_draw(self) -> bool:
        return (self._term or "").lower() not in DUMB_TERMINALS

    def lines(self) -> Lines:
        self._lines = self._lines or Lines(self.write, echoes=self._term is not None)
        return self._lines

    def shell_requested(self) -> bool:
        return self._task is None

    def session_started(self) -> None:
        utf8_mode = bool(self._channel.get_terminal_mode(asyncssh.PTY_IUTF8))
        self.encoding = encoding_of(self.environment, utf8_mode)
        self._channel.set_encoding(self.encoding, KEEP_WIDTH)
        if not self.can_draw:
            self.lines()  # now, since a script does not wait to be asked
        self._task = asyncio.create_task(self._run())

    def data_received(self, data: str, datatype: Any) -> None:
        (self._lines or self._keyboard).feed(data)
        if len(data) > LARGE_PACKET:
            self._channel.pause_reading()
            asyncio.get_running_loop().call_later(len(data) / READ_PER_SECOND, self._listen)

    def eof_received(self) -> bool:
        """True keeps the channel open, for the answers to the last lines."""
        if self._lines:
            self._lines.end()
        return self._lines is not None

    def _listen(self) -> None:
        with suppress(OSError):
            self._channel.resume_reading()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._task:
            self._task.cancel()

    async def dismiss(self, farewell: Callable[[], str]) -> None:
        """Put the terminal back as it was, with a last line. It is worded late, in the guest's language."""
        if self._task:
            self._farewell = farewell
            self._task.cancel()
            await self._channel.wait_closed()

    def write(self, text: str) -> None:
        with suppress(OSError):
            self._channel.write(text if self._term is None else text.replace("\n", "\r\n"))
        if self._channel.get_write_buffer_size() > UNSENT_BYTES:
            self._channel.abort()

    def flush(self) -> None:
        pass

    def isatty(self) -> bool:
        return True

    def _size(self) -> Size:
        columns, rows, *_pixels = self._channel.get_terminal_size()
        return Size(min(rows or 24, LARGEST.rows), min(columns or 80, LARGEST.columns))

    async def _run(self) -> None:
        status = 1
        try:
            output = Vt100_Output(cast(TextIO, self), self._size, self._term, enable_cpr=False)
            with create_app_session(self._keyboard, output), suppress(Declined, EOFError):
                await self._program(self)
            status = 0
        except ExplainedError as error:
            self.write(printable(str(error)) + "\n")
        except Exception:
            log.exception("a fault ended one guest's visit")
        finally:
            if self._farewell:
                self.write(self._farewell() + "\n")
            typeahead.pop(self._keyboard.typeahead_hash(), None)
            self._channel.exit(status)
