"""Requests about who someone is: their name, their device, and their going for good."""

from itertools import islice

from pinochle_protocol import replies, requests
from pinochle_protocol.messages import OK, Ok
from pinochle_protocol.text import checked_name
from pinochle_server.engine import attendance, new_devices
from pinochle_server.engine.link import Link
from pinochle_server.engine.loop import Engine
from pinochle_server.engine.state import State
from pinochle_server.requests.entries import give_up_entry
from pinochle_server.requests.handlers import action, order, query
from pinochle_server.storage.players import Person

NAMES_LISTED = 500


@query(requests.Who)
async def _who(engine: Engine, link: Link, request: requests.Who) -> replies.Who:
    def look() -> replies.Who:
        people = engine.state.people
        here = [people.guests[player] for player in islice(people.links, NAMES_LISTED)]
        latest_away = islice(reversed(people.away_since), NAMES_LISTED - len(here))
        away = tuple(people.guests[player].person.name for player in latest_away)
        return replies.Who((*(guest.person.name for guest in here), *away), away)

    return await engine.read(look)


@action(requests.Rename)
def _rename(state: State, person: Person, request: requests.Rename) -> replies.Renamed:
    name = checked_name(request.name)
    attendance.rename(state, state.people.guests[person.id], name)
    state.log("%r is now %r", person.name, name)
    return replies.Renamed(name)


@action(requests.Quit)
def _quit(state: State, person: Person, request: requests.Quit) -> Ok:
    state.step.afterwards.append(state.people.links[person.id].close)
    attendance.disconnect(state, person)
    give_up_entry(state, person)
    if person.id in state.table_ids and not state.is_playing(person.id):
        state.take_from_table(person)
    if state.has_seat_or_entry(person.id):
        state.people.change_visit(person.id, has_quit=True)
        state.people.save(person.id)
    else:
        attendance.let_go(state, person)
    state.log("%r quit", person.name)
    return OK


@action(requests.ConfirmDevice)
def _confirm_device(state: State, person: Person, request: requests.ConfirmDevice) -> Ok:
    new_devices.answer(state, request.name, request.code, request.agree, by=person)
    return OK


@order(requests.AllowDevice)
def _allow_device(state: State, request: requests.AllowDevice) -> Ok:
    new_devices.answer(state, request.name, request.code, request.agree, by=None)
    return OK
