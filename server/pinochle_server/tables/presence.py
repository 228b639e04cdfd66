"""People dropping and coming back, and the game that waits for them."""

import math

from msgspec.structs import replace

from pinochle_server.tables import play
from pinochle_server.tables.table import Table


def dropped(table: Table, player: str) -> Table:
    away = {**table.away, player: table.now}
    if not table.seated and all(watcher.id in away for watcher in table.watchers):
        away = dict.fromkeys(away, -math.inf)  # nobody is left to keep the table open for them
    return replace(table, away=away)


def returned(table: Table, player: str) -> Table:
    table = replace(table, away={each: since for each, since in table.away.items() if each != player})
    seat = table.seated.get(player)
    return table if seat is None else play.dismiss_stand_in(table, seat)


def missing(table: Table) -> list[int]:
    """The seats that nobody is playing."""
    return [seat for seat in table.seated.values() if table.is_away(seat) and not table.bot_at(seat)]


def settled(table: Table) -> Table:
    """Pause a game whose people have all gone, and let it go on when they are all back."""
    if not table.live or not (table.away or table.waiting):
        return table
    players = table.seated or [watcher.id for watcher in table.watchers]
    if all(player in table.away for player in players):
        return replace(table, waiting=table.waiting or "dropped")
    return table if missing(table) else replace(table, waiting=None)
