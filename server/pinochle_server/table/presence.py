"""People dropping and coming back, and the game that waits for them."""

import math

from msgspec.structs import replace

from pinochle_protocol.errors import Refusal
from pinochle_server.table import play
from pinochle_server.table.table import Table


def excused(table: Table, player: str, dead_seconds: float) -> Table:
    """The player's link has ended, having been dead for this long before anyone noticed."""
    seat = table.game.hand.board.to_act if table.game and table.probing else table.on_the_clock
    if seat is None or seat != table.seated.get(player):
        return table
    spent = table.options.turn_seconds - table.clock.left
    return replace(table.not_probing(), clock=table.clock.excusing(min(dead_seconds, spent), seat))


def dropped(table: Table, player: str) -> Table:
    away = {**table.away, player: table.now}
    if not table.seated and all(watcher.id in away for watcher in table.watchers):
        away = dict.fromkeys(away, -math.inf)  # nobody is left to keep the table open for them
    return replace(table, away=away)


def returned(table: Table, player: str) -> Table:
    table = replace(table, away={each: since for each, since in table.away.items() if each != player})
    seat = table.seated.get(player)
    return table if seat is None else play.dismiss_stand_in(replace(table, deserted=False), seat)


def missing(table: Table) -> list[int]:
    """The seats that nobody is playing."""
    return [seat for seat in table.seated.values() if table.is_away(seat) and not table.bot_at(seat)]


def go_on(table: Table, player: str) -> Table:
    """Stop waiting, with a bot for whoever is missing."""
    if player not in table.seated:
        table.require_host(player)
    if not table.waiting:
        raise Refusal("not_allowed", "The game is not waiting for anyone.")
    for seat in missing(table):
        table = play.call_stand_in(table, seat)
    return table


def wait_or_go_on(table: Table) -> Table:
    """Pause a game whose people have all gone, and let it go on when they are all back."""
    if table.match:  # it waits only after a restart, and then not for long
        return replace(table, waiting=None) if table.waiting and not missing(table) else table
    if not table.live or not (table.away or table.waiting):
        return table
    players = [*table.seated] or [watcher.id for watcher in table.watchers]
    players += [claim.person.id for claim in table.claims if claim.at_next_deal and not missing(table)]
    if all(player in table.away for player in players):
        return replace(table, waiting=table.waiting or "dropped")
    return table if missing(table) else replace(table, waiting=None)
