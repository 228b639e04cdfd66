"""What the organiser's orders do."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import trio

from pinochle_protocol import requests
from pinochle_protocol.errors import Refusal
from pinochle_protocol.framing import Message
from pinochle_protocol.text import MOST_COMPOSED, PLAYER_NAME_LIMIT, checked_message, name_key
from pinochle_server.engine.event_log import log
from pinochle_server.engine.job import Fields
from pinochle_server.engine.link import Link
from pinochle_server.engine.loop import Engine
from pinochle_server.engine.state import State
from pinochle_server.storage import players
from pinochle_server.table import play, seating
from pinochle_server.tournament import rounds

PLAYERS_LISTED = 5000  # so many fit in a frame
PLAYERS_AT_ONCE = 250

R = TypeVar("R", bound=requests.Order)

ORDERS: dict[type, Callable[[State, Any], Fields]] = {
    requests.OpenTournament: rounds.announce,
    requests.StartTournament: lambda state, request: rounds.begin(state),
    requests.PauseTournament: lambda state, request: rounds.pause(state, request.paused),
    requests.EndTournament: lambda state, request: rounds.end(state),
}


def order(kind: type[R]) -> Callable[[Callable[[State, R], Fields]], object]:
    return lambda function: ORDERS.setdefault(kind, function)


async def list_players(engine: Engine, link: Link, request: requests.Players) -> Message:
    state = engine.state
    names, links, places = await engine.look(
        lambda: (list(state.names.values()), {**state.links}, {**state.places})
    )
    listed = []
    for count, player in enumerate(names[:PLAYERS_LISTED], 1):
        if name := state.name_of(player):
            address = links[player].origin if player in links else None
            listed.append({"name": name, "address": address, "table": places.get(player)})
        if count % PLAYERS_AT_ONCE == 0:
            await trio.lowlevel.checkpoint()
    return {"players": listed, "omitted": max(0, len(names) - PLAYERS_LISTED)}


@order(requests.RemovePlayer)
def _remove_player(state: State, request: requests.RemovePlayer) -> None:
    entries = state.tournament.entries if state.tournament else ()
    entrants = {name_key(each.person.name): each.person.id for each in entries}
    key = name_key(request.name.strip()[: MOST_COMPOSED * PLAYER_NAME_LIMIT + 1])
    if (player := state.names.get(key) or entrants.get(key)) is None:
        raise Refusal("not_found", "Nobody here has that name.")
    if link := state.links.get(player):
        state.tell(link, {"type": "bye", "reason": "removed"})
        state.step.afterwards.append(link.close)
        state.disconnect(link)
    if player in state.places:
        table = state.table(state.places[player])
        if table.live and player in table.seated:
            table = play.call_stand_in(table, table.seated[player])  # so that their partner does not forfeit
        state.put(seating.leave(table, player))
    if state.tournament and state.tournament.stage == "sign_up":
        state.put_tournament(state.tournament.without(player))
    state.step.writes.append(players.forget(player))
    state.step.afterwards.append(partial(log.info, "the organiser removed %.100r", request.name))


@order(requests.CloseTable)
def _close_table(state: State, request: requests.CloseTable) -> None:
    if (table := state.table(request.table)).match:
        raise Refusal("not_allowed", "That table is part of the tournament. End the tournament instead.")
    state.show_out(table, "organiser")


@order(requests.Notice)
def _notice(state: State, request: requests.Notice) -> Fields:
    state.tell_all(state.guests, {"type": "notice", "text": checked_message(request.text)})
    return {"players": len(state.links)}
