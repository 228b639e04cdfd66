"""What a table does by itself, and when. No table polls: each names the next instant that matters."""

from collections.abc import Callable, Iterator
from functools import partial
from operator import itemgetter

from msgspec.structs import replace

from pinochle_server.tables import play, seating
from pinochle_server.tables.table import Table

SEAT_KEPT_SECONDS = 120
ABANDON_SECONDS = 24 * 3600

Action = Callable[[Table], Table | None]  # None closes the table
Alarm = tuple[float, Action]


def _close(table: Table) -> None:
    return None


def _retry(table: Table) -> Table:
    return replace(table, retry_at=None)


def _absences(table: Table) -> Iterator[Alarm]:
    seated = table.seated
    for player, since in table.away.items():
        if not (table.live and player in seated):
            yield since + SEAT_KEPT_SECONDS, partial(seating.depart, player=player)
    if table.live and seated and seated.keys() <= table.away.keys():
        yield max(table.away[player] for player in seated) + ABANDON_SECONDS, _close


def _game(table: Table) -> Iterator[Alarm]:
    if table.rest:
        yield table.until, play.end_rest
    elif (seat := table.to_act) is not None:
        if table.bot_at(seat):
            yield table.until, partial(play.bot_moves, seat=seat)
        elif table.options.turn_seconds:
            yield table.now + table.clock.runway(seat, table.is_away(seat)), partial(play.time_out, seat=seat)


def next_alarm(table: Table) -> Alarm | None:
    if table.retry_at is not None:
        return table.retry_at, _retry
    alarms = [*_absences(table)] if table.away else []
    if table.live and not table.paused:
        alarms += _game(table)
    return min(alarms, key=itemgetter(0), default=None)
