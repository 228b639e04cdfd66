"""Timers that have names, so that setting one again replaces it."""

import asyncio
from collections.abc import Callable


class Timers(dict[str, asyncio.TimerHandle]):
    def set(self, name: str, seconds: float | None, action: Callable[[], object]) -> None:
        """With None for the seconds, it is only cleared."""
        if timer := self.pop(name, None):
            timer.cancel()
        if seconds is not None:
            self[name] = asyncio.get_running_loop().call_later(seconds, action)

    def cancel(self) -> None:
        for timer in self.values():
            timer.cancel()
