"""What a change to a table must write, and a table read back from what was written."""

from collections.abc import Iterator
from operator import attrgetter

import msgspec
from msgspec.structs import asdict, replace

from pinochle_server.rules.deal import Deal
from pinochle_server.storage import games
from pinochle_server.storage.store import Database, Write
from pinochle_server.tables.clock import Clock
from pinochle_server.tables.table import Setup, Table

_setup_values = attrgetter(*Setup.__struct_fields__)


def _ended(before: Table, after: Table | None) -> Write:
    """A game that ends with its table, and so with no result, was abandoned."""
    game = (after or before).game
    assert game and before.game_id
    summary = {
        "name": before.name,
        "options": before.options,
        "seats": before.seats,
        "scores": game.scores,
        "hands": len(game.sheet),
        "result": game.result,
    }
    return games.save_ended_game(before.game_id, summary)


def writes(before: Table | None, after: Table | None) -> Iterator[Write]:
    if before and before.live and not (after and after.live) and not before.options.tutorial:
        yield _ended(before, after)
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
    if (
        before
        and old
        and after.game_id
        and after.game_id == before.game_id
        and len(new.sheet) > len(old.sheet)
    ):
        yield games.save_scored_hand(after.game_id, new, before.seats)


def restore(db: Database, pace: float, presets: tuple[Deal, ...], now: float) -> Iterator[Table]:
    """Every table that was open, with all its people away and its game waiting for them."""
    for table_id, text in games.open_tables(db):
        setup = msgspec.json.decode(text, type=Setup)
        table = Table(
            **asdict(setup), id=table_id, pace=pace, presets=presets, now=now, turn=setup.earlier_turn
        )
        table = replace(table, away={person.id: now for person in table.people})
        if setup.game_id:
            turn, grace, game = games.progress(db, table_id, setup.game_id)
            table = replace(table, game=game, turn=turn, clock=Clock(setup.options.turn_seconds, grace))
            if table.live:
                table = replace(table, waiting="restart", rest="scored" if table.phase == "scored" else None)
        yield table
