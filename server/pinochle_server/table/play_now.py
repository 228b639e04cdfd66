"""A Play-now table: it deals by itself when full, and its bots give way to whoever comes later."""

from pinochle_protocol.cards import partner
from pinochle_protocol.errors import Refusal
from pinochle_protocol.requests import Level
from pinochle_server.table import play, presence, seating
from pinochle_server.table.table import Table


def is_filling(table: Table) -> bool:
    return table.play_now and table.game is None and not all(table.seats)


def bot_seats(table: Table) -> list[int]:
    """Those that a later arrival can have, in a game where someone is there to play with."""
    if not (table.play_now and table.live and table.playing_now):
        return []
    promised = {claim.seat for claim in table.claims}
    return [number for number, seat in enumerate(table.seats) if seat and seat.bot and number not in promised]


def best_bot_seat(table: Table, player: str) -> int:
    """One whose cards they have seen already, so that they need not wait; or else a person's partner."""
    return max(
        bot_seats(table),
        key=lambda seat: ((player, seat) in table.former_holders, not table.occupant(partner(seat)).bot),
    )


def deal_if_full(table: Table) -> Table:
    full = table.play_now and table.game is None and all(table.seats)
    return play.start(table) if full and table.seated and not presence.missing(table) else table


def start_with_bots(table: Table, player: str, level: Level) -> Table:
    """Whoever is away keeps their seat, and a bot plays for them until they are back."""
    if not (table.play_now and player in table.seated):
        raise Refusal("not_allowed", "Only someone seated at a Play-now table can do that.")
    if table.live:
        return table  # another of them chose it a moment sooner
    for seat in presence.missing(table):
        table = play.call_stand_in(table, seat)
    while not all(table.seats):
        table = seating.add_bot(table, seating.free_seat(table, None), level)
    return play.start(table)
