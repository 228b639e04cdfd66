"""Changing seats between games."""

import random

from msgspec.structs import replace

from pinochle_server.table import play
from pinochle_server.table.table import Table


def reopened(table: Table) -> Table:
    """Its people have chosen to stay and arrange it, so it no longer deals by itself."""
    table.require_no_game()
    return replace(play.cleared(table), play_now=table.play_now and table.game is None)


def reseat(table: Table, player: str) -> Table:
    if player != table.acting_host:
        table.seat_of(player)
    return reopened(table)


def swap(table: Table, player: str, seat: int, agree: bool) -> Table:
    own = table.seat_of(player)
    table = reopened(table)
    occupant = table.seat_asked_for(seat)
    other = occupant.player if occupant else None
    asked = (other, player) in table.asks.swaps
    swaps = tuple(each for each in table.asks.swaps if each[0] != player and each != (other, player))
    if not agree or seat == own:
        return table.with_asks(swaps=swaps)
    if other and not asked:
        return table.with_asks(swaps=(*swaps, (player, other)))
    # Others who asked for one of these two seats were asking for a seat that has now changed hands.
    return table.with_asks(swaps=()).with_seat(seat, table.seats[own]).with_seat(own, occupant)


def draw(table: Table, rng: random.Random) -> Table:
    table = reopened(table).with_asks(swaps=())
    return replace(table, seats=tuple(rng.sample(table.seats, len(table.seats))))


def drop_void_swaps(table: Table) -> Table:
    if not table.asks.swaps:
        return table
    standing = (each for each in table.asks.swaps if table.game is None and table.seated.keys() >= set(each))
    return table.with_asks(swaps=tuple(standing))
