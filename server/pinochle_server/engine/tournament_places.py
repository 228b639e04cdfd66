"""Putting people into their places at a tournament's tables, and taking them out."""

from msgspec.structs import replace

from pinochle_protocol import pushes
from pinochle_server.engine.state import State
from pinochle_server.storage.players import Person
from pinochle_server.table import play, seating, taking_seats
from pinochle_server.tournament import entries, mixer, substitutions
from pinochle_server.tournament.rounds import deal_at
from pinochle_server.tournament.substitutions import Place
from pinochle_server.tournament.tournament import Tournament


def take_seat(state: State, person: Person, place: Place) -> None:
    if person.id not in (table := state.table(place.table)).seated:
        table = taking_seats.take(table, person, place.seat)
        state.arrive(person, state.with_absences(replace(table, pace=state.pace)))


def unseat(state: State, place: Place, reason: str) -> None:
    """A bot plays on for whoever is sitting in this place."""
    table = state.table(place.table)
    if player := table.occupant(place.seat).player:
        state.people.tell(player, pushes.Closed(table.id, reason))
        state.put(seating.leave(play.call_stand_in(table, place.seat), player))


def seat_arrivals(state: State, tournament: Tournament) -> None:
    """Each is seated once their deal has come and they are in no other game."""
    waiting = []
    for arrival in tournament.arrivals:
        place = substitutions.held_by(tournament, arrival.person.id)
        if place is None or not state.can_read(arrival.person, tournament.options.rules):
            continue
        guest = state.people.guests[arrival.person.id]
        if deal_at(state.table(place.table)) < arrival.from_deal or state.is_playing(guest.person.id):
            waiting.append(arrival)
        else:
            take_seat(state, guest.person, place)
    if len(waiting) < len(tournament.arrivals):
        state.put_tournament(replace(tournament, arrivals=tuple(waiting)))


def give_to_a_bot(state: State, tournament: Tournament, place: Place, reason: str = "replaced") -> Tournament:
    """For good, so the table shows the bot's name too."""
    unseat(state, place, reason)
    tournament = substitutions.left_to_a_bot(tournament, place)
    state.put(state.table(place.table).with_seat(place.seat, tournament.teams[place.team][place.member]))
    return tournament


def can_be_seated(state: State, person: Person, tournament: Tournament) -> bool:
    is_free = state.table_ids.get(person.id) in tournament.tables or not state.is_playing(person.id)
    return is_free and state.can_read(person, tournament.options.rules)


def present_for_mixer(state: State, tournament: Tournament) -> list[Person]:
    """A locked phone keeps its place, until a bot has had to play a whole deal for it."""
    absent = mixer.missed_their_last_deal(tournament) - state.people.links.keys()
    return [
        person
        for person in tournament.holders
        if person.id not in absent
        and person.id not in tournament.sitting_out
        and can_be_seated(state, person, tournament)
    ]


def leave_mixer(state: State, person: Person) -> None:
    """A bot finishes their round. What they have scored stands."""
    tournament = entries.without(state.tournament_at("playing"), person.id)
    if place := substitutions.held_by(tournament, person.id):
        tournament = give_to_a_bot(state, tournament, place, "left")
    state.put_tournament(tournament)
