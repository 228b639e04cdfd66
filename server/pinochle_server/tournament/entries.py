"""Signing up for a tournament, and making teams of those who have."""

import math
import random
from collections.abc import Collection
from itertools import islice

from msgspec.structs import replace

from pinochle_protocol.errors import Refusal
from pinochle_protocol.text import name_key
from pinochle_server.storage.players import Person
from pinochle_server.table.table import Seat
from pinochle_server.tournament.tournament import Entry, Tournament, bot_names


def without(tournament: Tournament, player: str) -> Tournament:
    return replace(
        tournament,
        entries=tuple(each for each in tournament.entries if each.person.id != player),
        sitting_out=tuple(each for each in tournament.sitting_out if each != player),
    )


def entered(tournament: Tournament, person: Person, partner: str | None) -> Tournament:
    tournament = without(tournament, person.id)
    others = tournament.entries
    if any(name_key(each.person.name) == name_key(person.name) for each in others):
        raise Refusal("name", "Someone here already has that name.")
    if len(others) >= 2 * tournament.most_teams:
        raise Refusal("limit", "The tournament is full.")
    return replace(tournament, entries=(*others, Entry(person, partner)))


def named(tournament: Tournament, key: str) -> Entry | None:
    return next((each for each in tournament.entries if name_key(each.person.name) == key), None)


def wishes(tournament: Tournament) -> dict[str, str]:
    """Whom each entrant has asked for, by the keys of their names."""
    return {name_key(each.person.name): name_key(each.partner or "") for each in tournament.entries}


def no_longer_asking(tournament: Tournament, askers: Collection[str], key: str) -> Tournament:
    """These entrants stop waiting for that partner, and stay entered."""
    asked = wishes(tournament)

    def kept(entry: Entry) -> Entry:
        own = name_key(entry.person.name)
        return Entry(entry.person) if own in askers and asked[own] == key else entry

    return replace(tournament, entries=tuple(map(kept, tournament.entries)))


def passed_on(tournament: Tournament, key: str, person: Person) -> Tournament:
    """That entry becomes this person's, and so does any wish for it."""
    partner = next(each.partner for each in tournament.entries if name_key(each.person.name) == key)
    others = (each for each in tournament.entries if name_key(each.person.name) != key)
    kept = (
        Entry(each.person, person.name) if name_key(each.partner or "") == key else each for each in others
    )
    return entered(replace(tournament, entries=tuple(kept)), person, partner)


def with_teams(tournament: Tournament, rng: random.Random) -> Tournament:
    """The pairs, then those who came alone, then bots to fill at least two whole tables."""
    asked = wishes(tournament)
    seats = {
        name_key(each.person.name): Seat(each.person.name, each.person.id) for each in tournament.entries
    }
    paired = [key for a, b in asked.items() if a < b and asked.get(b) == a for key in (a, b)]
    singles = [key for key in seats if key not in paired]
    players = [seats[key] for key in paired + rng.sample(singles, len(singles))]
    bots = 4 * max(2, math.ceil(len(players) / 4)) - len(players)
    players += [Seat(name, bot=tournament.level) for name in islice(bot_names(seats), bots)]
    teams = list(zip(players[0::2], players[1::2], strict=True))
    return replace(tournament, teams=tuple(rng.sample(teams, len(teams))))
