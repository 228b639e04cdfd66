"""What a change to a table must write, and a table read back from what was written."""

import time
from collections.abc import Iterator
from operator import attrgetter

from pinochle_protocol.record import RecordedHand, Summary
from pinochle_server.storage import games, history
from pinochle_server.storage.store import Write
from pinochle_server.table.table import Setup, Table

_setup_values = attrgetter(*Setup.__struct_fields__)


class StoredSetup(Setup, frozen=True, kw_only=True):
    melds_showing: bool = False


def _history(before: Table, after: Table | None) -> Iterator[Write]:
    """A game that ends with its table, and so with no result, was abandoned."""
    game = (after or before).game
    assert game and before.game and before.game_id
    if game.last_scored and len(game.sheet) > len(before.game.sheet):
        hand = game.last_scored
        record = RecordedHand(
            len(game.sheet), hand.board.dealer, before.names, hand.dealt, hand.moves, game.sheet[-1]
        )
        yield from history.save_hand(before.game_id, record, hand.board.rules, not before.preset)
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
    melds_showing = after.rest == "meld"
    if (
        before is None
        or retrying
        or _setup_values(before) != _setup_values(after)
        or melds_showing != (before.rest == "meld")
    ):
        yield games.save_table(
            after.id,
            StoredSetup(
                **dict(zip(Setup.__struct_fields__, _setup_values(after), strict=True)),
                melds_showing=melds_showing,
            ),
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
