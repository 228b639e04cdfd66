"""What the organiser's orders do, apart from those for a tournament."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice

import trio
from msgspec.structs import replace

from pinochle_protocol import pushes, replies, requests
from pinochle_protocol.errors import Refusal
from pinochle_protocol.messages import OK, Ok
from pinochle_protocol.text import checked_message, checked_name, name_key, typed_key
from pinochle_server.engine import attendance, new_devices
from pinochle_server.engine.link import Link
from pinochle_server.engine.loop import Engine
from pinochle_server.engine.state import State
from pinochle_server.engine.tournament_places import give_to_a_bot
from pinochle_server.requests.entries import give_up_entry, known_as
from pinochle_server.requests.handlers import order, query
from pinochle_server.requests.our_rules import readable_sets
from pinochle_server.requests.player import changed_options
from pinochle_server.storage import passwords
from pinochle_server.storage.organiser_settings import Ban
from pinochle_server.storage.players import Person
from pinochle_server.table import last_hand, presence, seat_takeover
from pinochle_server.table.table import Table
from pinochle_server.tournament import substitutions

PLAYERS_LISTED = 5000  # so many fit in a frame
PLAYERS_AT_ONCE = 250
AWAITED_LISTED = 200
MOST_BANS = 1000


@query(requests.Players)
async def _list_players(engine: Engine, link: Link, request: requests.Players) -> replies.Players:
    state = engine.state
    people = state.people
    guests, links, table_ids = await engine.read(
        lambda: ({**people.guests}, {**people.links}, {**state.table_ids})
    )
    listed = []
    here_first = chain(links, (player for player in guests if player not in links))
    for count, player in enumerate(islice(here_first, PLAYERS_LISTED), 1):
        address = links[player].origin if player in links else None
        listed.append(replies.Whereabouts(guests[player].person.name, address, table_ids.get(player)))
        if count % PLAYERS_AT_ONCE == 0:
            await trio.lowlevel.checkpoint()
    return replies.Players(tuple(listed), len(guests) - len(listed))


def _awaited(table: Table) -> Iterator[replies.Awaited]:
    ends = presence.wait_ends(table)
    for missing in presence.awaited(table):
        seconds = None if ends is None else round(ends - table.now)
        yield replies.Awaited(table.id, table.occupant(missing).name, table.is_away(missing), seconds)
    if (seat := table.to_act) is not None and not table.bot_at(seat):
        away = table.is_away(seat)
        left = table.clock.grace[seat] if table.round and away else table.clock.until_expiry(seat, away)
        seconds = round(left) if table.options.turn_seconds else None
        yield replies.Awaited(table.id, table.occupant(seat).name, away, seconds)


@query(requests.Overview)
async def _overview(engine: Engine, link: Link, request: requests.Overview) -> replies.Overview:
    state = engine.state
    tables, bans, policies, devices = await engine.read(
        lambda: ([*state.tables.values()], [*state.bans.values()], state.policies, new_devices.waiting(state))
    )
    awaited: list[replies.Awaited] = []
    for count, table in enumerate(tables, 1):
        awaited += _awaited(table.at(trio.current_time()))
        if count % PLAYERS_AT_ONCE == 0:
            await trio.lowlevel.checkpoint()
    awaited.sort(key=lambda each: not each.away)
    banned = tuple(replies.Banned(ban.name, ban.address) for ban in bans)
    locked = passwords.is_set(policies)
    ours = readable_sets(policies, link, None)
    return replies.Overview(tuple(awaited[:AWAITED_LISTED]), banned, policies.play_now, locked, devices, ours)


def _remove(state: State, person: Person, banned: bool = False) -> None:
    attendance.hang_up(state, person, pushes.Bye("removed", banned))
    if person.id in state.table_ids:
        state.put(seat_takeover.taken_from(state.table_of(person), person.id))
    give_up_entry(state, person)
    if person.id in state.people.guests:
        state.people.drop(person.id)
    state.people.cancel_token(person.id)


@order(requests.RemovePlayer)
def _remove_player(state: State, request: requests.RemovePlayer) -> Ok:
    _remove(state, person := known_as(state, request.name))
    state.log("the organiser removed %r", person.name)
    return OK


def _ban_of(state: State, name: str, by_address: bool) -> Ban:
    """It can follow a removal, or name someone who has yet to come."""
    key = name_key(name)
    ban = state.bans.get(key) or Ban(name, None, None)
    guest = state.people.departed.get(key)
    with suppress(Refusal):
        person = known_as(state, name)
        ban = Ban(person.name, person.id, ban.address)
        guest = state.people.guests.get(person.id, guest)
    if guest and not ban.player:
        ban = Ban(guest.person.name, guest.person.id, ban.address)
    if not by_address:
        return ban
    if (address := (guest and guest.visit.address) or ban.address) is None:
        raise Refusal("not_found", "No address is known for them, other than this machine's.")
    return replace(ban, address=address)


@order(requests.Ban)
def _ban(state: State, request: requests.Ban) -> Ok:
    name = checked_name(request.name)
    if name_key(name) not in state.bans and len(state.bans) >= MOST_BANS:
        raise Refusal("limit", "There can be {limit} bans at most.", limit=MOST_BANS)
    ban = _ban_of(state, name, request.by_address)
    if ban.player:
        _remove(state, Person(ban.player, ban.name), banned=True)
        if (tournament := state.unfinished_tournament) and (
            place := substitutions.held_by(tournament, ban.player)
        ):
            state.put_tournament(give_to_a_bot(state, tournament, place))  # so that a latecomer can have it
    state.add_ban(ban)
    state.log("the organiser banned %r", ban.name)
    return OK


@order(requests.Unban)
def _unban(state: State, request: requests.Unban) -> Ok:
    if (ban := state.bans.get(typed_key(request.name))) is None:
        raise Refusal("not_found", "Nobody of that name is banned.")
    state.lift_ban(ban)
    state.log("the organiser lifted the ban on %r", ban.name)
    return OK


@order(requests.SetPassword)
def _set_password(state: State, request: requests.SetPassword) -> Ok:
    state.put_policies(passwords.changed(state.policies, request.password))
    state.log("the organiser changed the password")
    return OK


@order(requests.SetPlayNow)
def _set_play_now(state: State, request: requests.SetPlayNow) -> Ok:
    state.put_policies(replace(state.policies, play_now=changed_options(state.policies.play_now, request)))
    return OK


@order(requests.CallLastHand)
def _call_last_hand(state: State, request: requests.CallLastHand) -> Ok:
    for table in map(state.table, list(state.tables)):
        if last_hand.can_be_called(table):
            state.put(last_hand.call(table))
    state.log("the organiser called the last hand")
    return OK


@order(requests.CloseTable)
def _close_table(state: State, request: requests.CloseTable) -> Ok:
    if (table := state.table(request.table)).round:
        raise Refusal("not_allowed", "That table is part of the tournament. End the tournament instead.")
    state.close_and_tell(table, "organiser")
    return OK


@order(requests.Notice)
def _notice(state: State, request: requests.Notice) -> replies.Notified:
    state.people.tell_everyone(pushes.Notice(checked_message(request.text)))
    return replies.Notified(len(state.people.links), len(state.people.away_since))
