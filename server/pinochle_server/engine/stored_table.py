"""A table as it is stored, apart from its game and its clock, which have rows of their own."""

from operator import attrgetter

from msgspec import Struct, field

from pinochle_protocol.view import Forfeit, LaidDown, Options
from pinochle_server.storage.players import Person
from pinochle_server.table import pauses
from pinochle_server.table.table import (
    AgreedPause,
    Asks,
    Claim,
    EarlierGames,
    PauseRequest,
    Seat,
    Table,
    TournamentRound,
)

# Stored as they are, under the same names.
_PLAIN = (
    "number",
    "name",
    "host",
    "options",
    "seats",
    "watchers",
    "game_id",
    "forfeit",
    "round",
    "former_holders",
    "play_now",
    "laid_down",
    "practice",
)
_compared = attrgetter(*_PLAIN, "earlier", "asks", "pause")


class StoredTable(Struct, frozen=True, kw_only=True):
    """It is stored as JSON, so these names are a file format. It holds no times: each wait starts afresh."""

    number: int = 0  # formats 1 and 2 did not keep it
    name: str
    host: str
    options: Options
    seats: tuple[Seat | None, ...]
    watchers: tuple[Person, ...] = ()
    game_id: str | None = None
    earlier_hands: int = 0
    earlier_turn: int = 0
    forfeit: Forfeit | None = None
    round: TournamentRound | None = field(default=None, name="match")
    former_holders: tuple[tuple[str, int], ...] = ()
    claims: tuple[Claim, ...] = ()
    pause_asks: tuple[int, ...] = ()
    rematch: tuple[int, ...] = ()
    play_now: bool = False
    swaps: tuple[tuple[str, str], ...] = ()
    preset_count: int | None = None  # format 1 did not keep it
    laid_down: LaidDown | None = None
    practice: bool = False
    last_hand_asked: tuple[int, ...] = ()
    agreed_hands: int = 0
    melds_showing: bool = False
    paused_by: int | None = None
    resuming: bool = False
    pause_request: tuple[int, frozenset[int]] | None = None  # by which seat, and which have agreed


def _of_the_game(table: Table) -> tuple[bool, int]:
    return table.rest == "meld", table.game.agreed_hands if table.game else 0


def has_changed(before: Table, after: Table) -> bool:
    return _of_the_game(before) != _of_the_game(after) or _compared(before) != _compared(after)


def from_table(table: Table) -> StoredTable:
    agreed = table.pause if isinstance(table.pause, AgreedPause) else None
    asked = table.pause if isinstance(table.pause, PauseRequest) else None
    return StoredTable(
        **{name: getattr(table, name) for name in _PLAIN},
        earlier_hands=table.earlier.hands,
        earlier_turn=table.earlier.turn,
        claims=table.asks.claims,
        swaps=table.asks.swaps,
        rematch=table.asks.rematch,
        pause_asks=table.asks.pauses,
        preset_count=table.presets.count,
        last_hand_asked=table.asks.last_hand,
        agreed_hands=table.game.agreed_hands if table.game else 0,
        melds_showing=table.rest == "meld",
        paused_by=agreed.seat if agreed else None,
        resuming=bool(agreed and agreed.ends),
        pause_request=(asked.seat, asked.agreed) if asked else None,
    )


def _pause(stored: StoredTable, now: float) -> PauseRequest | AgreedPause | None:
    if stored.paused_by is not None:
        return AgreedPause(stored.paused_by, now + pauses.RESUME_SECONDS if stored.resuming else None)
    if stored.pause_request is None:
        return None
    seat, agreed = stored.pause_request
    return PauseRequest(seat, now + pauses.ASK_SECONDS, agreed)


def to_table(stored: StoredTable, table_id: str, pace: float, now: float) -> Table:
    """Without its game or its preset deals."""
    return Table(
        **{name: getattr(stored, name) for name in _PLAIN},
        id=table_id,
        turn=stored.earlier_turn,
        earlier=EarlierGames(stored.earlier_hands, stored.earlier_turn),
        asks=Asks(stored.claims, stored.swaps, stored.rematch, stored.pause_asks, stored.last_hand_asked),
        pause=_pause(stored, now),
        pace=pace,
        now=now,
    )
