"""Play now: finding a player a seat in one request."""

from collections.abc import Mapping
from itertools import islice

from msgspec.structs import replace

from pinochle_protocol import replies, requests
from pinochle_protocol.messages import OK, Ok
from pinochle_protocol.view import LEARNING, Options
from pinochle_server.engine.state import State
from pinochle_server.requests.handlers import action
from pinochle_server.requests.player import require_room_for_a_table
from pinochle_server.storage.players import Person
from pinochle_server.table import play_now, seat_takeover, seating
from pinochle_server.table.table import Table
from pinochle_server.table.views import listing

TABLES_COMPARED = 16  # so that the request takes no longer on a full server


def _busiest(state: State, tables: Mapping[str, bool], options: Options) -> Table | None:
    alike = (table for table in map(state.tables.__getitem__, tables) if table.options == options)
    best = max(islice(alike, TABLES_COMPARED), key=lambda table: len(table.playing_now), default=None)
    return state.table(best.id) if best else None


def _opened(state: State, person: Person, options: Options) -> Table:
    require_room_for_a_table(state)
    return replace(state.new_table(person.name, person.id, options), play_now=True)


def _in_place_of_a_bot(table: Table, person: Person) -> Table:
    return seat_takeover.ask(seating.watch(table, person), person, play_now.best_bot_seat(table, person.id))


@action(requests.PlayNow)
def _play_now(state: State, person: Person, request: requests.PlayNow) -> replies.Placed:
    here = state.table_of(person) if person.id in state.table_ids else None
    if here and here.play_now and person.id in here.seated and here.phase != "over":
        return replies.Placed(here.id, here.seated[person.id])  # it was sent twice
    options = state.policies.play_now
    if request.learning:
        options = replace(LEARNING, rules=options.rules)
    state.require_reader(person, options.rules)
    if request.table and request.table.lower() in state.with_bot_seats:
        table = _in_place_of_a_bot(state.table(request.table), person)
    elif filling := _busiest(state, state.filling, options):
        table = seating.sit(filling, person, None)
    elif request.offer and (game := _busiest(state, state.with_bot_seats, options)):
        return replies.Placed(offer=listing(game))
    else:
        table = seating.sit(_opened(state, person, options), person, None)
    state.require_able(person, table.options.rules)
    state.arrive(person, table)
    return replies.Placed(table.id, table.seated.get(person.id))


@action(requests.StartWithBots)
def _start_with_bots(state: State, person: Person, request: requests.StartWithBots) -> Ok:
    state.put(play_now.start_with_bots(state.table_of(person), person.id, request.level))
    return OK
