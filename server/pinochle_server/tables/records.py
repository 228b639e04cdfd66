"""What a change to a table must write, and a table read back from what was written."""

import math
import time
from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

import msgspec
from msgspec.structs import asdict, replace

from pinochle_protocol.record import Summary
from pinochle_server.rules.deal import Deal
from pinochle_server.storage import games, history
from pinochle_server.storage.store import Database, Write
from pinochle_server.tables.clock import Clock
from pinochle_server.tables.table import Setup, Table
from pinochle_server.tables.tournament import Tournament

_setup_values = attrgetter(*Setup.__struct_fields__)


class Saved(NamedTuple):
    tables: list[Table]
    tournament: Tournament | None


def _history(before: Table, after: Table | None) -> Iterator[Write]:
    """A game that ends with its table, and so with no result, was abandoned."""
    game = (after or before).game
    assert game and before.game and before.game_id
    if game.last_scored and len(game.sheet) > len(before.game.sheet):
        number, hand = len(game.sheet), game.last_scored
        yield from history.save_hand(
            before.game_id, number, hand, game.sheet[-1], before.names, not before.preset
        )
    if after is None or not after.live:
        ending = game.scores, len(game.sheet), game.result
        yield from history.save_game(
            Summary(before.game_id, time.time(), before.name, before.options, before.names, *ending)
        )


def writes(before: Table | None, after: Table | None) -> Iterator[Write]:
    if before and before.live and not (before.options.tutorial or before.match):
        yield from _history(before, after)
    if after is None:
        if before:
            yield from (games.drop_table(before.id), games.drop_progress(before.id))
        return
    retrying = before is not None and before.retry_at is not None and after.retry_at is None
    if before is None or retrying or _setup_values(before) != _setup_values(after):
        yield games.save_table(
            after.id, dict(zip(Setup.__struct_fields__, _setup_values(after), strict=True))
        )
    old, new = before.game if before else None, after.game
    if new is old:
        return
    if new is None:
        yield games.drop_progress(after.id)
        return
    same_hand = before and old and (before.game_id, old.number) == (after.game_id, new.number) and after.live
    save = games.save_moves if same_hand else games.save_progress
    yield save(after.id, after.turn, after.clock.grace, new)


def restore(db: Database, pace: float, presets: tuple[Deal, ...], now: float) -> Iterator[Table]:
    """Every table that was open, with all its people away and its game waiting for them."""
    for table_id, text in games.open_tables(db):
        setup = msgspec.json.decode(text, type=Setup)
        table = Table(
            **asdict(setup), id=table_id, pace=pace, presets=presets, now=now, turn=setup.earlier_turn
        )
        table = replace(table, away={person.id: now for person in table.people})
        if setup.game_id:
            turn, grace, game = games.progress(
                db, table_id, setup.game_id, setup.options.rules, bool(setup.match)
            )
            table = replace(table, game=game, turn=turn, clock=Clock(setup.options.turn_seconds, grace))
            if table.live or table.match:
                table = replace(table, waiting="restart", rest="scored" if table.phase == "scored" else None)
            if setup.options.tutorial and table.rest:
                table = replace(table, until=math.inf)
        yield replace(table, pace=0) if setup.match and not table.people else table


def load(pace: float, presets: tuple[Deal, ...], db: Database) -> Saved:
    """All that was going on, as at time 0. Raises ValueError if it makes no sense."""
    state = games.newest_tournament(db)
    return Saved(
        list(restore(db, pace, presets, 0)), msgspec.json.decode(state, type=Tournament) if state else None
    )
