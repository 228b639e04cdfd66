"""What each request does. An answer returns the fields that its `ok` adds, or raises a Refusal."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec.structs import asdict, replace

from pinochle_protocol import requests
from pinochle_protocol.cards import SUITS
from pinochle_protocol.house import parse_rules
from pinochle_protocol.text import TABLE_NAME_LIMIT, checked_message, checked_name
from pinochle_protocol.view import Options
from pinochle_server.rules.melds import find_melds
from pinochle_server.storage.players import Person
from pinochle_server.tables import claims, director, pauses, play, presence, seating
from pinochle_server.tables.job import Fields
from pinochle_server.tables.link import Link
from pinochle_server.tables.lobby import Lobby
from pinochle_server.tables.table import Table
from pinochle_server.tables.wire_moves import as_move

R = TypeVar("R", bound=requests.Request)

ANSWERS: dict[type, Callable[[Lobby, Person, Any], Fields]] = {}


def answers(*kinds: type[R]) -> Callable[[Callable[[Lobby, Person, R], Fields]], object]:
    return lambda function: ANSWERS.update(dict.fromkeys(kinds, function))


def answer(lobby: Lobby, link: Link, request: requests.Request) -> Fields:
    return ANSWERS[type(request)](lobby, lobby.guest(link), request)


@answers(requests.Create)
def _create(lobby: Lobby, person: Person, request: requests.Create) -> Fields:
    rules = parse_rules(request.rules or {})
    name = person.name if request.name is None else checked_name(request.name, TABLE_NAME_LIMIT)
    options = Options(
        request.turn_seconds, request.grace_seconds, request.on_timeout, request.hints, rules=rules
    )
    if request.tutorial:
        options = Options(turn_seconds=0, hints=True, tutorial=True)
    lobby.require_room()
    table = lobby.new_table(name, person.id, options)
    lobby.arrive(person, seating.watch(table, person))
    return {"table": table.id}


@answers(requests.Sit)
def _sit(lobby: Lobby, person: Person, request: requests.Sit) -> Fields:
    table = seating.sit(lobby.table(request.table), person, request.seat)
    lobby.require_able(person, table.options.rules)
    lobby.arrive(person, table)
    return {"seat": table.seated[person.id]}


@answers(requests.Watch)
def _watch(lobby: Lobby, person: Person, request: requests.Watch) -> None:
    lobby.arrive(person, seating.watch(lobby.table(request.table), person))


@answers(requests.AddBot)
def _add_bot(lobby: Lobby, person: Person, request: requests.AddBot) -> Fields:
    table = lobby.table_of(person)
    table.require_host(person.id)
    seat = seating.free_seat(table, request.seat)
    lobby.put(seating.add_bot(table, seat, request.level or "normal"))
    return {"seat": seat}


@answers(requests.RemoveBot)
def _remove_bot(lobby: Lobby, person: Person, request: requests.RemoveBot) -> None:
    table = lobby.table_of(person)
    table.require_host(person.id)
    lobby.put(seating.remove_bot(table, request.seat))


@answers(requests.Configure)
def _configure(lobby: Lobby, person: Person, request: requests.Configure) -> None:
    table = lobby.table_of(person)
    table.require_host(person.id)
    table.require_no_game()
    changes = {name: value for name, value in asdict(request).items() if value is not None}
    if request.rules is not None:
        changes["rules"] = parse_rules(request.rules)
        for seated in table.people[: len(table.seated)]:
            lobby.require_able(seated, changes["rules"])
    lobby.put(replace(play.cleared(table), options=replace(table.options, **changes)))


@answers(requests.Chat)
def _chat(lobby: Lobby, person: Person, request: requests.Chat) -> None:
    place = lobby.places.get(person.id)
    if place:
        hearers = [lobby.links[each.id] for each in lobby.tables[place].people if each.id in lobby.links]
    else:
        hearers = [link for player, link in lobby.links.items() if player not in lobby.places]
    message = {"type": "chat", "name": person.name, "text": checked_message(request.text), "table": place}
    lobby.tell_all(hearers, message)


@answers(requests.Sheet)
def _sheet(lobby: Lobby, person: Person, request: requests.Sheet) -> Fields:
    game = lobby.table_of(person).game
    return {"hands": game.sheet if game else ()}


@answers(requests.Melds)
def _melds(lobby: Lobby, person: Person, request: requests.Melds) -> Fields:
    sight = lobby.table_of(person).sight_of(person.id)
    return {"suits": {suit: find_melds(sight.cards, suit, sight.board.rules) for suit in SUITS}}


@answers(requests.SignUp)
def _sign_up(lobby: Lobby, person: Person, request: requests.SignUp) -> None:
    director.sign_up(lobby, person, request.partner)


@answers(requests.Withdraw)
def _withdraw(lobby: Lobby, person: Person, request: requests.Withdraw) -> None:
    lobby.put_tournament(director.at_stage(lobby, "sign_up").without(person.id))


@answers(requests.Start)
def _start(lobby: Lobby, person: Person, request: requests.Start) -> None:
    table = lobby.table_of(person)
    table.require_host(person.id)
    lobby.put(play.start(table))


# Requests with no fields, which change only the sender's table.
_AT_TABLE: dict[type[requests.Request], Callable[[Table, str], Table]] = {
    requests.Leave: seating.leave,
    requests.Ready: play.ready,
    requests.Rematch: play.rematch,
    requests.Back: lambda table, player: play.dismiss_stand_in(table, table.playing_seat(player)),
    requests.HandOver: lambda table, player: play.call_stand_in(table, table.playing_seat(player)),
    requests.GoOn: presence.go_on,
    requests.Pause: pauses.ask,
    requests.Resume: pauses.resume,
}


@answers(*_AT_TABLE)
def _at_table(lobby: Lobby, person: Person, request: requests.Request) -> None:
    lobby.put(_AT_TABLE[type(request)](lobby.table_of(person), person.id))


@answers(requests.Claim)
def _claim(lobby: Lobby, person: Person, request: requests.Claim) -> None:
    table = lobby.table_of(person)
    lobby.require_able(person, table.options.rules)
    lobby.put(claims.ask(table, person, request.seat))


@answers(requests.Admit)
def _admit(lobby: Lobby, person: Person, request: requests.Admit) -> None:
    lobby.put(claims.answer(lobby.table_of(person), person.id, request.seat, request.agree))


@answers(*requests.Move.__subclasses__())
def _move(lobby: Lobby, person: Person, request: requests.Move) -> None:
    lobby.put(play.person_moves(lobby.table_of(person), person.id, request.turn, as_move(request)))
