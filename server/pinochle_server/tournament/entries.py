"""Signing up for a tournament, and making teams of those who have."""

import math
import random

from msgspec.structs import replace

from pinochle_protocol.errors import Refusal
from pinochle_protocol.text import name_key
from pinochle_server.storage.players import Person
from pinochle_server.table.table import Seat
from pinochle_server.tournament.tournament import Entry, Tournament


def without(event: Tournament, player: str) -> Tournament:
    return replace(event, entries=tuple(each for each in event.entries if each.person.id != player))


def entered(event: Tournament, person: Person, partner: str | None) -> Tournament:
    others = without(event, person.id).entries
    if any(name_key(each.person.name) == name_key(person.name) for each in others):
        raise Refusal("name", "Someone here already has that name.")
    if len(others) >= 2 * event.most_teams:
        raise Refusal("limit", "The tournament is full.")
    return replace(event, entries=(*others, Entry(person, partner)))


def with_teams(event: Tournament, rng: random.Random) -> Tournament:
    """The pairs, then those who came alone, then bots to fill at least two whole tables."""
    wishes = {name_key(each.person.name): name_key(each.partner or "") for each in event.entries}
    seats = {name_key(each.person.name): Seat(each.person.name, each.person.id) for each in event.entries}
    paired = [key for a, b in wishes.items() if a < b and wishes.get(b) == a for key in (a, b)]
    singles = [key for key in seats if key not in paired]
    players = [seats[key] for key in paired + rng.sample(singles, len(singles))]
    bots = 4 * max(2, math.ceil(len(players) / 4)) - len(players)
    players += [Seat(f"Bot {number + 1}", bot=event.level) for number in range(bots)]
    teams = list(zip(players[0::2], players[1::2], strict=True))
    return replace(event, teams=tuple(rng.sample(teams, len(teams))))
