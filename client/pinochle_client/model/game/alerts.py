"""Calling a player to the table: at their turn, and again when time is short."""

from collections.abc import Callable
from typing import Literal

from pinochle_client.model.game.countdown import URGENT_SECONDS
from pinochle_client.model.player import Player
from pinochle_client.text.i18n import _

Alert = Literal["turn", "hurry"]


class Alerts:
    def __init__(self, player: Player, ring: Callable[[Alert], None]) -> None:
        self._player = player
        self._ring = ring
        self._rung: tuple[str, int, Alert] | None = None

    @property
    def level(self) -> Alert | None:
        view = self._player.known.view
        clock = self._player.clock
        if not (view and view.you.legal) or self._player.has_stand_in:
            return None
        return "hurry" if clock and clock.urgent else "turn"

    @property
    def title(self) -> str:
        calls = {"turn": _("Your turn"), "hurry": _("Hurry! Your time is running out")}
        return f"{calls[level]} - Pinochle" if (level := self.level) else "Pinochle"

    def update(self) -> None:
        player = self._player
        level = self.level
        until_hurry = clock.turn - URGENT_SECONDS if level == "turn" and (clock := player.clock) else None
        player.timers.set("urgent", until_hurry, player.session.changed)
        if level and self._rung != (now := (player.view.table, player.view.turn, level)):
            self._rung = now
            self._ring(level)
