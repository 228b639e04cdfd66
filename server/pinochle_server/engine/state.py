"""Every table, and who is where. All changes go through the journal, so any can be taken back."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from pinochle_protocol.errors import Refusal
from pinochle_protocol.framing import frame
from pinochle_protocol.house import Rules
from pinochle_protocol.text import name_key, random_code
from pinochle_protocol.view import Options
from pinochle_server.engine.crowd_writer import FLUSHED_AT_ONCE
from pinochle_server.engine.journal import Journal
from pinochle_server.engine.link import Link, Topic
from pinochle_server.rules.deal import Deal
from pinochle_server.rules.hand import moves_needed
from pinochle_server.storage.deals_file import built_in
from pinochle_server.storage.players import Person
from pinochle_server.storage.store import Write
from pinochle_server.storage.tournaments import save_plan
from pinochle_server.table import claims, pauses, presence, seating
from pinochle_server.table.table import Table
from pinochle_server.tournament.tournament import Tournament

TABLE_LIMIT = 2500
TOURNAMENT = "tournament"


@dataclass(slots=True)
class Step:
    """What one job did. Nothing in it reaches anyone until its writes are on disk."""

    now: float
    before: dict[str, Table | None] = field(default_factory=dict)
    writes: list[Write] = field(default_factory=list)
    mail: list[tuple[Link, bytes, Topic | None]] = field(default_factory=list)
    broadcasts: list[tuple[list[Link], bytes]] = field(default_factory=list)
    afterwards: list[Callable[[], None]] = field(default_factory=list)


class State:
    def __init__(self, pace: float, presets: tuple[Deal, ...]) -> None:
        self.pace = pace
        self.presets = presets
        self.journal = Journal()
        self.step = Step(0)
        self.tables: dict[str, Table] = {}
        self.events: dict[str, Tournament] = {}  # holds one at most; a dict, for the journal's sake
        self.guests: dict[Link, Person] = {}
        self.links: dict[str, Link] = {}  # by player
        self.places: dict[str, str] = {}  # table, by player
        self.names: dict[str, str] = {}  # player, by the key of a name in use
        self.set_aside: frozenset[str] = frozenset()  # stored tables that could not be restored

    @property
    def tournament(self) -> Tournament | None:
        return self.events.get(TOURNAMENT)

    @property
    def unfinished_tournament(self) -> Tournament | None:
        return self.tournament if self.tournament and self.tournament.stage != "finished" else None

    def put_tournament(self, tournament: Tournament) -> None:
        """Everyone is told if the standings have changed."""
        before = self.tournament
        self.journal.put(self.events, TOURNAMENT, tournament)
        replanned = before is None or before.plan != tournament.plan
        if replanned:
            self.step.writes.append(save_plan(tournament.id, tournament.plan))
        if replanned or (before and before.deals_finished != tournament.deals_finished):
            self.tell_all(self.guests, {"type": "standings", "stage": tournament.stage})

    def table(self, table_id: str) -> Table:
        table = self.tables.get(table_id.lower())
        if table is None:
            raise Refusal("not_found", "There is no such table.")
        return table.at(self.step.now)

    def guest(self, link: Link) -> Person:
        if (person := self.guests.get(link)) is None:
            raise Refusal("not_allowed", "This connection has been replaced by a newer one.")
        return person

    def name_of(self, player: str) -> str | None:
        """Of someone who is connected or seated."""
        if link := self.links.get(player):
            return self.guests[link].name
        table = self.tables.get(self.places.get(player, ""))
        return table.occupant(table.seated[player]).name if table and player in table.seated else None

    def table_of(self, person: Person) -> Table:
        if person.id not in self.places:
            raise Refusal("not_allowed", "You are not at a table.")
        return self.table(self.places[person.id])

    def require_able(self, person: Person, rules: Rules) -> None:
        link = self.links.get(person.id)
        if lacking := moves_needed(rules) - (link.moves if link else set()):
            raise Refusal(
                "not_allowed",
                "These house rules need a move ({move}) that {name}'s client has not said it can make.",
                move=min(lacking),
                name=person.name,
            )

    def require_room(self) -> None:
        if len(self.tables) >= TABLE_LIMIT:
            raise Refusal("limit", "This server is full: it holds {limit} tables.", limit=TABLE_LIMIT)

    def new_table(self, name: str, host: str, options: Options) -> Table:
        while (table_id := random_code(4)) in self.tables or table_id in self.set_aside:
            pass
        presets = () if self.unfinished_tournament else self.presets
        return Table(
            id=table_id,
            name=name,
            host=host,
            options=options,
            pace=self.pace,
            presets=presets,
            preset_count=len(built_in("tutorial") if options.tutorial else presets),
            now=self.step.now,
        )

    def put(self, table: Table) -> None:
        """Make this the table's state. Saving it, its views and its alarm all follow from here."""
        before = self.tables.get(table.id)
        table = presence.settled(pauses.settled(claims.settled(table)))
        if before and before.seats is table.seats and before.watchers is table.watchers:
            self._replace(table.id, table)
        elif table.people or table.match or before is None or (table.forfeit and before.live):
            # If the last person forfeits by leaving, that result is saved, and an alarm closes the table,
            # even across a restart.
            self._replace(table.id, table)
            self._track({person for person, _seated in _roll(table) ^ _roll(before)}, table.id)
        else:
            self.close(table.id)

    def close(self, table_id: str) -> None:
        people = self.tables[table_id].people
        self._replace(table_id, None)
        self._track(set(people), table_id)

    def show_out(self, table: Table, reason: str) -> None:
        """Close a table that people may still be at, and tell them."""
        for person in table.people:
            if link := self.links.get(person.id):
                self.tell(link, {"type": "closed", "table": table.id, "reason": reason})
        self.close(table.id)

    def arrive(self, person: Person, table: Table) -> None:
        """Put a table that this person has just joined, taking them from any other."""
        if self.places.get(person.id, table.id) != table.id:
            self.put(seating.depart(self.table_of(person), person.id))
        self.put(table)

    def tell(self, link: Link, message: object) -> None:
        self.step.mail.append((link, frame(message), None))

    def tell_all(self, links: Iterable[Link], message: object) -> None:
        crowd, data = list(links), frame(message)
        if len(crowd) > FLUSHED_AT_ONCE:
            self.step.broadcasts.append((crowd, data))
        else:
            self.step.mail += [(link, data, None) for link in crowd]

    def connect(self, link: Link, person: Person) -> None:
        if self.names.get(name_key(person.name), person.id) != person.id:
            raise Refusal("name", "Someone here already has that name.")
        if older := self.links.get(person.id):
            self.tell(older, {"type": "bye", "reason": "replaced"})
            self.step.afterwards.append(older.close)
            self.journal.put(self.guests, older, None)
        self.journal.put(self.guests, link, person)
        self.journal.put(self.links, person.id, link)
        self._file_name(person)
        if person.id in self.places:
            table = presence.excused(self.table_of(person), person.id, older.dead_seconds() if older else 0)
            table = presence.returned(table, person.id)
            self.put(table if person in table.people else seating.watch(table, person))

    def disconnect(self, link: Link) -> None:
        if (person := self.guests.get(link)) is None:
            return
        self.journal.put(self.guests, link, None)
        self.journal.put(self.links, person.id, None)
        self._file_name(person)
        if person.id in self.places:
            table = presence.excused(self.table_of(person), person.id, link.dead_seconds())
            self.put(presence.dropped(table, person.id))

    def _replace(self, table_id: str, table: Table | None) -> None:
        self.step.before.setdefault(table_id, self.tables.get(table_id))
        self.journal.put(self.tables, table_id, table)

    def _track(self, people: set[Person], table_id: str) -> None:
        table = self.tables.get(table_id)
        there = {person.id for person in table.people} if table else set()
        for person in people:
            self.journal.put(self.places, person.id, table_id if person.id in there else None)
            self._file_name(person)

    def _file_name(self, person: Person) -> None:
        """A name is in use while its player is connected or seated."""
        key, place = name_key(person.name), self.places.get(person.id)
        link = self.links.get(person.id)
        if (link and self.guests[link] == person) or (place and person.id in self.tables[place].seated):
            self.journal.put(self.names, key, person.id)
        elif self.names.get(key) == person.id:
            self.journal.put(self.names, key, None)


def _roll(table: Table | None) -> set[tuple[Person, bool]]:
    seated = table.seated if table else {}
    return {(person, person.id in seated) for person in table.people} if table else set()
