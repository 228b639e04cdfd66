"""The last click, so that repeating it cannot answer what it opened."""

from time import monotonic

from pinochle_client.terminal.widgets.canvas import Target
from pinochle_client.terminal.widgets.screen import Screen

SECOND_CLICK_SECONDS = 1


class Click:
    def __init__(self, x: int, y: int, screen: Screen, target: Target) -> None:
        self.cell = x, y
        self.screen = screen
        self.target = target
        self.at = monotonic()

    def is_slip_after(self, earlier: "Click") -> bool:
        """Whether the mouse has stayed where it was, and something else has only just come under it."""
        same_target = self.screen is earlier.screen and self.target.name == earlier.target.name
        return self.cell == earlier.cell and not same_target and self.at - earlier.at < SECOND_CLICK_SECONDS
