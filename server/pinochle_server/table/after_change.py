"""What follows by itself from any change to a table."""

from pinochle_server.table import last_hand, pauses, play, play_now, presence, seat_swaps, seat_takeover
from pinochle_server.table.table import Table


def settled(table: Table) -> Table:
    table = last_hand.call_if_agreed(table)
    table = play.rematch_if_agreed(table)
    table = play_now.deal_if_full(table)
    table = seat_swaps.drop_void_swaps(table)  # after that, since a deal voids them
    table = seat_takeover.drop_void(table)
    table = presence.wait_or_go_on(table)  # after the claims, since one that stands keeps a game going
    return pauses.begin_or_end(table)  # it reads nothing that those change
