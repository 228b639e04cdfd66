"""What the organiser's orders do."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import trio

from pinochle_protocol import requests
from pinochle_protocol.errors import Refusal
from pinochle_protocol.framing import Message
from pinochle_protocol.text import MOST_COMPOSED, PLAYER_NAME_LIMIT, checked_message, name_key
from pinochle_server.storage import players
from pinochle_server.tables import director, play, seating
from pinochle_server.tables.hall import Hall
from pinochle_server.tables.job import Fields
from pinochle_server.tables.link import Link
from pinochle_server.tables.lobby import Lobby
from pinochle_server.tables.news import log

PLAYERS_LISTED = 5000  # so many fit in a frame
PLAYERS_AT_ONCE = 250

R = TypeVar("R", bound=requests.Order)

ORDERS: dict[type, Callable[[Lobby, Any], Fields]] = {
    requests.OpenTournament: director.announce,
    requests.StartTournament: lambda lobby, request: director.begin(lobby),
    requests.PauseTournament: lambda lobby, request: director.pause(lobby, request.paused),
    requests.EndTournament: lambda lobby, request: director.end(lobby),
}


def order(kind: type[R]) -> Callable[[Callable[[Lobby, R], Fields]], object]:
    return lambda function: ORDERS.setdefault(kind, function)


async def list_players(hall: Hall, link: Link, request: requests.Players) -> Message:
    lobby = hall.lobby
    names, links, places = await hall.look(
        lambda: (list(lobby.names.values()), {**lobby.links}, {**lobby.places})
    )
    listed = []
    for count, player in enumerate(names[:PLAYERS_LISTED], 1):
        if name := lobby.name_of(player):
            address = links[player].origin if player in links else None
            listed.append({"name": name, "address": address, "table": places.get(player)})
        if count % PLAYERS_AT_ONCE == 0:
            await trio.lowlevel.checkpoint()
    return {"players": listed, "omitted": max(0, len(names) - PLAYERS_LISTED)}


@order(requests.RemovePlayer)
def _remove_player(lobby: Lobby, request: requests.RemovePlayer) -> None:
    entries = lobby.tournament.entries if lobby.tournament else ()
    entrants = {name_key(each.person.name): each.person.id for each in entries}
    key = name_key(request.name.strip()[: MOST_COMPOSED * PLAYER_NAME_LIMIT + 1])
    if (player := lobby.names.get(key) or entrants.get(key)) is None:
        raise Refusal("not_found", "Nobody here has that name.")
    if link := lobby.links.get(player):
        lobby.tell(link, {"type": "bye", "reason": "removed"})
        lobby.step.afterwards.append(link.close)
        lobby.disconnect(link)
    if player in lobby.places:
        table = lobby.table(lobby.places[player])
        if table.live and player in table.seated:
            table = play.call_stand_in(table, table.seated[player])  # so that their partner does not forfeit
        lobby.put(seating.leave(table, player))
    if lobby.tournament and lobby.tournament.stage == "sign_up":
        lobby.put_tournament(lobby.tournament.without(player))
    lobby.step.writes.append(players.forget(player))
    lobby.step.afterwards.append(partial(log.info, "the organiser removed %.100r", request.name))


@order(requests.CloseTable)
def _close_table(lobby: Lobby, request: requests.CloseTable) -> None:
    if (table := lobby.table(request.table)).match:
        raise Refusal("not_allowed", "That table is part of the tournament. End the tournament instead.")
    lobby.show_out(table, "organiser")


@order(requests.Notice)
def _notice(lobby: Lobby, request: requests.Notice) -> Fields:
    lobby.tell_all(lobby.guests, {"type": "notice", "text": checked_message(request.text)})
    return {"players": len(lobby.links)}
