"""What every screen has: a picture, commands bound to keys, and a focus that moves among its buttons."""

from collections.abc import Sequence
from typing import NamedTuple

from pinochle_client.terminal.widgets.canvas import Action, Canvas, Target
from pinochle_client.terminal.widgets.field import Field

_DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class Command(NamedTuple):
    keys: tuple[str, ...]
    label: str
    action: Action


class Screen:
    focus: str | None = None

    def update(self) -> None:
        """Something in the model has changed."""

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def commands(self) -> list[Command]:
        """The key bar and the help page are both made from this."""
        return []

    def typing_in(self) -> Field | None:
        """The line that takes typed text now."""
        return None

    def press(self, key: str) -> bool:
        """Take a key that no command took; False leaves it to move the focus."""
        return False

    def summary(self) -> list[str]:
        """What to say in a window too small to draw in."""
        return []

    def next_change(self) -> float | None:
        """Seconds until the picture changes by itself."""
        return None


def moved_focus(stops: Sequence[Target], current: Target, key: str) -> Target:
    """Where Tab, Shift-Tab or an arrow takes the focus."""
    if key in ("tab", "s-tab"):
        return stops[(stops.index(current) + (1 if key == "tab" else -1)) % len(stops)]
    if key not in _DIRECTIONS:
        return current
    across, down = _DIRECTIONS[key]

    def ahead(stop: Target) -> int:
        return (stop.x - current.x) * across + (stop.y - current.y) * down

    def distance(stop: Target) -> int:
        return abs(stop.x - current.x) + abs(stop.y - current.y) * 12

    return min((stop for stop in stops if ahead(stop) > 0), key=distance, default=current)
