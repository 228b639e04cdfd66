"""Every table, and who is where. All changes go through the journal, so any can be taken back."""

from collections.abc import Iterable
from functools import partial
from itertools import count
from typing import Final, NamedTuple

from msgspec.structs import replace

from pinochle_protocol import pushes
from pinochle_protocol.errors import Refusal
from pinochle_protocol.house import Rules, version_needed
from pinochle_protocol.standings import Stage
from pinochle_protocol.text import name_key, random_code
from pinochle_protocol.view import Options
from pinochle_server.engine.event_log import log
from pinochle_server.engine.job_result import Step
from pinochle_server.engine.journal import Journal
from pinochle_server.engine.link import Link
from pinochle_server.engine.people import People
from pinochle_server.rules.deal import DealsByForm
from pinochle_server.rules.game_form import form_of
from pinochle_server.rules.hand import moves_needed
from pinochle_server.storage.organiser_settings import Ban, Policies, drop_ban, save_ban
from pinochle_server.storage.organiser_settings import save as save_policies
from pinochle_server.storage.players import Guest, Person, forget_unused
from pinochle_server.storage.store import Write
from pinochle_server.storage.tournaments import save_plan
from pinochle_server.table import play_now, seating
from pinochle_server.table.after_change import settled
from pinochle_server.table.table import Presets, Table
from pinochle_server.tournament.tournament import Tournament


class Saved(NamedTuple):
    tables: list[Table]
    tournament: Tournament | None
    guests: list[tuple[Guest, float]]  # each with since when they have been away
    set_aside: frozenset[str]  # the ids of the tables that could not be restored
    policies: Policies
    bans: list[Ban]


class State:
    tournament: Tournament | None = None  # the newest; like `policies`, the journal sets it in `vars(self)`

    def __init__(self, pace: float, presets: DealsByForm, set_aside: frozenset[str]) -> None:
        self.pace: Final = pace
        self.presets: Final = presets
        self.set_aside: Final = set_aside  # the ids of stored tables that could not be restored
        self.journal = Journal()
        self.step = Step(0)
        self.tables: dict[str, Table] = {}
        self.people = People(self.journal, lambda: self.step)
        self.table_ids: dict[str, str] = {}  # by player
        self.policies = Policies()
        self.bans: dict[str, Ban] = {}  # by the key of the name
        # Sets, kept as dicts for the journal:
        self.filling: dict[str, bool] = {}  # the Play-now tables that have a free seat
        self.with_bot_seats: dict[str, bool] = {}  # the Play-now games that a later arrival can join

    def restore(self, saved: Saved) -> None:
        self.restore_policies(saved.policies)
        for ban in saved.bans:
            self.journal.put(self.bans, name_key(ban.name), ban)
        self.journal.put(vars(self), "tournament", saved.tournament)
        for guest, away_since in saved.guests:
            self.people.put(guest)
            self.people.mark_away(guest.person.id, away_since)
        for table in saved.tables:
            self.put(self._numbered(table, saved.tables if not table.number else ()))
        self.journal.keep()

    def restore_policies(self, policies: Policies) -> None:
        """Before any job has run."""
        self.journal.put(vars(self), "policies", policies)
        self.journal.keep()

    def put_policies(self, policies: Policies) -> None:
        self.journal.put(vars(self), "policies", policies)
        self.step.writes.append(save_policies(policies))

    def add_ban(self, ban: Ban) -> None:
        self.journal.put(self.bans, name_key(ban.name), ban)
        self.step.writes.append(save_ban(ban))

    def lift_ban(self, ban: Ban) -> None:
        self.journal.put(self.bans, name_key(ban.name), None)
        self.step.writes.append(drop_ban(ban))

    def token_upkeep(self) -> list[Write]:
        tournament = self.unfinished_tournament
        entered = [person.id for person in tournament.holders] if tournament else []
        return forget_unused(in_use=[*self.people.links, *self.table_ids, *entered])

    def forget_unused_tokens(self) -> None:
        self.step.writes += self.token_upkeep()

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
            self.announce_standings(tournament)

    def announce_standings(self, tournament: Tournament) -> None:
        version = version_needed(tournament.options.rules)
        readers = (link for link in (*self.people.players, *self.people.onlookers) if link.version >= version)
        self.step.tell_all(readers, pushes.Standings(tournament.stage))

    def table(self, table_id: str) -> Table:
        """By its id, or by its number."""
        table = self.tables.get(table_id.lower())
        if table is None and table_id.isdecimal():
            table = next(
                (each for each in self.tables.values() if each.number and str(each.number) == table_id), None
            )
        if table is None:
            raise Refusal("not_found", "There is no such table.")
        return table.at(self.step.now)

    def table_of(self, person: Person) -> Table:
        if person.id not in self.table_ids:
            raise Refusal("not_allowed", "You are not at a table.")
        return self.table(self.table_ids[person.id])

    def is_playing(self, player: str) -> bool:
        return player in self.table_ids and self.tables[self.table_ids[player]].is_playing(player)

    def has_seat_or_entry(self, player: str) -> bool:
        """Or has been promised a seat, or has asked for a place in the tournament."""
        if table := self.tables.get(self.table_ids.get(player, "")):
            promised = (claim.person.id for claim in table.asks.claims if claim.at_next_deal)
            if player in table.seated or player in promised:
                return True
        tournament = self.unfinished_tournament
        return bool(tournament and player in tournament.entered_or_asking)

    def links_at(self, table: Table) -> list[Link]:
        links = self.people.links
        return [links[person.id] for person in table.people if person.id in links]

    def can_read(self, person: Person, rules: Rules) -> bool:
        """By the client that they last came with. Someone who is gone cannot."""
        guest = self.people.guests.get(person.id)
        return guest is not None and guest.visit.version >= version_needed(rules)

    def require_reader(self, person: Person, rules: Rules) -> None:
        if not self.can_read(person, rules):
            raise Refusal(
                "not_allowed",
                "Those house rules need a newer client than {name} has. Please upgrade pinochle-lan there.",
                cause="old_client",
                name=person.name,
            )

    def require_able(self, person: Person, rules: Rules) -> None:
        """To play by them, and not only to watch."""
        self.require_reader(person, rules)
        if lacking := moves_needed(rules) - self.people.guests[person.id].visit.moves:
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
        table = Table(
            id=code, name=name, host=host, options=options, seats=seats, pace=self.pace, now=self.step.now
        )
        return self.with_presets(self._numbered(table))

    def _numbered(self, table: Table, taken: Iterable[Table] = ()) -> Table:
        """With the lowest number that is free."""
        if table.number or not table.is_listed:
            return table
        used = {each.number for each in (*self.tables.values(), *taken)}
        return replace(table, number=next(number for number in count(1) if number not in used))

    def with_presets(self, table: Table) -> Table:
        """Beginning at the first that fits its form."""
        deals = () if self.unfinished_tournament else self.presets[table.form]
        table = replace(table, presets=Presets(deals), earlier=replace(table.earlier, hands=0))
        return replace(table, presets=Presets(deals, len(table.deals)))

    def put(self, table: Table) -> None:
        """Make this the table's state. Saving it, its views and its alarm all follow from here."""
        before = self.tables.get(table.id)
        self._put(table)
        if before and before.absences.since is not table.absences.since:
            self._tell_those_removed_while_away(before)

    def _put(self, table: Table) -> None:
        before = self.tables.get(table.id)
        table = settled(table)
        if before and before.seats is table.seats and before.watchers is table.watchers:
            self._replace(table.id, table)
        elif table.people or table.round or before is None or (table.forfeit and before.live):
            # If the last person forfeits by leaving, that result is saved, and an alarm closes the table,
            # even across a restart.
            self._replace(table.id, table)
            moved = {person for person, _seated in _attendance(table) ^ _attendance(before)}
            self._update_table_ids(moved, table.id)
        else:
            self.close(table.id)

    def _tell_those_removed_while_away(self, before: Table) -> None:
        for player in before.away:
            if player in self.people.away_since and player not in self.table_ids:
                unread = self.people.guests[player].visit.unread
                if not any(isinstance(news, pushes.Closed) and news.table == before.id for news in unread):
                    self.people.tell(player, pushes.Closed(before.id, "away"))

    def restart_clock(self, table: Table, now: float) -> None:
        """Charge nobody for the time up to now. Nothing that is saved or shown changes."""
        self.journal.put(self.tables, table.id, replace(table, now=now))

    def close(self, table_id: str) -> None:
        people = self.tables[table_id].people
        self._replace(table_id, None)
        self._update_table_ids(set(people), table_id)

    def close_and_tell(self, table: Table, reason: str) -> None:
        """Close a table that people may still be at, and tell them."""
        for person in table.people:
            self.people.tell(person.id, pushes.Closed(table.id, reason))
        self.close(table.id)

    def arrive(self, person: Person, table: Table) -> None:
        """Put a table that this person has just joined, taking them from any other."""
        self.require_reader(person, table.options.rules)
        if self.table_ids.get(person.id, table.id) != table.id:
            self.take_from_table(person)
        self.put(table)

    def take_from_table(self, person: Person) -> None:
        """As they move to another, so they are not told that they were removed."""
        self._put(seating.depart(self.table_of(person), person.id))

    def with_absences(self, table: Table) -> Table:
        """For a table at which people may have been put while they are away."""
        absent = {each.id: self.step.now for each in table.people if each.id not in self.people.links}
        return table.with_away({**absent, **table.away})

    def log(self, line: str, *values: object) -> None:
        self.step.afterwards.append(partial(log.info, line, *values))

    def _replace(self, table_id: str, table: Table | None) -> None:
        self.step.before.setdefault(table_id, self.tables.get(table_id))
        self.journal.put(self.tables, table_id, table)
        self._mark(self.filling, table_id, bool(table and play_now.is_filling(table)))
        self._mark(self.with_bot_seats, table_id, bool(table and play_now.bot_seats(table)))

    def _mark(self, tables: dict[str, bool], table_id: str, belongs: bool) -> None:
        if belongs != (table_id in tables):
            self.journal.put(tables, table_id, True if belongs else None)

    def _update_table_ids(self, people: set[Person], table_id: str) -> None:
        table = self.tables.get(table_id)
        there = {person.id for person in table.people} if table else set()
        for person in people:
            self.journal.put(self.table_ids, person.id, table_id if person.id in there else None)


def _attendance(table: Table | None) -> set[tuple[Person, bool]]:
    seated = table.seated if table else {}
    return {(person, person.id in seated) for person in table.people} if table else set()
