"""What a guest types, handed to their screen at a pace that leaves time for every other guest."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from time import perf_counter

from prompt_toolkit.application import Application, get_app
from prompt_toolkit.input import DummyInput
from prompt_toolkit.input.vt100_parser import Vt100Parser
from prompt_toolkit.key_binding import KeyPress

MOST_WAITING_KEYS = 1024
LONGEST_PASTE = 1024  # more than any field holds
LONGEST_SEQUENCE = 32
PASTE_END = "\x1b[201~"
ESCAPE_SECONDS = 0.05  # how long a lone Esc waits to be told from an arrow key
OPEN_PASTE_SECONDS = 3

KEYS_AT_ONCE = 4
TURN_SECONDS = 0.005
REST_SECONDS = 0.01
BURST_FRAME_SECONDS = 0.3


class KeyParser(Vt100Parser):
    """Bounded in time and memory. It drops the end of a flood or of a paste, but never a paste's end mark."""

    def __init__(self) -> None:
        self.keys: deque[KeyPress] = deque()
        self._since_key = 0
        super().__init__(self._add)

    def _add(self, key: KeyPress) -> None:
        self.keys.append(key)
        self._since_key = 0

    @property
    def pasting(self) -> bool:
        return self._in_bracketed_paste

    def take(self, text: str) -> None:
        for start in range(0, len(text), LONGEST_SEQUENCE):
            if len(self.keys) >= MOST_WAITING_KEYS and not self.pasting:
                self.reset()
                return
            piece = text[start : start + LONGEST_SEQUENCE]
            self._since_key += len(piece)
            self.feed(piece)
            if self.pasting:
                kept = self._paste_buffer[:LONGEST_PASTE]
                excess = self._paste_buffer[LONGEST_PASTE:]
                self._paste_buffer = kept + excess[-len(PASTE_END) :]
            elif self._since_key > LONGEST_SEQUENCE:
                self.flush()

    def finish(self) -> None:
        """No more is coming: an Esc stands alone, and a paste has lost its end mark."""
        if self.pasting:
            self.feed(PASTE_END)
        self.flush()


class Keyboard(DummyInput):
    """Not a pipe: one that a guest had filled would block every other guest."""

    def __init__(self, bursts: asyncio.Lock) -> None:
        """Guests whose keys need more than one turn share `bursts`, so that many cost no more than one."""
        self._bursts = bursts
        self._parser = KeyParser()
        self._typed = asyncio.Event()
        self._silence: asyncio.TimerHandle | None = None
        self._attached = False

    def feed(self, text: str) -> None:
        self._parser.take(text)
        self._keys_came()
        if self._silence:
            self._silence.cancel()
        patience = OPEN_PASTE_SECONDS if self._parser.pasting else ESCAPE_SECONDS
        self._silence = asyncio.get_running_loop().call_later(patience, self._fell_silent)

    def _fell_silent(self) -> None:
        self._parser.finish()
        self._keys_came()

    def _keys_came(self) -> None:
        if not self._attached:
            self._parser.keys.clear()
        elif self._parser.keys:
            self._typed.set()

    def read_keys(self) -> list[KeyPress]:
        keys = self._parser.keys
        return [keys.popleft() for _key in range(min(KEYS_AT_ONCE, len(keys)))]

    async def _hand_over(self, app: Application[object], read: Callable[[], None]) -> None:
        while await self._typed.wait():
            self._typed.clear()
            if self._take_turn(app, read):
                app.min_redraw_interval = BURST_FRAME_SECONDS
                # The screen may have put keys off until its next frame, so wait for the last frame too.
                while (self._parser.keys or app.invalidated) and not app.is_done:
                    async with self._bursts if self._parser.keys else nullcontext():
                        self._take_turn(app, read)
                        await asyncio.sleep(REST_SECONDS)
                app.min_redraw_interval = None
            await asyncio.sleep(REST_SECONDS)

    def _take_turn(self, app: Application[object], read: Callable[[], None]) -> bool:
        """True if keys are left over."""
        end = perf_counter() + TURN_SECONDS
        while self._parser.keys and not app.is_done and perf_counter() < end:
            try:
                read()
            except Exception as fault:
                if app.is_done:
                    raise
                app.exit(exception=fault)
        return bool(self._parser.keys)

    @property
    def closed(self) -> bool:
        return False

    @contextmanager
    def attach(self, input_ready_callback: Callable[[], None]) -> Iterator[None]:
        handing = asyncio.create_task(self._hand_over(get_app(), input_ready_callback))
        self._attached = True
        try:
            yield
        finally:
            self._attached = False
            self._parser.keys.clear()
            handing.cancel()

    def detach(self) -> AbstractContextManager[None]:
        return nullcontext()
