"""What a table does by itself, and when. No table polls: each names the next instant that matters."""

from collections.abc import Callable, Iterator
from functools import partial
from operator import itemgetter

from msgspec.structs import replace

from pinochle_server.table import pauses, play, play_now, presence, seating
from pinochle_server.table.table import Table

SECONDS_AFTER_HOLD = 10
HOST_KEPT_SECONDS = 5 * 60
SEAT_KEPT_SECONDS = 30 * 60
ABANDON_SECONDS = 24 * 3600

Action = Callable[[Table], Table | None]  # None closes the table
Alarm = tuple[float, Action]


def _close(table: Table) -> None:
    return None


def _retry(table: Table) -> Table:
    """Whoever's move could not be saved gets time to send it again."""
    left = max(table.clock.left, min(SECONDS_AFTER_HOLD, table.options.turn_seconds))
    return replace(table.not_probing().with_hold(retry_at=None), clock=replace(table.clock, left=left))


def _absences(table: Table) -> Iterator[Alarm]:
    seated = table.seated
    for player, since in table.away.items():
        if not (table.live and player in seated):
            yield since + SEAT_KEPT_SECONDS, partial(seating.depart, player=player)
        if (player == table.host or player in seated) and player not in table.absences.too_long:
            yield since + HOST_KEPT_SECONDS, partial(presence.away_too_long, player=player)
    if table.live and seated and seated.keys() <= table.away.keys():
        last_left = max(table.away[player] for player in seated)
        yield last_left + (SEAT_KEPT_SECONDS if table.options.tutorial else ABANDON_SECONDS), _close


def _round(table: Table) -> Iterator[Alarm]:
    if (ends := presence.wait_ends(table)) is not None:
        yield ends, presence.stop_waiting
    elif table.round and not (table.live or table.paused or table.round.done):
        yield table.wait.until, play.next_deal_of_round


def _game(table: Table) -> Iterator[Alarm]:
    if table.rest:
        yield table.wait.until, play.end_rest
    elif (seat := table.to_act) is not None:
        if table.bot_at(seat):
            if not table.awaits_expert:  # whose move comes from engine/table_waits.py
                yield table.wait.until, partial(play.bot_moves, seat=seat)
        elif table.round and table.is_away(seat):  # the whole room would wait, and the partner score nothing
            yield table.now + table.clock.grace[seat], partial(play.stand_in_moves, seat=seat)
        elif table.options.turn_seconds and not table.probing:
            left = table.clock.until_expiry(seat, table.is_away(seat))
            yield table.now + left, partial(play.clock_ends, seat=seat)


def next_alarm(table: Table) -> Alarm | None:
    if table.hold.retry_at is not None:
        return table.hold.retry_at, _retry
    if table.forfeit and not (table.people or table.round):
        return table.now, _close
    alarms = [*_round(table)] if table.round else [*_absences(table)] if table.away else []
    if table.live and not table.paused:
        alarms += _game(table)
    if play_now.is_full(table):
        alarms.append((table.wait.until, play.start))
    if table.pause and table.pause.ends:
        alarms.append((table.pause.ends, pauses.over))
    return min(alarms, key=itemgetter(0), default=None)
