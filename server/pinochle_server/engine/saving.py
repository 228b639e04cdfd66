"""What a change to a table must write."""

import time
from collections.abc import Iterator
from operator import attrgetter

from pinochle_protocol.record import RecordedHand, Summary
from pinochle_server.storage import games, history
from pinochle_server.storage.store import Write
from pinochle_server.table.table import AgreedPause, PauseRequest, Setup, Table
from pinochle_server.tournament.tournament import Tournament

_stored_values = attrgetter(*Setup.__struct_fields__, "pause")


class StoredSetup(Setup, frozen=True, kw_only=True):
    """With what else of a table outlives a restart. Each wait is then counted afresh."""

    preset_count: int | None = None  # format 1 did not keep it
    melds_showing: bool = False
    paused_by: int | None = None
    resuming: bool = False
    pause_request: tuple[int, frozenset[int]] | None = None  # by which seat, and which have agreed


def _stored(table: Table) -> StoredSetup:
    agreed = table.pause if isinstance(table.pause, AgreedPause) else None
    asked = table.pause if isinstance(table.pause, PauseRequest) else None
    return StoredSetup(
        **{name: getattr(table, name) for name in Setup.__struct_fields__},
        preset_count=table.preset_count,
        melds_showing=table.rest == "meld",
        paused_by=agreed.seat if agreed else None,
        resuming=bool(agreed and agreed.ends),
        pause_request=(asked.seat, asked.agreed) if asked else None,
    )


def tournament_deal(tournament: Tournament, deal: int, preset: bool) -> Iterator[Write]:
    """Once every table has played it. Until then the history has no row of it for a request to read."""
    for each in tournament.outcomes[deal]:
        if each.score:
            yield from history.save_hand(
                each.game, tournament.hand_of(each), tournament.options.rules, not preset
            )
        scores, hands = (each.score.change, 1) if each.score else (tournament.form.no_points, 0)
        heading = each.game, time.time(), f"Tournament deal {deal + 1}", tournament.options, each.names
        yield history.save_summary(Summary(*heading, scores, hands, each.result, tournament=True))


def _history(before: Table, after: Table | None) -> Iterator[Write]:
    """A game that ends with its table, and so with no result, was abandoned."""
    game = (after or before).game
    assert game and before.game and before.game_id
    if game.last_scored and len(game.sheet) > len(before.game.sheet):
        hand, number = game.last_scored, len(game.sheet)
        record = RecordedHand(number, hand.board.dealer, before.names, hand.dealt, hand.moves, game.sheet[-1])
        yield from history.save_hand(before.game_id, record, hand.board.rules, not before.preset)
    if after is None or not after.live:
        heading = before.game_id, time.time(), before.name, before.options, before.names
        ending = game.scores, len(game.sheet), game.result
        yield from history.save_game(Summary(*heading, *ending, sides=before.form.sides))


def writes(before: Table | None, after: Table | None) -> Iterator[Write]:
    if before and before.live and not (before.options.tutorial or before.round):
        yield from _history(before, after)
    if after is None:
        if before:
            yield from (games.drop_table(before.id), games.drop_progress(before.id))
        return
    retrying = before is not None and before.retry_at is not None and after.retry_at is None
    melds_changed = before is not None and (before.rest == "meld") != (after.rest == "meld")
    if before is None or retrying or melds_changed or _stored_values(before) != _stored_values(after):
        yield games.save_table(after.id, _stored(after))
    old, new = before.game if before else None, after.game
    if new is old:
        return
    if new is None:
        yield games.drop_progress(after.id)
        return
    same_hand = before and old and (before.game_id, old.number) == (after.game_id, new.number) and after.live
    save = games.save_moves if same_hand else games.save_progress
    yield save(after.id, after.turn, after.clock.grace, new)
