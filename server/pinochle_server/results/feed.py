"""The games and tournament deals that count, read from the history in the order in which they ended."""

from collections.abc import Callable
from typing import NamedTuple

import msgspec

from pinochle_protocol.record import Name, Summary
from pinochle_server.engine.event_log import log
from pinochle_server.engine.restoring import stored_tournament
from pinochle_server.storage import history, tournaments
from pinochle_server.storage.store import Database
from pinochle_server.tournament.tournament import Outcome, Tournament

ROWS_A_STEP = 8  # about a millisecond's work, after which the loop and the saving get the interpreter
DEAL_WEIGHT = 0.25  # of a game

Seats = tuple[Name, ...]


class Contest(NamedTuple):
    summary: Summary
    seats: Seats  # with a bot wherever one stood in
    shares: tuple[float, ...] = ()  # of the win, by side; none if nothing was decided
    tournament: str | None = None
    other_tables: tuple[Seats, ...] = ()  # that played the same cards


def _seats(tournament: Tournament, outcome: Outcome) -> Seats:
    return tuple(
        Name(who.name, tournament.level) if seat in outcome.stand_ins else who
        for seat, who in enumerate(outcome.names)
    )


class Feed:
    def __init__(self, after: int = 0) -> None:
        self.last = after  # the number of the last row taken
        self._tournament: Tournament | None = None
        self._deal_of: dict[str, int] = {}  # by game, for that tournament's finished deals

    def step(self, db: Database, take: Callable[[Contest], None]) -> bool:
        """Whether there may be more."""
        rows = history.games_after(db, self.last, ROWS_A_STEP)
        for number, text in rows:
            try:
                if contest := self._contest(db, msgspec.json.decode(text, type=Summary)):
                    take(contest)
            except (ValueError, LookupError) as error:
                log.error("stored game %d cannot be read (%.100r); it is left out", number, error)
            self.last = number
        return len(rows) == ROWS_A_STEP

    def _contest(self, db: Database, game: Summary) -> Contest | None:
        if game.practice or game.options.tutorial:
            return None
        if game.tournament:
            return self._deal(db, game)
        if game.result is None:
            return Contest(game, game.seats)
        shares = tuple(float(side == game.result.winner) for side in range(len(game.scores)))
        return Contest(game, game.seats, shares)

    def _load_tournament_of(self, db: Database, game: str) -> None:
        key = tournaments.of_game(db, game)
        self._tournament = found = stored_tournament(db, key) if key else None
        finished = found.outcomes[: found.deals_finished] if found else ()
        self._deal_of = {each.game: each.deal for outcomes in finished for each in outcomes}

    def _deal(self, db: Database, game: Summary) -> Contest | None:
        if game.game not in self._deal_of:
            self._load_tournament_of(db, game.game)
        if (tournament := self._tournament) is None or game.game not in self._deal_of:
            return None
        tables = tournament.percents(self._deal_of[game.game])
        own, percents = next(row for row in tables if row[0].game == game.game)
        others = tuple(_seats(tournament, each) for each, _ in tables if each.score and each is not own)
        # A forfeit, or a deal with nothing to compare it with, gets a set percentage that shows no skill.
        shares = tuple(float(each / 100) for each in percents) if own.score and others else ()
        return Contest(game, _seats(tournament, own), shares, tournament.id, others)
