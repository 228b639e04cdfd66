"""What each request does. An answer returns the fields that its `ok` adds, or raises a Refusal."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec.structs import asdict, replace

from pinochle_protocol import requests
from pinochle_protocol.cards import SUITS
from pinochle_protocol.house import parse_rules
from pinochle_protocol.text import TABLE_NAME_LIMIT, checked_message, checked_name
from pinochle_protocol.view import Options
from pinochle_server.engine.job import Fields
from pinochle_server.engine.link import Link
from pinochle_server.engine.state import State
from pinochle_server.requests.wire_moves import as_move
from pinochle_server.rules.melds import find_melds
from pinochle_server.storage.players import Person
from pinochle_server.table import claims, pauses, play, presence, seating
from pinochle_server.table.table import Table
from pinochle_server.tournament import rounds

R = TypeVar("R", bound=requests.Request)

ANSWERS: dict[type, Callable[[State, Person, Any], Fields]] = {}


def answers(*kinds: type[R]) -> Callable[[Callable[[State, Person, R], Fields]], object]:
    return lambda function: ANSWERS.update(dict.fromkeys(kinds, function))


def answer(state: State, link: Link, request: requests.Request) -> Fields:
    return ANSWERS[type(request)](state, state.guest(link), request)


@answers(requests.Create)
def _create(state: State, person: Person, request: requests.Create) -> Fields:
    rules = parse_rules(request.rules or {})
    name = person.name if request.name is None else checked_name(request.name, TABLE_NAME_LIMIT)
    options = Options(
        request.turn_seconds, request.grace_seconds, request.on_timeout, request.hints, rules=rules
    )
    if request.tutorial:
        options = Options(turn_seconds=0, hints=True, tutorial=True)
    state.require_room()
    table = state.new_table(name, person.id, options)
    state.arrive(person, seating.watch(table, person))
    return {"table": table.id}


@answers(requests.Sit)
def _sit(state: State, person: Person, request: requests.Sit) -> Fields:
    table = seating.sit(state.table(request.table), person, request.seat)
    state.require_able(person, table.options.rules)
    state.arrive(person, table)
    return {"seat": table.seated[person.id]}


@answers(requests.Watch)
def _watch(state: State, person: Person, request: requests.Watch) -> None:
    state.arrive(person, seating.watch(state.table(request.table), person))


@answers(requests.AddBot)
def _add_bot(state: State, person: Person, request: requests.AddBot) -> Fields:
    table = state.table_of(person)
    table.require_host(person.id)
    seat = seating.free_seat(table, request.seat)
    state.put(seating.add_bot(table, seat, request.level or "normal"))
    return {"seat": seat}


@answers(requests.RemoveBot)
def _remove_bot(state: State, person: Person, request: requests.RemoveBot) -> None:
    table = state.table_of(person)
    table.require_host(person.id)
    state.put(seating.remove_bot(table, request.seat))


@answers(requests.Configure)
def _configure(state: State, person: Person, request: requests.Configure) -> None:
    table = state.table_of(person)
    table.require_host(person.id)
    table.require_no_game()
    changes = {name: value for name, value in asdict(request).items() if value is not None}
    if request.rules is not None:
        changes["rules"] = parse_rules(request.rules)
        for seated in table.people[: len(table.seated)]:
            state.require_able(seated, changes["rules"])
    state.put(replace(play.cleared(table), options=replace(table.options, **changes)))


@answers(requests.Chat)
def _chat(state: State, person: Person, request: requests.Chat) -> None:
    place = state.places.get(person.id)
    if place:
        hearers = [state.links[each.id] for each in state.tables[place].people if each.id in state.links]
    else:
        hearers = [link for player, link in state.links.items() if player not in state.places]
    message = {"type": "chat", "name": person.name, "text": checked_message(request.text), "table": place}
    state.tell_all(hearers, message)


@answers(requests.Sheet)
def _sheet(state: State, person: Person, request: requests.Sheet) -> Fields:
    game = state.table_of(person).game
    return {"hands": game.sheet if game else ()}


@answers(requests.Melds)
def _melds(state: State, person: Person, request: requests.Melds) -> Fields:
    sight = state.table_of(person).sight_of(person.id)
    return {"suits": {suit: find_melds(sight.cards, suit, sight.board.rules) for suit in SUITS}}


@answers(requests.SignUp)
def _sign_up(state: State, person: Person, request: requests.SignUp) -> None:
    rounds.sign_up(state, person, request.partner)


@answers(requests.Withdraw)
def _withdraw(state: State, person: Person, request: requests.Withdraw) -> None:
    state.put_tournament(rounds.at_stage(state, "sign_up").without(person.id))


@answers(requests.Start)
def _start(state: State, person: Person, request: requests.Start) -> None:
    table = state.table_of(person)
    table.require_host(person.id)
    state.put(play.start(table))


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
def _at_table(state: State, person: Person, request: requests.Request) -> None:
    state.put(_AT_TABLE[type(request)](state.table_of(person), person.id))


@answers(requests.Claim)
def _claim(state: State, person: Person, request: requests.Claim) -> None:
    table = state.table_of(person)
    state.require_able(person, table.options.rules)
    state.put(claims.ask(table, person, request.seat))


@answers(requests.Admit)
def _admit(state: State, person: Person, request: requests.Admit) -> None:
    state.put(claims.answer(state.table_of(person), person.id, request.seat, request.agree))


@answers(*requests.Move.__subclasses__())
def _move(state: State, person: Person, request: requests.Move) -> None:
    state.put(play.person_moves(state.table_of(person), person.id, request.turn, as_move(request)))
