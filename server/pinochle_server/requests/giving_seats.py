"""The organiser gives a seat, or a place in the tournament, to someone who is here or away."""

from collections.abc import Collection
from typing import Literal

from msgspec.structs import replace

from pinochle_protocol import pushes, replies, requests
from pinochle_protocol.errors import Refusal
from pinochle_protocol.text import name_key, typed_key
from pinochle_server.engine.state import State
from pinochle_server.engine.tournament_places import give_to_a_bot, unseat
from pinochle_server.requests.handlers import order
from pinochle_server.storage.players import Person
from pinochle_server.table import play, seat_takeover, seating, taking_seats
from pinochle_server.table.table import Table
from pinochle_server.tournament import entries, substitutions
from pinochle_server.tournament.rounds import deal_at
from pinochle_server.tournament.substitutions import Place
from pinochle_server.tournament.tournament import Tournament

When = Literal["now", "next_deal", "next_round"]


def _require_in_no_other_game(state: State, person: Person, tables: Collection[str]) -> None:
    if state.is_playing(person.id) and state.table_ids[person.id] not in tables:
        raise Refusal(
            "not_allowed", "{name} is in another game. They must finish or leave it first.", name=person.name
        )


def _give_place(state: State, tournament: Tournament, person: Person, place: Place) -> When:
    substitutions.require_fixed_teams(tournament)
    if place.holder.player == person.id:
        raise Refusal("not_allowed", "It is theirs already.")
    _require_in_no_other_game(state, person, tournament.tables)
    if own := substitutions.held_by(tournament, person.id):
        tournament = give_to_a_bot(state, tournament, own)
    deal = deal_at(state.table(place.table))
    tournament, from_deal = substitutions.given(tournament, place, person, deal)
    unseat(state, place, "replaced")
    state.put_tournament(tournament)
    later: When = "next_deal" if from_deal % tournament.deals_a_round else "next_round"
    when: When = "now" if from_deal == deal else later
    state.people.tell(person.id, pushes.Latecomer(when))
    return when


def _give_seat(state: State, table: Table, person: Person, key: str) -> When:
    seat = next((n for n, each in enumerate(table.seats) if each and name_key(each.name) == key), None)
    if seat is None:
        raise Refusal("not_found", "Nobody here has that name.")
    if (holder := table.occupant(seat).player) == person.id:
        raise Refusal("not_allowed", "It is theirs already.")
    _require_in_no_other_game(state, person, ())
    state.require_able(person, table.options.rules)
    table = state.with_absences(seating.watch(table, person))
    if holder:
        state.people.tell(holder, pushes.Closed(table.id, "replaced"))
        table = replace(table, host=person.id) if table.host == holder else table
        table = seat_takeover.taken_from(table, holder)
    if table.live:
        table = seat_takeover.granted(table, person, seat, was_a_persons=holder is not None)
    else:
        table = taking_seats.take(play.cleared(table), person, seat)
    state.arrive(person, table)
    return "now" if person.id in table.seated else "next_deal"


def _give(state: State, person: Person, request: requests.GiveSeat) -> When:
    key = typed_key(request.instead_of)
    tournament = state.unfinished_tournament
    table = state.table(request.table) if request.table else None
    if tournament and (table is None or table.round):
        state.require_able(person, tournament.options.rules)
        if tournament.stage == "sign_up" and entries.named(tournament, key):
            state.put_tournament(entries.passed_on(tournament, key, person))
            return "now"
        if place := substitutions.named(tournament, key):
            return _give_place(state, tournament, person, place)
    if table is None and (holder := state.people.called(request.instead_of)) and holder.id in state.table_ids:
        table = state.table_of(holder)
    if table is None or table.round:
        raise Refusal("not_found", "Nobody of that name has a seat. For a bot's, name its table.")
    return _give_seat(state, table, person, key)


@order(requests.GiveSeat)
def _give_as_ordered(state: State, request: requests.GiveSeat) -> replies.SeatGiven:
    if (person := state.people.called(request.name)) is None:
        raise Refusal("not_found", "Nobody here has that name.")
    state.log("the organiser gave %r the seat of %.100r", person.name, request.instead_of)
    return replies.SeatGiven(_give(state, person, request))
