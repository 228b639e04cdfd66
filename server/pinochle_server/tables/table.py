"""A table as a value, and what can be read off it."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from pinochle_protocol.errors import Refusal
from pinochle_protocol.requests import Level
from pinochle_protocol.view import Forfeit, Options, Phase, Rest
from pinochle_server.rules.deal import Deal
from pinochle_server.rules.game import Game
from pinochle_server.storage.players import Person
from pinochle_server.tables.clock import Clock

STAND_IN: Level = "normal"


def cannot_save() -> Refusal:
    return Refusal("unavailable", "The server cannot save just now. Try again in a moment.")


class Seat(Struct, frozen=True, omit_defaults=True):
    name: str
    player: str | None = None
    bot: Level | None = None
    stand_in: bool = False  # a bot plays until this seat's person acts or returns


class Setup(Struct, frozen=True, kw_only=True):
    """The part of a table that seldom changes. It is stored as JSON, so these names are a file format."""

    name: str
    host: str
    options: Options
    seats: tuple[Seat | None, ...] = (None, None, None, None)
    watchers: tuple[Person, ...] = ()
    game_id: str | None = None
    earlier_hands: int = 0  # dealt in this table's earlier games
    earlier_turn: int = 0  # where its last game's turns ended
    forfeit: Forfeit | None = None


class Table(Setup, frozen=True, kw_only=True):
    id: str
    pace: float
    presets: tuple[Deal, ...]
    now: float  # when `clock` was last brought up to date
    game: Game | None = None
    turn: int = 0
    clock: Clock = Clock()
    rest: Rest | None = None  # a pause that lets people follow
    until: float = 0  # when the rest ends, or the bot moves
    ready: tuple[int, ...] = ()
    away: Mapping[str, float] = {}  # since when, by player
    waiting: Literal["restart", "dropped"] | None = None
    retry_at: float | None = None  # set while the table cannot be saved

    @property
    def live(self) -> bool:
        return self.game is not None and self.game.result is None

    @property
    def paused(self) -> bool:
        return self.waiting is not None or self.retry_at is not None

    @property
    def phase(self) -> Phase:
        if self.game is None:
            return "waiting"
        if self.game.result:
            return "over"
        return "meld" if self.rest == "meld" else self.game.hand.board.stage

    @property
    def to_act(self) -> int | None:
        if self.game is None or self.game.result or self.rest or self.paused:
            return None
        return self.game.hand.board.to_act

    @property
    def on_the_clock(self) -> int | None:
        """The seat whose time is running."""
        seat = self.to_act
        return seat if seat is not None and self.options.turn_seconds and not self.bot_at(seat) else None

    @property
    def seated(self) -> dict[str, int]:
        """Each seated person's seat."""
        return {seat.player: number for number, seat in enumerate(self.seats) if seat and seat.player}

    @property
    def people(self) -> list[Person]:
        """Those seated, then those watching."""
        return [
            *(Person(seat.player, seat.name) for seat in self.seats if seat and seat.player),
            *self.watchers,
        ]

    @property
    def acting_host(self) -> str | None:
        if self.host not in self.away:
            return self.host
        return next((person.id for person in self.people if person.id not in self.away), None)

    def occupant(self, seat: int) -> Seat:
        occupant = self.seats[seat]
        assert occupant
        return occupant

    def bot_at(self, seat: int) -> Level | None:
        occupant = self.occupant(seat)
        return STAND_IN if occupant.stand_in else occupant.bot

    def is_away(self, seat: int) -> bool:
        return self.occupant(seat).player in self.away

    def playing_seat(self, player: str) -> int:
        if not self.live:
            raise Refusal("not_allowed", "No game is being played here.")
        if (seat := self.seated.get(player)) is None:
            raise Refusal("not_allowed", "You are watching, not playing.")
        return seat

    def require_host(self, player: str) -> None:
        if player != self.acting_host:
            raise Refusal("not_allowed", "Only the table's host can do that.")

    def require_no_game(self) -> None:
        if self.live:
            raise Refusal("not_allowed", "A game is being played at that table.")

    def with_seat(self, number: int, seat: Seat | None) -> "Table":
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def at(self, now: float) -> "Table":
        """The table with the time since its last change charged to whoever is on the clock."""
        if now <= self.now:
            return self
        if (seat := self.on_the_clock) is None:
            return replace(self, now=now)
        return replace(self, now=now, clock=self.clock.after(now - self.now, seat, self.is_away(seat)))
