"""What the organiser's orders do, apart from those for a tournament."""

import trio

from pinochle_protocol import pushes, replies, requests
from pinochle_protocol.errors import Refusal
from pinochle_protocol.messages import OK, Ok
from pinochle_protocol.text import MOST_COMPOSED, PLAYER_NAME_LIMIT, checked_message, name_key
from pinochle_server.engine.link import Link
from pinochle_server.engine.loop import Engine
from pinochle_server.engine.state import State
from pinochle_server.requests.handlers import order, query
from pinochle_server.storage import players
from pinochle_server.table import play, seating
from pinochle_server.tournament import entries

PLAYERS_LISTED = 5000  # so many fit in a frame
PLAYERS_AT_ONCE = 250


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


@order(requests.RemovePlayer)
def _remove_player(state: State, request: requests.RemovePlayer) -> Ok:
    entered = state.tournament.entries if state.tournament else ()
    entrants = {name_key(each.person.name): each.person.id for each in entered}
    key = name_key(request.name.strip()[: MOST_COMPOSED * PLAYER_NAME_LIMIT + 1])
    if (player := state.names.get(key) or entrants.get(key)) is None:
        raise Refusal("not_found", "Nobody here has that name.")
    if link := state.links.get(player):
        state.tell(link, pushes.Bye("removed"))
        state.step.afterwards.append(link.close)
        state.disconnect(link)
    if player in state.places:
        table = state.table(state.places[player])
        if table.live and player in table.seated:
            table = play.call_stand_in(table, table.seated[player])  # so that their partner does not forfeit
        state.put(seating.leave(table, player))
    if state.tournament and state.tournament.stage == "sign_up":
        state.put_tournament(entries.without(state.tournament, player))
    state.step.writes.append(players.forget(player))
    state.log("the organiser removed %.100r", request.name)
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
