"""What the organiser's orders do, apart from those for a tournament."""

from collections.abc import Iterator
from contextlib import suppress

import trio
from msgspec.structs import replace

from pinochle_protocol import pushes, replies, requests
from pinochle_protocol.address import is_loopback
from pinochle_protocol.errors import Refusal
from pinochle_protocol.messages import OK, Ok
from pinochle_protocol.text import checked_message, checked_name, name_key, typed_key
from pinochle_server.engine.link import Link
from pinochle_server.engine.loop import Engine
from pinochle_server.engine.state import State
from pinochle_server.requests.entries import known_as, withdraw
from pinochle_server.requests.giving_seats import give_to_a_bot
from pinochle_server.requests.handlers import order, query
from pinochle_server.requests.player import changed_options
from pinochle_server.storage import passwords, players
from pinochle_server.storage.players import Person
from pinochle_server.storage.policies import Ban, drop_ban, save_ban
from pinochle_server.table import claims, presence
from pinochle_server.table.table import Table
from pinochle_server.tournament import places

PLAYERS_LISTED = 5000  # so many fit in a frame
PLAYERS_AT_ONCE = 250
AWAITED_LISTED = 200
MOST_BANS = 1000


@query(requests.Players)
async def _list_players(engine: Engine, link: Link, request: requests.Players) -> replies.Players:
    state = engine.state
    names, links, places = await engine.read(
        lambda: (list(state.names.values()), {**state.links}, {**state.places})
    )
    listed = []
    for count, player in enumerate(names[:PLAYERS_LISTED], 1):
        if name := state.name_of(player):
            address = links[player].origin if player in links else None
            listed.append(replies.Whereabouts(name, address, places.get(player)))
        if count % PLAYERS_AT_ONCE == 0:
            await trio.lowlevel.checkpoint()
    return replies.Players(tuple(listed), max(0, len(names) - PLAYERS_LISTED))


def _awaited(table: Table) -> Iterator[replies.Awaited]:
    for missing in presence.missing(table) if table.waiting else ():
        yield replies.Awaited(table.id, table.occupant(missing).name, True, None)
    if (seat := table.to_act) is not None and not table.bot_at(seat):
        away = table.is_away(seat)
        left = table.clock.grace[seat] if table.match and away else table.clock.until_expiry(seat, away)
        seconds = round(left) if table.options.turn_seconds else None
        yield replies.Awaited(table.id, table.occupant(seat).name, away, seconds)


@query(requests.Overview)
async def _overview(engine: Engine, link: Link, request: requests.Overview) -> replies.Overview:
    state = engine.state
    tables, bans, policies = await engine.read(
        lambda: ([*state.tables.values()], [*state.bans.values()], state.policies)
    )
    awaited: list[replies.Awaited] = []
    for count, table in enumerate(tables, 1):
        awaited += _awaited(table.at(trio.current_time()))
        if count % PLAYERS_AT_ONCE == 0:
            await trio.lowlevel.checkpoint()
    awaited.sort(key=lambda each: not each.away)
    banned = tuple(replies.Banned(ban.name, ban.address) for ban in bans)
    locked = passwords.is_set(policies)
    return replies.Overview(tuple(awaited[:AWAITED_LISTED]), banned, policies.play_now, locked)


def _remove(state: State, person: Person, banned: bool = False) -> None:
    if link := state.links.get(person.id):
        state.tell(link, pushes.Bye("removed", banned))
        state.step.afterwards.append(link.close)
        state.disconnect(link)
    if person.id in state.places:
        state.put(claims.taken_from(state.table_of(person), person.id))
    if (event := state.unfinished_tournament) and event.stage == "sign_up":
        withdraw(state, person)
    elif event:
        state.put_tournament(places.not_asking(event, person.id))
    state.step.writes.append(players.forget(person.id))


@order(requests.RemovePlayer)
def _remove_player(state: State, request: requests.RemovePlayer) -> Ok:
    _remove(state, person := known_as(state, request.name))
    state.log("the organiser removed %r", person.name)
    return OK


@order(requests.Ban)
def _ban(state: State, request: requests.Ban) -> Ok:
    """It can follow a removal, or name someone who has yet to come."""
    key = name_key(name := checked_name(request.name))
    if key not in state.bans and len(state.bans) >= MOST_BANS:
        raise Refusal("limit", "There can be {limit} bans at most.", limit=MOST_BANS)
    ban = state.bans.get(key) or state.last_seen.get(key) or Ban(name, None, None)
    with suppress(Refusal):
        person = known_as(state, name)
        origin = state.links[person.id].origin if person.id in state.links else ban.address
        ban = Ban(person.name, person.id, None if origin is None or is_loopback(origin) else origin)
    if ban.player:
        _remove(state, Person(ban.player, ban.name), banned=True)
        if (event := state.unfinished_tournament) and (place := places.held_by(event, ban.player)):
            state.put_tournament(give_to_a_bot(state, event, place))  # so that a latecomer can have it
    state.journal.put(state.bans, key, ban)
    state.step.writes.append(save_ban(ban))
    state.log("the organiser banned %r", ban.name)
    return OK


@order(requests.Unban)
def _unban(state: State, request: requests.Unban) -> Ok:
    if (ban := state.bans.get(key := typed_key(request.name))) is None:
        raise Refusal("not_found", "Nobody of that name is banned.")
    state.journal.put(state.bans, key, None)
    state.step.writes.append(drop_ban(ban))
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


@order(requests.CloseTable)
def _close_table(state: State, request: requests.CloseTable) -> Ok:
    if (table := state.table(request.table)).match:
        raise Refusal("not_allowed", "That table is part of the tournament. End the tournament instead.")
    state.close_and_tell(table, "organiser")
    return OK


@order(requests.Notice)
def _notice(state: State, request: requests.Notice) -> replies.Notified:
    state.tell_everyone(pushes.Notice(checked_message(request.text)))
    return replies.Notified(len(state.links))
