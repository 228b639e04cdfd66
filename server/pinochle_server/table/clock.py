"""The countdown, as a value that is handed the time."""

from msgspec import Struct


class Clock(Struct, frozen=True):
    left: float = 0  # of this turn
    grace: tuple[float, ...] = ()  # by seat, for the whole game

    def until_expiry(self, seat: int, away: bool) -> float:
        return self.left + self.grace[seat] if away else self.left

    def after(self, seconds: float, seat: int, away: bool) -> "Clock":
        if not away:
            return Clock(max(0, self.left - seconds), self.grace)
        drawn = min(seconds, self.grace[seat])
        return Clock(max(0, self.left - (seconds - drawn)), self._drawing(drawn, seat))

    def _drawing(self, seconds: float, seat: int) -> tuple[float, ...]:
        return tuple(left - seconds if each == seat else left for each, left in enumerate(self.grace))

    def charged_to_grace(self, seconds: float, seat: int) -> "Clock":
        """Charge time that was spent on a dead link to the seat's grace instead of its turn."""
        drawn = min(seconds, self.grace[seat])
        return Clock(self.left + drawn, self._drawing(drawn, seat))
