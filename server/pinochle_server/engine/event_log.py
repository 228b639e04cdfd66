"""One log line for each notable change to a table. None holds a card or a secret."""

import logging

from pinochle_server.table.table import Table

log = logging.getLogger("pinochle")


def report(before: Table | None, after: Table | None) -> None:
    if after is None:
        if before:
            log.info("table %s: closed%s", before.id, ", its game abandoned" if before.live else "")
        return
    if before is None:
        log.info("table %s: %r is open", after.id, after.name)
        return
    old = before.game
    new = after.game
    if new and after.game_id != before.game_id:
        log.info("table %s: game started by %r", after.id, [seat.name for seat in after.seats if seat])
    elif old and new:
        if after.round:  # a score would tell of cards that other tables have yet to play
            if after.forfeit and not before.forfeit:
                log.info("table %s: %r forfeits a deal", after.id, after.forfeit.name)
            return
        if len(new.sheet) > len(old.sheet):
            scores = " to ".join(map(str, new.scores))
            log.info("table %s: hand %d scored, %s", after.id, len(new.sheet), scores)
        if new.result and not old.result:
            how = f"{after.forfeit.name!r} forfeits ({after.forfeit.cause})" if after.forfeit else "on points"
            log.info("table %s: team %d wins, %s", after.id, new.result.winner, how)
        elif after.paused != before.paused:
            log.info("table %s: %s", after.id, "paused" if after.paused else "play goes on")
