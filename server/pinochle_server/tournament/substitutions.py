"""Places in a tournament that has begun, and their passing to other people."""

from typing import NamedTuple

from msgspec.structs import replace

from pinochle_protocol.errors import Refusal
from pinochle_protocol.text import name_key
from pinochle_server.storage.players import Person
from pinochle_server.table.table import Seat
from pinochle_server.tournament.tournament import SEATING, Arrival, Tournament, bot_names

MOST_LATECOMERS = 64


class Place(NamedTuple):
    team: int
    member: int
    table: str  # in this round, as is the seat
    seat: int
    holder: Seat


def all_of(tournament: Tournament) -> list[Place]:
    """Table by table, in the order of the seats."""
    return [
        Place(pair[side], member, table, seat, tournament.teams[pair[side]][member])
        for table, pair in zip(tournament.tables, tournament.pairings, strict=False)
        for seat, (side, member) in enumerate(SEATING)
    ]


def held_by(tournament: Tournament, player: str) -> Place | None:
    return next((place for place in all_of(tournament) if place.holder.player == player), None)


def named(tournament: Tournament, key: str) -> Place | None:
    return next((place for place in all_of(tournament) if name_key(place.holder.name) == key), None)


def not_asking(tournament: Tournament, player: str) -> Tournament:
    return replace(tournament, latecomers=tuple(each for each in tournament.latecomers if each.id != player))


def require_fixed_teams(tournament: Tournament) -> None:
    if tournament.mixer:
        raise Refusal("not_allowed", "A mixer has no fixed teams. Anyone can sign up for its next round.")


def asking(tournament: Tournament, person: Person) -> Tournament:
    require_fixed_teams(tournament)
    tournament = not_asking(tournament, person.id)
    if held_by(tournament, person.id):
        raise Refusal("not_allowed", "You have a place already.")
    if len(tournament.latecomers) >= MOST_LATECOMERS or all(
        place.holder.player for place in all_of(tournament)
    ):
        raise Refusal("limit", "The tournament is full.")
    return replace(tournament, latecomers=(*tournament.latecomers, person))


def _with_holder(tournament: Tournament, place: Place, holder: Seat) -> Tournament:
    teams = list(tournament.teams)
    (one, other) = tournament.teams[place.team]
    teams[place.team] = (one, holder) if place.member else (holder, other)
    leaver = place.holder.player
    known_by = (leaver, name_key(place.holder.name)) if leaver else ()  # they may be back with a new token
    displaced = {*tournament.displaced, *((each, tournament.round) for each in known_by)}
    return replace(
        tournament,
        teams=tuple(teams),
        displaced=tuple(sorted(each for each in displaced if each[1] == tournament.round)),
        arrivals=tuple(each for each in tournament.arrivals if each.person.id != leaver),
    )


def left_to_a_bot(tournament: Tournament, place: Place) -> Tournament:
    taken = {name_key(each.holder.name) for each in all_of(tournament)}
    name = next(bot_names(taken))
    return _with_holder(tournament, place, Seat(name, bot=tournament.level))


def given(tournament: Tournament, place: Place, person: Person, deal: int) -> tuple[Tournament, int]:
    """With the first deal that they may play. `deal` is the one at that place's table now."""
    namesake = named(tournament, name_key(person.name))
    if namesake and namesake != place and namesake.holder.player != person.id:
        raise Refusal("name", "Someone here already has that name.")
    from_deal = deal if place.holder.player else deal + 1  # a bot finishes what it has begun
    # Every table plays the cards that they have seen.
    if any((each, tournament.round) in tournament.displaced for each in (person.id, name_key(person.name))):
        from_deal = (tournament.round + 1) * tournament.deals_a_round
    if from_deal >= tournament.rounds * tournament.deals_a_round:
        raise Refusal("not_allowed", "No deal is left that they could play.")
    tournament = _with_holder(not_asking(tournament, person.id), place, Seat(person.name, person.id))
    return replace(tournament, arrivals=(*tournament.arrivals, Arrival(person, from_deal))), from_deal
