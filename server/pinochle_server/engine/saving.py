"""What a change to a table must write."""

import time
from collections.abc import Iterator

from pinochle_protocol.record import RecordedHand, Summary
from pinochle_server.engine import stored_table
from pinochle_server.storage import games, history
from pinochle_server.storage.store import Write
from pinochle_server.table.table import Table
from pinochle_server.tournament.tournament import Tournament


def tournament_deal(tournament: Tournament, deal: int, preset: bool) -> Iterator[Write]:
    """Once every table has played it. Until then the history has no row of it for a request to read."""
    for each in tournament.outcomes[deal]:
        if each.score:
            hand = tournament.hand_of(each)
            yield history.save_hand(each.game, hand, tournament.options.rules)
            yield from history.count_hand(each.game, hand, tournament.options.rules, not preset)
        scores, hands = (each.score.change, 1) if each.score else (tournament.form.no_points, 0)
        heading = each.game, time.time(), f"Tournament deal {deal + 1}", tournament.options, each.names
        yield from history.save_summary(Summary(*heading, scores, hands, each.result, tournament=True))


def _history(before: Table, after: Table | None) -> Iterator[Write]:
    """A game that ends with its table, and so with no result, was abandoned."""
    game = (after or before).game
    assert game and before.game and before.game_id
    if game.last_scored and len(game.sheet) > len(before.game.sheet):
        hand = game.last_scored
        number = len(game.sheet)
        record = RecordedHand(number, hand.board.dealer, before.names, hand.dealt, hand.moves, game.sheet[-1])
        yield history.save_hand(before.game_id, record, hand.board.rules)
        if not before.practice:
            yield from history.count_hand(before.game_id, record, hand.board.rules, not before.preset)
    if len(game.void) > len(before.game.void):
        yield games.save_void_deal(before.game_id, game)
    if after and after.practice and not before.practice:
        yield from history.uncount(before.game_id)
    if after is None or not after.live:
        heading = before.game_id, time.time(), before.name, before.options, before.names
        ending = game.scores, len(game.sheet), game.result
        yield from history.save_game(
            Summary(*heading, *ending, sides=before.form.sides, practice=before.practice)
        )


def writes(before: Table | None, after: Table | None) -> Iterator[Write]:
    if before and before.live and not (before.options.tutorial or before.round):
        yield from _history(before, after)
    if after is None:
        if before:
            yield from (games.drop_table(before.id), games.drop_progress(before.id))
        return
    retrying = before is not None and before.hold.retry_at is not None and after.hold.retry_at is None
    if before is None or retrying or stored_table.has_changed(before, after):
        yield games.save_table(after.id, stored_table.from_table(after))
    old = before.game if before else None
    new = after.game
    if new is old:
        return
    if new is None:
        yield games.drop_progress(after.id)
        return
    same_hand = before and old and (before.game_id, old.number) == (after.game_id, new.number) and after.live
    save = games.save_moves if same_hand and old and old.hand.dealt is new.hand.dealt else games.save_progress
    yield save(after.id, after.turn, after.clock.grace, new)
