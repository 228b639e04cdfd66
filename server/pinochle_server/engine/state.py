"""Every table, and who is where. All changes go through the journal, so any can be taken back."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Final

from msgspec.structs import asdict, replace

from pinochle_protocol import pushes
from pinochle_protocol.address import is_loopback
from pinochle_protocol.errors import Refusal
from pinochle_protocol.framing import frame
from pinochle_protocol.house import Rules, version_needed
from pinochle_protocol.messages import Push
from pinochle_protocol.standings import Stage
from pinochle_protocol.text import name_key, random_code, typed_key
from pinochle_protocol.view import Options
from pinochle_server.engine.crowd_writer import FLUSHED_AT_ONCE
from pinochle_server.engine.event_log import log
from pinochle_server.engine.journal import Journal
from pinochle_server.engine.link import Link, Topic
from pinochle_server.engine.versions import can_read, require_readable
from pinochle_server.rules.deal import DealsByForm
from pinochle_server.rules.form import form_of
from pinochle_server.rules.hand import moves_needed
from pinochle_server.storage.players import Person
from pinochle_server.storage.policies import Ban, Policies
from pinochle_server.storage.policies import save as save_policies
from pinochle_server.storage.store import Write
from pinochle_server.storage.tournaments import save_plan
from pinochle_server.table import play_now, presence, seating
from pinochle_server.table.settling import settled
from pinochle_server.table.table import Setup, Table
from pinochle_server.tournament.tournament import Tournament

REMEMBERED = 1000


@dataclass(slots=True)
class Step:
    """What one job did. Nothing in it reaches anyone until its writes are on disk."""

    now: float
    before: dict[str, Table | None] = field(default_factory=dict)
    writes: list[Write] = field(default_factory=list)
    frames: list[tuple[Link, bytes, Topic | None]] = field(default_factory=list)
    broadcasts: list[tuple[list[Link], bytes]] = field(default_factory=list)
    afterwards: list[Callable[[], None]] = field(default_factory=list)


class State:
    tournament: Tournament | None = None  # the newest; like `policies`, the journal sets it in `vars(self)`

    def __init__(self, pace: float, presets: DealsByForm, set_aside: frozenset[str]) -> None:
        self.pace: Final = pace
        self.presets: Final = presets
        self.set_aside: Final = set_aside  # the ids of stored tables that could not be restored
        self.journal = Journal()
        self.step = Step(0)
        self.tables: dict[str, Table] = {}
        self.people: dict[Link, Person] = {}
        self.links: dict[str, Link] = {}  # by player
        self.places: dict[str, str] = {}  # table, by player
        self.names: dict[str, str] = {}  # player, by the key of a name in use
        self.policies = Policies()
        self.bans: dict[str, Ban] = {}  # by the key of the name
        self.last_seen: dict[str, Ban] = {}  # likewise, what a ban would be for each of the latest to connect
        # Sets, kept as dicts for the journal:
        self.onlookers: dict[Link, bool] = {}
        self.filling: dict[str, bool] = {}  # the Play-now tables that have a free seat
        self.with_bot_seats: dict[str, bool] = {}  # the Play-now games that a later arrival can join

    def restore(
        self, tables: Iterable[Table], tournament: Tournament | None, policies: Policies, bans: Iterable[Ban]
    ) -> None:
        self.restore_policies(policies)
        for ban in bans:
            self.journal.put(self.bans, name_key(ban.name), ban)
        self.journal.put(vars(self), "tournament", tournament)
        for table in tables:
            self.put(table)
        self.journal.keep()

    def restore_policies(self, policies: Policies) -> None:
        """Before any job has run."""
        self.journal.put(vars(self), "policies", policies)
        self.journal.keep()

    def put_policies(self, policies: Policies) -> None:
        self.journal.put(vars(self), "policies", policies)
        self.step.writes.append(save_policies(policies))

    @property
    def unfinished_tournament(self) -> Tournament | None:
        return self.tournament if self.tournament and self.tournament.stage != "finished" else None

    def tournament_at(self, *stages: Stage) -> Tournament:
        if self.tournament is None:
            raise Refusal("not_found", "There is no tournament.")
        if self.tournament.stage not in stages:
            raise Refusal("not_allowed", "The tournament is not at that stage.")
        return self.tournament

    def put_tournament(self, tournament: Tournament) -> None:
        """Everyone is told if the standings have changed."""
        before = self.tournament
        self.journal.put(vars(self), "tournament", tournament)
        replanned = before is None or before.plan != tournament.plan
        if replanned:
            self.step.writes.append(save_plan(tournament.id, tournament.plan, tournament.options.rules))
        if replanned or (before and before.outcomes is not tournament.outcomes):
            version, everyone = version_needed(tournament.options.rules), [*self.people, *self.onlookers]
            readers = (link for link in everyone if link.version >= version)
            self.tell_all(readers, pushes.Standings(tournament.stage))

    def table(self, table_id: str) -> Table:
        table = self.tables.get(table_id.lower())
        if table is None:
            raise Refusal("not_found", "There is no such table.")
        return table.at(self.step.now)

    def person_on(self, link: Link) -> Person:
        if link in self.onlookers:
            raise Refusal("not_allowed", "An onlooker cannot take part.")
        if (person := self.people.get(link)) is None:
            raise Refusal("not_allowed", "This connection has been replaced by a newer one.")
        return person

    def name_of(self, player: str) -> str | None:
        """Of someone who is connected or seated."""
        if link := self.links.get(player):
            return self.people[link].name
        table = self.tables.get(self.places.get(player, ""))
        return table.occupant(table.seated[player]).name if table and player in table.seated else None

    def called(self, name: str) -> Person | None:
        """Whoever is connected or seated under this name."""
        player = self.names.get(typed_key(name), "")
        return Person(player, known) if (known := self.name_of(player)) else None

    def table_of(self, person: Person) -> Table:
        if person.id not in self.places:
            raise Refusal("not_allowed", "You are not at a table.")
        return self.table(self.places[person.id])

    def is_playing(self, player: str) -> bool:
        return player in self.places and self.tables[self.places[player]].is_playing(player)

    def links_at(self, table: Table) -> list[Link]:
        return [self.links[person.id] for person in table.people if person.id in self.links]

    def require_reader(self, person: Person, rules: Rules) -> None:
        if (link := self.links.get(person.id)) and not can_read(link, rules):
            raise Refusal(
                "not_allowed",
                "Those house rules need a newer client than {name} has. Please upgrade pinochle-lan there.",
                name=person.name,
            )

    def require_able(self, person: Person, rules: Rules) -> None:
        """To play by them, and not only to watch."""
        self.require_reader(person, rules)
        link = self.links.get(person.id)
        if lacking := moves_needed(rules) - (link.moves if link else set()):
            raise Refusal(
                "not_allowed",
                "These house rules need a move ({move}) that {name}'s client has not said it can make.",
                move=min(lacking),
                name=person.name,
            )

    def new_table(self, name: str, host: str, options: Options) -> Table:
        while (code := random_code(4)) in self.tables or code in self.set_aside:
            pass
        seats = (None,) * form_of(options.rules).players
        setup = Setup(name=name, host=host, options=options, seats=seats)
        return self.with_presets(
            Table(**asdict(setup), id=code, pace=self.pace, presets=(), now=self.step.now)
        )

    def with_presets(self, table: Table) -> Table:
        """Beginning at the first that fits its form."""
        table = replace(table, presets=() if self.unfinished_tournament else self.presets[table.form])
        return replace(table, preset_count=len(table.deals), earlier_hands=0)

    def put(self, table: Table) -> None:
        """Make this the table's state. Saving it, its views and its alarm all follow from here."""
        before = self.tables.get(table.id)
        table = settled(table)
        if before and before.seats is table.seats and before.watchers is table.watchers:
            self._replace(table.id, table)
        elif table.people or table.match or before is None or (table.forfeit and before.live):
            # If the last person forfeits by leaving, that result is saved, and an alarm closes the table,
            # even across a restart.
            self._replace(table.id, table)
            moved = {person for person, _seated in _attendance(table) ^ _attendance(before)}
            self._update_places(moved, table.id)
        else:
            self.close(table.id)

    def restart_clock(self, table: Table, now: float) -> None:
        """Charge nobody for the time up to now. Nothing that is saved or shown changes."""
        self.journal.put(self.tables, table.id, replace(table, now=now))

    def close(self, table_id: str) -> None:
        people = self.tables[table_id].people
        self._replace(table_id, None)
        self._update_places(set(people), table_id)

    def close_and_tell(self, table: Table, reason: str) -> None:
        """Close a table that people may still be at, and tell them."""
        for link in self.links_at(table):
            self.tell(link, pushes.Closed(table.id, reason))
        self.close(table.id)

    def arrive(self, person: Person, table: Table) -> None:
        """Put a table that this person has just joined, taking them from any other."""
        self.require_reader(person, table.options.rules)
        if self.places.get(person.id, table.id) != table.id:
            self.put(seating.depart(self.table_of(person), person.id))
        self.put(table)

    def tell(self, link: Link, message: Push) -> None:
        self.step.frames.append((link, frame(message), None))

    def tell_player(self, player: str, message: Push) -> None:
        if link := self.links.get(player):
            self.tell(link, message)

    def tell_all(self, links: Iterable[Link], message: Push) -> None:
        crowd, data = list(links), frame(message)
        if len(crowd) > FLUSHED_AT_ONCE:
            self.step.broadcasts.append((crowd, data))
        else:
            self.step.frames += [(link, data, None) for link in crowd]

    def tell_everyone(self, message: Push) -> None:
        self.tell_all([*self.people, *self.onlookers], message)

    def log(self, line: str, *values: object) -> None:
        self.step.afterwards.append(partial(log.info, line, *values))

    def connect(self, link: Link, person: Person) -> None:
        if self.names.get(name_key(person.name), person.id) != person.id:
            raise Refusal("name", "Someone here already has that name.")
        if person.id in self.places and not can_read(link, (table := self.table_of(person)).options.rules):
            if table.is_playing(person.id):
                require_readable(link, table.options.rules)
            self.put(seating.depart(table, person.id))
        if older := self.links.get(person.id):
            self.tell(older, pushes.Bye("replaced"))
            self.step.afterwards.append(older.close)
            self.journal.put(self.people, older, None)
        self.journal.put(self.people, link, person)
        self.journal.put(self.links, person.id, link)
        self._update_name(person)
        address = None if is_loopback(link.origin) else link.origin
        self.journal.put(self.last_seen, name_key(person.name), Ban(person.name, person.id, address))
        if len(self.last_seen) > REMEMBERED:
            self.journal.put(self.last_seen, next(iter(self.last_seen)), None)
        if person.id in self.places:
            table = presence.excused(self.table_of(person), person.id, older.dead_seconds() if older else 0)
            table = presence.returned(table, person.id)
            self.put(table if person in table.people else seating.watch(table, person))

    def disconnect(self, link: Link) -> None:
        if (person := self.people.get(link)) is None:
            return
        self.journal.put(self.people, link, None)
        self.journal.put(self.links, person.id, None)
        self._update_name(person)
        if person.id in self.places:
            table = presence.excused(self.table_of(person), person.id, link.dead_seconds())
            self.put(presence.dropped(table, person.id))

    def _replace(self, table_id: str, table: Table | None) -> None:
        self.step.before.setdefault(table_id, self.tables.get(table_id))
        self.journal.put(self.tables, table_id, table)
        self._mark(self.filling, table_id, bool(table and play_now.is_filling(table)))
        self._mark(self.with_bot_seats, table_id, bool(table and play_now.bot_seats(table)))

    def _mark(self, tables: dict[str, bool], table_id: str, belongs: bool) -> None:
        if belongs != (table_id in tables):
            self.journal.put(tables, table_id, True if belongs else None)

    def _update_places(self, people: set[Person], table_id: str) -> None:
        table = self.tables.get(table_id)
        there = {person.id for person in table.people} if table else set()
        for person in people:
            self.journal.put(self.places, person.id, table_id if person.id in there else None)
            self._update_name(person)

    def _update_name(self, person: Person) -> None:
        """A name is in use while its player is connected or seated."""
        key, place = name_key(person.name), self.places.get(person.id)
        link = self.links.get(person.id)
        if (link and self.people[link] == person) or (place and person.id in self.tables[place].seated):
            self.journal.put(self.names, key, person.id)
        elif self.names.get(key) == person.id:
            self.journal.put(self.names, key, None)


def _attendance(table: Table | None) -> set[tuple[Person, bool]]:
    seated = table.seated if table else {}
    return {(person, person.id in seated) for person in table.people} if table else set()
