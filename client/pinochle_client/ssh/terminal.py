"""A guest's ssh channel, as prompt_toolkit's input and output."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from typing import Any, TextIO, cast

import asyncssh
from prompt_toolkit.application import create_app_session
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import DummyInput
from prompt_toolkit.input.typeahead import _buffer as typeahead
from prompt_toolkit.input.vt100_parser import Vt100Parser
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.output.vt100 import Vt100_Output

from pinochle_client.connection import Trouble
from pinochle_client.front import Declined
from pinochle_protocol.text import printable

LARGEST = Size(rows=100, columns=400)
TYPED_AT_ONCE, TYPING_PAUSE = 600, 0.02  # a flood of keys is cut short, and then has to wait
UNSENT_BYTES = 1024 * 1024

log = logging.getLogger("pinochle")


class Keyboard(DummyInput):
    """Not a pipe: one that a guest had filled would block every other guest."""

    def __init__(self) -> None:
        self._keys: list[KeyPress] = []
        self._parser = Vt100Parser(self._keys.append)
        self._on_keys: Callable[[], None] | None = None

    def feed(self, text: str) -> None:
        self._parser.feed(text)
        if self._on_keys:
            self._on_keys()
        else:
            self._keys.clear()

    def read_keys(self) -> list[KeyPress]:
        keys, self._keys[:] = list(self._keys), []
        return keys

    def flush_keys(self) -> list[KeyPress]:
        self._parser.flush()
        return self.read_keys()

    @property
    def closed(self) -> bool:
        return False

    @contextmanager
    def attach(self, input_ready_callback: Callable[[], None]) -> Iterator[None]:
        self._on_keys = input_ready_callback
        try:
            yield
        finally:
            self._on_keys = None

    def detach(self) -> AbstractContextManager[None]:
        return nullcontext()


class GuestTerminal(asyncssh.SSHServerSession[str]):
    encoding = "utf-8"

    def __init__(self, program: Callable[[Mapping[str, str]], Awaitable[None]]) -> None:
        """`program` is given the environment that the guest's ssh sent."""
        self._program = program
        self._keyboard = Keyboard()
        self._task: asyncio.Task[None] | None = None

    def connection_made(self, chan: asyncssh.SSHServerChannel[str]) -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        return self._task is None

    def session_started(self) -> None:
        self._task = asyncio.create_task(self._run())

    def data_received(self, data: str, datatype: Any) -> None:
        self._keyboard.feed(data[:TYPED_AT_ONCE])
        self._channel.pause_reading()
        asyncio.get_running_loop().call_later(
            TYPING_PAUSE * (1 + len(data[:TYPED_AT_ONCE]) // 10), self._listen
        )

    def _listen(self) -> None:
        with suppress(OSError):
            self._channel.resume_reading()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._task:
            self._task.cancel()

    def write(self, text: str) -> None:
        with suppress(OSError):
            self._channel.write(text.replace("\n", "\r\n"))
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
        status = 0
        try:
            if (term := self._channel.get_terminal_type()) is None:
                raise Trouble("The game needs a terminal. Run ssh with -t.")
            output = Vt100_Output(cast(TextIO, self), self._size, term, enable_cpr=False)
            with create_app_session(self._keyboard, output), suppress(Declined):
                await self._program(self._channel.get_environment())
        except Trouble as trouble:
            self.write(printable(str(trouble)) + "\n")
            status = 1
        except Exception:
            log.exception("a fault ended one guest's visit")
            status = 1
        finally:
            typeahead.pop(self._keyboard.typeahead_hash(), None)
            self._channel.exit(status)
