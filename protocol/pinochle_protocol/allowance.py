"""A limit on a rate, as the server and the gateways apply it. It is handed the time."""


class Allowance:
    """A burst, then a steady rate."""

    __slots__ = ("_burst", "_left", "_now", "_rate")

    def __init__(self, burst: float, rate: float, now: float) -> None:
        self._burst = self._left = burst
        self._rate = rate
        self._now = now

    def left(self, now: float) -> float:
        self._left = min(self._burst, self._left + (now - self._now) * self._rate)
        self._now = now
        return self._left

    def spend(self, now: float, cost: float = 1) -> bool:
        if self.left(now) < cost:
            return False
        self._left -= cost
        return True
