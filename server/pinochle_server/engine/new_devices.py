"""A person going on from another device, which gets a token in place of the old one's.

They say "That is me". With a seat or an entry at stake, someone must first confirm it.
"""

import secrets

from msgspec.structs import replace

from pinochle_protocol import pushes
from pinochle_protocol.errors import Refusal
from pinochle_protocol.replies import Unconfirmed
from pinochle_server.engine import attendance
from pinochle_server.engine.link import Link
from pinochle_server.engine.people import DeviceRequest
from pinochle_server.engine.state import State
from pinochle_server.storage.players import Person

LAPSE_SECONDS = 300  # after the device has last asked
MOST_WAITING = 100
CODES = range(10, 100)


def _confirmers(state: State, person: Person) -> frozenset[str]:
    """Someone who is here answers for themselves. A watcher never does: anyone can become one."""
    if person.id in state.people.links:
        return frozenset({person.id})
    seated = state.table_of(person).seated if person.id in state.table_ids else {}
    return frozenset(seated) - {person.id}


def waiting(state: State, reader: str = "") -> tuple[pushes.NewDevice, ...]:
    people = state.people
    return tuple(
        pushes.NewDevice(people.guests[player].person.name, request.code, reader in request.confirmers)
        for player, request in people.device_requests.items()
        if player in people.guests
    )


def tell(state: State, player: str, link: Link) -> None:
    state.step.tell(link, pushes.NewDevices(waiting(state, player)))


def _put(state: State, player: str, request: DeviceRequest | None) -> None:
    """Everyone is told, since the organiser may be any of them."""
    people = state.people
    people.set_device_request(player, request)
    confirmers = {each for request in people.device_requests.values() for each in request.confirmers}
    others = (link for each, link in people.links.items() if each not in confirmers)
    state.step.tell_all(others, pushes.NewDevices(waiting(state)))
    for each in confirmers & people.links.keys():
        tell(state, each, people.links[each])


def ask(state: State, person: Person, secret_hash: bytes) -> Unconfirmed | None:
    """The device asks again until it has an answer. None means that it is that person now."""
    if not state.has_seat_or_entry(person.id):
        _change_over(state, person, secret_hash)
        return None
    requests = state.people.device_requests
    earlier = requests.get(person.id)
    if earlier is None and len(requests) >= MOST_WAITING:
        raise Refusal("limit", "Too many requests. Slow down.")
    if earlier and earlier.secret_hash == secret_hash:
        code = earlier.code
    else:  # another code, so that a yes meant for one device never lets in another
        code = secrets.choice([each for each in CODES if not (earlier and each == earlier.code)])
        state.log("a new device says that it is %r, and shows the code %d", person.name, code)
    request = DeviceRequest(secret_hash, code, _confirmers(state, person), state.step.now)
    if earlier and (earlier.code, earlier.confirmers) == (request.code, request.confirmers):
        state.people.set_device_request(person.id, request)
    else:
        _put(state, person.id, request)
    names = (state.people.guests[each].person.name for each in request.confirmers)
    return Unconfirmed(code, tuple(sorted(names)))


def answer(state: State, name: str, code: int | None, agreed: bool, by: Person | None) -> None:
    """`by` is None for the organiser."""
    person = state.people.called(name)
    request = state.people.device_requests.get(person.id) if person else None
    if person is None or request is None or code not in (None, request.code):
        raise Refusal("not_found", "No such device is waiting.")
    if by and by.id not in _confirmers(state, person):
        raise Refusal("not_allowed", "That is not for you to confirm.")
    if agreed:
        _change_over(state, person, request.secret_hash)
        state.log("%r confirmed the new device of %r", by.name if by else "the organiser", person.name)
    else:
        _put(state, person.id, None)


def _change_over(state: State, person: Person, secret_hash: bytes) -> None:
    """The old token must end here: whoever kept it could take the seat, and its cards, at any time."""
    people = state.people
    attendance.hang_up(state, person, pushes.Bye("replaced"))
    people.put(replace(people.guests[person.id], secret_hash=secret_hash))
    people.save(person.id)
    if person.id in people.device_requests:
        _put(state, person.id, None)


def drop_lapsed(state: State) -> None:
    for player, request in list(state.people.device_requests.items()):
        if state.step.now - request.asked_at >= LAPSE_SECONDS or player not in state.people.guests:
            _put(state, player, None)
