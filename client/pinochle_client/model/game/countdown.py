"""The server's clock, ticking on between views."""

import math
from typing import NamedTuple

from pinochle_protocol.view import View

URGENT_SECONDS = 10


class Countdown(NamedTuple):
    turn: float
    grace: float  # drawn first; zero unless the player to act is away
    whole: int  # the seconds of a turn

    @property
    def seconds(self) -> int:
        return math.ceil(self.turn)

    @property
    def urgent(self) -> bool:
        return not self.grace and self.turn <= URGENT_SECONDS

    @property
    def until_tick(self) -> float | None:
        running = self.grace or self.turn
        return running % 1 + 0.01 if running else None


def countdown(view: View, age: float) -> Countdown | None:
    if view.clock_ms is None:
        return None
    grace = (view.grace_ms or 0) / 1000 - age
    return Countdown(max(0, view.clock_ms / 1000 + min(0, grace)), max(0, grace), view.options.turn_seconds)
