"""Each finished tournament's places, by name."""

from collections import Counter
from typing import NamedTuple

from pinochle_protocol.fields import FormName
from pinochle_server.engine.restoring import stored_tournament
from pinochle_server.storage import tournaments
from pinochle_server.storage.store import Database
from pinochle_server.tournament import placings
from pinochle_server.tournament.tournament import Tournament


class Podium(NamedTuple):
    form: FormName
    deals: int
    places: dict[str, int]


def _podium(tournament: Tournament) -> Podium:
    names = {
        player: who.name
        for outcomes in tournament.outcomes
        for each in outcomes
        for player, who in zip(each.players, each.names, strict=False)  # old formats have no players
    }
    names |= {person.id: person.name for person in tournament.holders}
    places = {names[player]: place for player, place in placings.by_player(tournament).items()}
    return Podium(tournament.form.name, tournament.deals_finished, places)


class Podiums:
    def __init__(self) -> None:
        self.by_id: dict[str, Podium | None] = {}  # None if it cannot be read
        self._unread: list[str] = []

    def step(self, db: Database) -> bool:
        """Read one more, if there is one."""
        self._unread = self._unread or [key for key in tournaments.finished(db) if key not in self.by_id]
        if not self._unread:
            return False
        key = self._unread.pop()
        tournament = stored_tournament(db, key)
        self.by_id[key] = _podium(tournament) if tournament else None
        return True

    def counts(self, form: FormName) -> list[tuple[str, str, int]]:
        """A name, what is counted, and how many."""
        counted = Counter[tuple[str, str]]()
        for podium in self.by_id.values():
            for name, place in podium.places.items() if podium and podium.form == form else ():
                counted[name, "tournaments"] += 1
                counted[name, "tournament_wins"] += place == 1
        return [(name, what, amount) for (name, what), amount in counted.items()]
