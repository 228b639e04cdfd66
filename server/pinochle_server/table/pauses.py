"""A pause that a player asks for."""

from msgspec.structs import replace

from pinochle_protocol.errors import Refusal
from pinochle_server.table.table import AgreedPause, PauseRequest, Table

ASK_SECONDS = 30
RESUME_SECONDS = 10
ASKS_PER_SEAT = 5  # or one player could pause again each time another ends it


def undecided(table: Table, asked: PauseRequest) -> list[int]:
    """The seats that have yet to agree: the asker's connected opponents."""
    opponents = (seat for seat in table.playing_now if not table.form.allied(seat, asked.seat))
    return [seat for seat in opponents if seat not in asked.agreed]


def ask(table: Table, player: str) -> Table:
    """Ask for a pause, or agree to the one that is asked for."""
    seat = table.playing_seat(player)
    if table.round:
        raise Refusal("not_allowed", "Only the organiser can pause a tournament.")
    if isinstance(table.pause, AgreedPause):
        raise Refusal("not_allowed", "The game is paused.")
    if asked := table.pause:
        return replace(table, pause=replace(asked, agreed=asked.agreed | {seat}))
    if table.options.turn_seconds and len(table.seated) > 1:
        if table.asks.pauses.count(seat) >= ASKS_PER_SEAT:
            raise Refusal("limit", "You can ask for {limit} pauses a game.", limit=ASKS_PER_SEAT)
        table = table.with_asks(pauses=(*table.asks.pauses, seat))
    return replace(table, pause=PauseRequest(seat, table.now + ASK_SECONDS))


def resume(table: Table, player: str) -> Table:
    """Begin the countdown that ends a pause, or turn down one that is asked for."""
    if player != table.acting_host or table.playing_now:
        table.playing_seat(player)
    if table.pause is None:
        raise Refusal("not_allowed", "Nobody has paused the game.")
    if isinstance(table.pause, PauseRequest):
        return over(table)
    return replace(table, pause=AgreedPause(table.pause.seat, table.pause.ends or table.now + RESUME_SECONDS))


def over(table: Table) -> Table:
    return replace(table, pause=None)


def begin_or_end(table: Table) -> Table:
    """A pause begins when nobody is left to agree, and ends when nobody is left to resume."""
    if isinstance(table.pause, PauseRequest) and not undecided(table, table.pause):
        return replace(table, pause=AgreedPause(table.pause.seat))
    return over(table) if isinstance(table.pause, AgreedPause) and not table.seated else table
