"""A pause that a player asks for."""

from msgspec.structs import replace

from pinochle_protocol.cards import team
from pinochle_protocol.errors import Refusal
from pinochle_server.table.table import PauseRequest, Table

ASK_SECONDS = 30
RESUME_SECONDS = 10
ASKS_PER_SEAT = 5  # or one player could pause again each time another ends it


def undecided(table: Table) -> list[int]:
    """The seats that have yet to agree: the other team's connected people."""
    asked = table.pause_asked
    if asked is None:
        return []
    return [seat for seat in table.playing_now if team(seat) != team(asked.seat) and seat not in asked.agreed]


def ask(table: Table, player: str) -> Table:
    """Ask for a pause, or agree to the one that is asked for."""
    seat = table.playing_seat(player)
    if table.match:
        raise Refusal("not_allowed", "Only the organiser can pause a tournament.")
    if table.paused_by is not None:
        raise Refusal("not_allowed", "The game is paused.")
    if asked := table.pause_asked:
        return replace(table, pause_asked=replace(asked, agreed=asked.agreed | {seat}))
    if table.options.turn_seconds and len(table.seated) > 1:
        if table.pause_asks.count(seat) >= ASKS_PER_SEAT:
            raise Refusal("limit", "You can ask for {limit} pauses a game.", limit=ASKS_PER_SEAT)
        table = replace(table, pause_asks=(*table.pause_asks, seat))
    return replace(table, pause_asked=PauseRequest(seat, table.now + ASK_SECONDS))


def resume(table: Table, player: str) -> Table:
    """Begin the countdown that ends a pause, or turn down one that is asked for."""
    if player != table.acting_host or table.playing_now:
        table.playing_seat(player)
    if table.pause_asked:
        return over(table)
    if table.paused_by is None:
        raise Refusal("not_allowed", "Nobody has paused the game.")
    return replace(table, resume_at=table.resume_at or table.now + RESUME_SECONDS)


def over(table: Table) -> Table:
    return replace(table, pause_asked=None, paused_by=None, resume_at=None)


def settled(table: Table) -> Table:
    if table.paused_by is not None and not table.seated:
        return over(table)
    if table.pause_asked and not undecided(table):
        return replace(table, paused_by=table.pause_asked.seat, pause_asked=None)
    return table
