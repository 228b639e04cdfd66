"""A Play-now table: it deals by itself when full, and its bots give way to whoever comes later."""

from msgspec.structs import replace

from pinochle_protocol.errors import Refusal
from pinochle_protocol.fields import Level
from pinochle_server.table import play, presence, seating
from pinochle_server.table.table import Awaiting, Table

READING_SECONDS = 4


def is_filling(table: Table) -> bool:
    return table.play_now and table.game is None and not all(table.seats)


def bot_seats(table: Table) -> list[int]:
    """Those that a later arrival can have, in a game where someone is there to play with."""
    if not (table.play_now and table.live and table.playing_now):
        return []
    promised = {claim.seat for claim in table.asks.claims}
    return [number for number, seat in enumerate(table.seats) if seat and seat.bot and number not in promised]


def best_bot_seat(table: Table, player: str) -> int:
    """One whose cards they have seen already, so that they need not wait; or else a person's partner."""

    def merit(seat: int) -> tuple[bool, bool]:
        partners = map(table.occupant, table.form.partners(seat))
        return (player, seat) in table.former_holders, any(each.player for each in partners)

    return max(bot_seats(table), key=merit)


def is_full(table: Table) -> bool:
    full = table.play_now and table.game is None and all(table.seats)
    return bool(full and table.seated and not presence.missing(table))


def deal_if_full(table: Table) -> Table:
    """After a moment, in which the last to sit can read what the clock does."""
    if not (table.play_now and table.game is None):
        return table
    if not is_full(table):
        return replace(table, wait=Awaiting())
    deal_at = table.wait.until or table.now + READING_SECONDS * table.pace
    return play.start(table) if deal_at <= table.now else replace(table, wait=Awaiting(deal_at))


def start_with_bots(table: Table, player: str, level: Level) -> Table:
    """Whoever is away keeps their seat, and a bot plays for them until they are back."""
    if not (table.play_now and player in table.seated):
        raise Refusal("not_allowed", "Only someone seated at a Play-now table can do that.")
    if table.live:
        return table  # another of them chose it a moment sooner
    table = presence.stop_waiting(table)
    while not all(table.seats):
        table = seating.add_bot(table, seating.free_seat(table, None), level)
    return play.start(table)
