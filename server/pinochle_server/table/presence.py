"""People dropping and coming back, and the game that waits for them."""

import math

from msgspec.structs import replace

from pinochle_protocol.errors import Refusal
from pinochle_server.table import play
from pinochle_server.table.table import Table

CALL_SECONDS = 90  # for which a tournament's table waits for its people
BREAK_SECONDS = 8
WAKING_SECONDS = 10  # with less of a turn left, someone who is just back has had no fair chance to move


def refund_dead_time(table: Table, player: str, dead_seconds: float) -> Table:
    """The player's link has ended, having been dead for this long before anyone noticed."""
    seat = table.game.hand.board.to_act if table.game and table.probing else table.on_the_clock
    if seat is None or seat != table.seated.get(player):
        return table
    spent = max(0, table.options.turn_seconds - table.clock.left)
    return replace(table.not_probing(), clock=table.clock.charged_to_grace(min(dead_seconds, spent), seat))


def dropped(table: Table, player: str) -> Table:
    away = {**table.away, player: table.now}
    if not any(table.seats) and all(watcher.id in away for watcher in table.watchers):
        away = dict.fromkeys(away, -math.inf)  # an empty table has nothing to keep for them
    return table.with_away(away)


def away_too_long(table: Table, player: str) -> Table:
    return replace(table, absences=replace(table.absences, too_long=table.absences.too_long | {player}))


def returned(table: Table, player: str) -> Table:
    table = replace(table, absences=table.absences.without(player))
    if (seat := table.seated.get(player)) is None:
        return table
    if seat == table.on_the_clock and table.clock.left < min(WAKING_SECONDS, table.options.turn_seconds / 2):
        table = replace(table, absences=replace(table.absences, back_late_at=table.turn))
    return play.dismiss_stand_in(table, seat)


def missing(table: Table) -> list[int]:
    """The seats of people who are away, that no bot is playing."""
    return [seat for seat in table.seated.values() if table.is_away(seat) and not table.bot_at(seat)]


def awaited(table: Table) -> list[int]:
    """The seats that a waiting game is waiting for."""
    if not table.hold.waiting:
        return []
    return sorted([*missing(table), *(seat for seat in table.hold.called if table.occupant(seat).bot)])


def call_people(table: Table) -> Table:
    """Begin a tournament table's wait for whoever is not at it, or begin it afresh."""
    return table.with_hold(waiting=table.hold.waiting or "round", waiting_since=table.now)


def wait_ends(table: Table) -> float | None:
    """Only in a tournament, where the whole room would wait too."""
    if not (table.round and table.hold.waiting) or table.round.paused or table.hold.unattended:
        return None
    return table.hold.waiting_since + CALL_SECONDS if awaited(table) else table.hold.break_ends


def with_break(table: Table) -> Table:
    return table.with_hold(break_ends=table.now + BREAK_SECONDS * table.pace) if table.pace else table


def stop_waiting(table: Table) -> Table:
    for seat in missing(table):
        table = play.call_stand_in(table, seat)
    return table.with_hold(called=(), break_ends=None)


def go_on(table: Table, player: str) -> Table:
    """Stop waiting, with a bot for whoever is missing."""
    if player not in table.seated:
        table.require_host(player)
    if not table.hold.waiting:
        raise Refusal("not_allowed", "The game is not waiting for anyone.")
    return stop_waiting(table)


def wait_or_go_on(table: Table) -> Table:
    """Pause a game whose people have all gone, and let it go on when they are all back."""
    if table.round:  # it waits only when its people are called
        is_break = table.hold.break_ends is not None and table.now < table.hold.break_ends
        can_go_on = table.hold.waiting and not (is_break or awaited(table))
        return table.with_hold(waiting=None, break_ends=None) if can_go_on else table
    if not table.live or not (table.away or table.hold.waiting):
        return table
    players = [*table.seated] or [watcher.id for watcher in table.watchers]
    players += [claim.person.id for claim in table.asks.claims if claim.at_next_deal and not missing(table)]
    if all(player in table.away for player in players):
        return table.with_hold(waiting=table.hold.waiting or "dropped")
    return table if missing(table) else table.with_hold(waiting=None)
