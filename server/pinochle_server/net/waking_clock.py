"""The server's time, which stands still while the machine sleeps or the process is suspended."""

import time
from collections.abc import Callable

import trio

BEAT_SECONDS = 0.5
STALL_SECONDS = 1.0


class WakingClock(trio.abc.Clock):
    """The loop wakes at every beat, so a longer gap was not spent running, and no timer counts it."""

    def __init__(self, source: Callable[[], float] = time.perf_counter) -> None:
        self._source = source
        self._read = source()
        self._lost = self._read

    def start_clock(self) -> None:
        pass

    def current_time(self) -> float:
        now = self._source()
        if now - self._read > STALL_SECONDS:
            self._lost += now - self._read
        self._read = now
        return now - self._lost

    def deadline_to_sleep_time(self, deadline: float) -> float:
        return min(BEAT_SECONDS, deadline - self.current_time())
