"""A tab's notices. Each stays until the page has shown it for long enough to be read."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Literal

from pinochle_client.model.timers import Timers

NOTICE_SECONDS = 5
LETTERS_A_SECOND = 20
MOST_SHOWN = 3  # the others wait their turn
MOST_KEPT = 20


class Notices:
    def __init__(self, changed: Callable[[], None]) -> None:
        self._changed = changed
        self._stages: dict[str, Literal["new", "sent", "seen"]] = {}  # by text, the oldest first
        self._timers = Timers()

    @property
    def shown(self) -> list[str]:
        return list(self._stages)[:MOST_SHOWN]

    def add(self, text: str) -> None:
        self._timers.set(text, None, self._changed)
        self._stages[text] = "new"
        if len(self._stages) > MOST_KEPT:
            self._remove(next(iter(self._stages)))
        self._changed()

    def send(self) -> list[str]:
        """Those that the next picture is the first to show."""
        new = [text for text in self.shown if self._stages[text] == "new"]
        for text in new:
            self._stages[text] = "sent"
        return new

    def mark_seen(self, texts: Iterable[str]) -> None:
        for text in texts:
            if self._stages.get(text) == "sent":
                self._stages[text] = "seen"
                seconds = NOTICE_SECONDS + len(text) / LETTERS_A_SECOND
                self._timers.set(text, seconds, partial(self._remove, text))

    def dismiss_seen(self) -> None:
        for text in [text for text, stage in self._stages.items() if stage == "seen"]:
            self._remove(text)

    def save_for_next_page(self) -> None:
        self._timers.cancel()
        self._stages = dict.fromkeys(self._stages, "new")

    def _remove(self, text: str) -> None:
        self._timers.set(text, None, self._changed)
        del self._stages[text]
        self._changed()
