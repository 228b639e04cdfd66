"""What a player's requests do: at a table, or to open or join one."""

from collections.abc import Callable

from msgspec.structs import asdict, replace

from pinochle_protocol import pushes, replies, requests
from pinochle_protocol.cards import SUITS
from pinochle_protocol.errors import Refusal
from pinochle_protocol.house import parse_rules
from pinochle_protocol.messages import OK, Ok
from pinochle_protocol.text import TABLE_NAME_LIMIT, checked_message, checked_name
from pinochle_protocol.view import Options
from pinochle_server.engine.link import Link
from pinochle_server.engine.loop import Engine
from pinochle_server.engine.state import State
from pinochle_server.requests.handlers import action, query
from pinochle_server.requests.wire_moves import as_move
from pinochle_server.rules import auction, melds, tricks
from pinochle_server.storage.players import Person
from pinochle_server.table import claims, pauses, play, presence, seating
from pinochle_server.table.table import Table

TABLE_LIMIT = 2500


def require_room_for_a_table(state: State) -> None:
    if len(state.tables) >= TABLE_LIMIT:
        raise Refusal("limit", "This server is full: it holds {limit} tables.", limit=TABLE_LIMIT)


def _hosted_by(state: State, person: Person) -> Table:
    table = state.table_of(person)
    table.require_host(person.id)
    return table


@action(requests.Create)
def _create(state: State, person: Person, request: requests.Create) -> replies.Created:
    rules = parse_rules(request.rules or {})
    name = person.name if request.name is None else checked_name(request.name, TABLE_NAME_LIMIT)
    clock = request.turn_seconds, request.grace_seconds, request.on_timeout
    options = Options(*clock, request.hints, rules=rules)
    if request.tutorial:
        options = Options(turn_seconds=0, hints=True, tutorial=True)
    require_room_for_a_table(state)
    table = state.new_table(name, person.id, options)
    state.arrive(person, seating.watch(table, person))
    return replies.Created(table.id)


@action(requests.Sit)
def _sit(state: State, person: Person, request: requests.Sit) -> replies.Seated:
    table = seating.sit(state.table(request.table), person, request.seat)
    state.require_able(person, table.options.rules)
    state.arrive(person, table)
    return replies.Seated(table.seated[person.id])


@action(requests.Watch)
def _watch(state: State, person: Person, request: requests.Watch) -> Ok:
    state.arrive(person, seating.watch(state.table(request.table), person))
    return OK


@action(requests.AddBot)
def _add_bot(state: State, person: Person, request: requests.AddBot) -> replies.Seated:
    table = _hosted_by(state, person)
    seat = seating.free_seat(table, request.seat)
    state.put(seating.add_bot(table, seat, request.level or "normal"))
    return replies.Seated(seat)


@action(requests.RemoveBot)
def _remove_bot(state: State, person: Person, request: requests.RemoveBot) -> Ok:
    state.put(seating.remove_bot(_hosted_by(state, person), request.seat))
    return OK


@action(requests.Configure)
def _configure(state: State, person: Person, request: requests.Configure) -> Ok:
    table = _hosted_by(state, person)
    table.require_no_game()
    changes = {name: value for name, value in asdict(request).items() if value is not None}
    if request.rules is not None:
        changes["rules"] = parse_rules(request.rules)
        for seated in table.people[: len(table.seated)]:
            state.require_able(seated, changes["rules"])
    options = replace(table.options, **changes)
    # Play now must not lead anyone to a clock or rules that they do not expect.
    play_now = table.play_now and options == table.options
    state.put(replace(play.cleared(table), options=options, play_now=play_now))
    return OK


@action(requests.Chat)
def _chat(state: State, person: Person, request: requests.Chat) -> Ok:
    place = state.places.get(person.id)
    if place:
        hearers = state.links_at(state.tables[place])
    else:
        hearers = [link for player, link in state.links.items() if player not in state.places]
    state.tell_all(hearers, pushes.Chat(person.name, checked_message(request.text), place))
    return OK


@action(requests.Sheet)
def _sheet(state: State, person: Person, request: requests.Sheet) -> replies.ScoreSheet:
    game = state.table_of(person).game
    return replies.ScoreSheet(game.sheet if game else ())


@action(requests.Melds)
def _melds(state: State, person: Person, request: requests.Melds) -> replies.OwnMelds:
    table = state.table_of(person)
    sight = table.sight(table.playing_seat(person.id))
    return replies.OwnMelds({suit: melds.find_melds(sight.cards, suit, sight.board.rules) for suit in SUITS})


@query(requests.Reference)
async def _reference(engine: Engine, link: Link, request: requests.Reference) -> replies.Reference:
    return replies.Reference(melds.POINTS, tricks.COUNTERS, tricks.LAST_TRICK, auction.STEP)


@action(requests.Start)
def _start(state: State, person: Person, request: requests.Start) -> Ok:
    state.put(play.start(_hosted_by(state, person)))
    return OK


# Requests with no fields, which change only the sender's table.
_AT_TABLE: dict[type[requests.Request[Ok]], Callable[[Table, str], Table]] = {
    requests.Leave: seating.leave,
    requests.Ready: play.ready,
    requests.Rematch: play.rematch,
    requests.Back: lambda table, player: play.dismiss_stand_in(table, table.playing_seat(player)),
    requests.HandOver: lambda table, player: play.call_stand_in(table, table.playing_seat(player)),
    requests.GoOn: presence.go_on,
    requests.Pause: pauses.ask,
    requests.Resume: pauses.resume,
}


@action(*_AT_TABLE)
def _at_table(state: State, person: Person, request: requests.Request[Ok]) -> Ok:
    state.put(_AT_TABLE[type(request)](state.table_of(person), person.id))
    return OK


@action(requests.Claim)
def _claim(state: State, person: Person, request: requests.Claim) -> Ok:
    table = state.table_of(person)
    state.require_able(person, table.options.rules)
    state.put(claims.ask(table, person, request.seat))
    return OK


@action(requests.Admit)
def _admit(state: State, person: Person, request: requests.Admit) -> Ok:
    state.put(claims.answer(state.table_of(person), person.id, request.seat, request.agree))
    return OK


@action(*requests.Move.__subclasses__())
def _move(state: State, person: Person, request: requests.Move) -> Ok:
    state.put(play.person_moves(state.table_of(person), person.id, request.turn, as_move(request)))
    return OK
