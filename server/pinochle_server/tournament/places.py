"""Places in a tournament that has begun, and their passing to other people."""

from typing import NamedTuple

from msgspec.structs import replace

from pinochle_protocol.errors import Refusal
from pinochle_protocol.text import name_key
from pinochle_server.rules import duplicate
from pinochle_server.storage.players import Person
from pinochle_server.table.table import Seat
from pinochle_server.tournament.tournament import SEATING, Arrival, Tournament

MOST_LATECOMERS = 64


class Place(NamedTuple):
    team: int
    member: int
    table: str  # in this round, as is the seat
    seat: int
    holder: Seat


def all_of(event: Tournament) -> list[Place]:
    """Table by table, in the order of the seats."""
    return [
        Place(pair[side], member, table, seat, event.teams[pair[side]][member])
        for table, pair in zip(event.tables, duplicate.pairings(len(event.teams), event.round), strict=False)
        for seat, (side, member) in enumerate(SEATING)
    ]


def held_by(event: Tournament, player: str) -> Place | None:
    return next((place for place in all_of(event) if place.holder.player == player), None)


def named(event: Tournament, key: str) -> Place | None:
    return next((place for place in all_of(event) if name_key(place.holder.name) == key), None)


def not_asking(event: Tournament, player: str) -> Tournament:
    return replace(event, latecomers=tuple(each for each in event.latecomers if each.id != player))


def asking(event: Tournament, person: Person) -> Tournament:
    event = not_asking(event, person.id)
    if held_by(event, person.id):
        raise Refusal("not_allowed", "You have a place already.")
    if len(event.latecomers) >= MOST_LATECOMERS or all(place.holder.player for place in all_of(event)):
        raise Refusal("limit", "The tournament is full.")
    return replace(event, latecomers=(*event.latecomers, person))


def _with_holder(event: Tournament, place: Place, holder: Seat) -> Tournament:
    teams, (one, other) = list(event.teams), event.teams[place.team]
    teams[place.team] = (one, holder) if place.member else (holder, other)
    leaver = place.holder.player
    known_by = (leaver, name_key(place.holder.name)) if leaver else ()  # they may be back with a new token
    displaced = {*event.displaced, *((each, event.round) for each in known_by)}
    return replace(
        event,
        teams=tuple(teams),
        displaced=tuple(sorted(each for each in displaced if each[1] == event.round)),
        arrivals=tuple(each for each in event.arrivals if each.person.id != leaver),
    )


def left_to_a_bot(event: Tournament, place: Place) -> Tournament:
    taken = {name_key(each.holder.name) for each in all_of(event)}
    name = next(f"Bot {number}" for number in range(1, len(taken) + 2) if f"bot {number}" not in taken)
    return _with_holder(event, place, Seat(name, bot=event.level))


def given(event: Tournament, place: Place, person: Person, deal: int) -> tuple[Tournament, int]:
    """With the first deal that they may play. `deal` is the one at that place's table now."""
    namesake = named(event, name_key(person.name))
    if namesake and namesake != place and namesake.holder.player != person.id:
        raise Refusal("name", "Someone here already has that name.")
    from_deal = deal if place.holder.player else deal + 1  # a bot finishes what it has begun
    # Every table plays the cards that they have seen.
    if any((each, event.round) in event.displaced for each in (person.id, name_key(person.name))):
        from_deal = (event.round + 1) * event.deals_a_round
    if from_deal >= event.rounds * event.deals_a_round:
        raise Refusal("not_allowed", "No deal is left that they could play.")
    event = _with_holder(not_asking(event, person.id), place, Seat(person.name, person.id))
    return replace(event, arrivals=(*event.arrivals, Arrival(person, from_deal))), from_deal
