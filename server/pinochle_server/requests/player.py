"""What a player's requests do: at a table, or to open or join one."""

from collections.abc import Callable
from typing import get_args

from msgspec.structs import asdict, replace

from pinochle_protocol import RELEASE, pushes, replies, requests
from pinochle_protocol.cards import SUITS
from pinochle_protocol.errors import Refusal
from pinochle_protocol.house import DEFAULT, Rules
from pinochle_protocol.messages import OK, Ok, Request
from pinochle_protocol.moves import AnyMove
from pinochle_protocol.text import TABLE_NAME_LIMIT, checked_message, checked_name
from pinochle_protocol.view import Options
from pinochle_server.engine.link import Link
from pinochle_server.engine.loop import Engine
from pinochle_server.engine.state import State
from pinochle_server.engine.tournament_places import leave_mixer
from pinochle_server.requests.handlers import action, query
from pinochle_server.requests.wire_moves import as_move
from pinochle_server.rules import auction, melds, tricks
from pinochle_server.rules.deal import SYSTEM_RANDOM
from pinochle_server.rules.game_form import DECKS
from pinochle_server.rules.house_rules_check import checked_rules
from pinochle_server.storage.players import Person
from pinochle_server.table import (
    last_hand,
    pauses,
    play,
    practice,
    presence,
    seat_swaps,
    seat_takeover,
    seating,
)
from pinochle_server.table.table import Table

TABLE_LIMIT = 2500


def require_room_for_a_table(state: State) -> None:
    if len(state.tables) >= TABLE_LIMIT:
        raise Refusal("limit", "This server is full: it holds {limit} tables.", limit=TABLE_LIMIT)


def changed_options(options: Options, request: requests.Configure | requests.SetPlayNow) -> Options:
    changes = {name: value for name, value in asdict(request).items() if value is not None}
    if request.rules is not None:
        changes["rules"] = checked_rules(request.rules)
    return replace(options, **changes)


def _hosted_by(state: State, person: Person) -> Table:
    table = state.table_of(person)
    table.require_host(person.id)
    return table


@action(requests.Create)
def _create(state: State, person: Person, request: requests.Create) -> replies.Created:
    rules = checked_rules(request.rules)
    name = person.name if request.name is None else checked_name(request.name, TABLE_NAME_LIMIT)
    options = Options(
        turn_seconds=request.turn_seconds,
        grace_seconds=request.grace_seconds,
        on_timeout=request.on_timeout,
        on_away=request.on_away,
        speed=request.speed,
        hints=request.hints,
        rules=rules,
    )
    if request.tutorial:
        options = Options(turn_seconds=0, hints=True, tutorial=True, speed="relaxed")
    require_room_for_a_table(state)
    table = state.new_table(name, person.id, options)
    state.arrive(person, seating.watch(table, person))
    return replies.Created(table.id)


@action(requests.Sit)
def _sit(state: State, person: Person, request: requests.Sit) -> replies.Seated:
    table = state.table(request.table)
    state.require_reader(person, table.options.rules)  # before any other reason, which would mislead
    table = seating.sit(table, person, request.seat)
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


def _require_all_able(state: State, table: Table, rules: Rules) -> None:
    for person in table.people:
        if person.id not in table.seated:
            state.require_reader(person, rules)
        else:
            state.require_able(person, rules)


@action(requests.Configure)
def _configure(state: State, person: Person, request: requests.Configure) -> Ok:
    table = state.table_of(person)
    if table.live and request.speed and request == requests.Configure(speed=request.speed):
        practice.require_alone(table, person.id)
        state.put(replace(table, options=replace(table.options, speed=request.speed)))
        return OK
    table.require_host(person.id)
    table.require_no_game()
    options = changed_options(table.options, request)
    if options.rules != table.options.rules:
        _require_all_able(state, table, options.rules)
    # Play now must not lead anyone to a clock or rules that they do not expect.
    before = seat_swaps.reopened(table)
    table = replace(before, options=options, play_now=before.play_now and options == before.options)
    if table.form is not before.form:
        table = state.with_presets(seating.with_seats_for(table, table.form.players))
    state.put(table)
    return OK


@action(requests.Swap)
def _swap(state: State, person: Person, request: requests.Swap) -> Ok:
    state.put(seat_swaps.swap(state.table_of(person), person.id, request.seat, request.agree))
    return OK


@action(requests.DrawPartners)
def _draw_partners(state: State, person: Person, request: requests.DrawPartners) -> Ok:
    state.put(seat_swaps.draw(_hosted_by(state, person), SYSTEM_RANDOM))
    return OK


@action(requests.Dismiss)
def _dismiss(state: State, person: Person, request: requests.Dismiss) -> Ok:
    table = seat_swaps.reopened(_hosted_by(state, person))
    occupant = table.seat_asked_for(request.seat)
    if occupant is None or occupant.player is None or occupant.player == person.id:
        raise Refusal("not_allowed", "No other person sits there.")
    if occupant.player == table.host:
        raise Refusal("not_allowed", "The table is theirs. You only act as its host while they are away.")
    state.people.tell(occupant.player, pushes.Closed(table.id, "dismissed"))
    state.put(seating.depart(table, occupant.player))
    return OK


@action(requests.Chat)
def _chat(state: State, person: Person, request: requests.Chat) -> Ok:
    table_id = state.table_ids.get(person.id)
    if table_id:
        hearers = state.links_at(state.tables[table_id])
    else:
        hearers = [link for player, link in state.people.links.items() if player not in state.table_ids]
    state.step.tell_all(hearers, pushes.Chat(person.name, checked_message(request.text), table_id))
    return OK


@action(requests.Sheet)
def _sheet(state: State, person: Person, request: requests.Sheet) -> replies.ScoreSheet:
    game = state.table_of(person).game
    return replies.ScoreSheet(game.sheet if game else ())


@action(requests.Melds)
def _melds(state: State, person: Person, request: requests.Melds) -> replies.OwnMelds:
    table = state.table_of(person)
    sight = table.sight(table.playing_seat(person.id))
    suits = {suit: melds.find_melds(sight.cards, suit, sight.board.rules) for suit in SUITS}
    return replies.OwnMelds(suits)


def reference(rules: Rules = DEFAULT) -> replies.Reference:
    decks = {
        name: replies.Deck(of.ranks, rules.meld_points.over(of.melds), of.last_trick)
        for name, of in DECKS.items()
    }
    return replies.Reference(decks, tricks.COUNTERS, auction.STEP, auction.HIGH_STEP, RELEASE)


@query(requests.Reference)
async def _reference(engine: Engine, link: Link, request: requests.Reference) -> replies.Reference:
    def rules_at_their_table() -> Rules:
        state = engine.state
        table_id = state.table_ids.get(state.people.on(link).id) if link in state.people.players else None
        return state.tables[table_id].options.rules if table_id else DEFAULT

    return reference(DEFAULT if request.usual else await engine.read(rules_at_their_table))


@action(requests.Start)
def _start(state: State, person: Person, request: requests.Start) -> Ok:
    state.put(play.start(_hosted_by(state, person)))
    return OK


# Requests with no fields, which change only the sender's table.
_AT_TABLE: dict[type[Request[Ok]], Callable[[Table, str], Table]] = {
    requests.Ready: play.ready,
    requests.Rematch: play.rematch,
    requests.Reseat: seat_swaps.reseat,
    requests.Back: lambda table, player: play.dismiss_stand_in(table, table.playing_seat(player)),
    requests.HandOver: lambda table, player: play.call_stand_in(table, table.playing_seat(player)),
    requests.MoreTime: play.give_more_time,
    requests.TakeBack: practice.take_back,
    requests.GoOn: presence.go_on,
    requests.Pause: pauses.ask,
    requests.Resume: pauses.resume,
}


@action(*_AT_TABLE)
def _at_table(state: State, person: Person, request: Request[Ok]) -> Ok:
    state.put(_AT_TABLE[type(request)](state.table_of(person), person.id))
    return OK


@action(requests.Claim)
def _claim(state: State, person: Person, request: requests.Claim) -> Ok:
    table = state.table_of(person)
    state.require_able(person, table.options.rules)
    state.put(seat_takeover.ask(table, person, request.seat))
    return OK


@action(requests.Admit)
def _admit(state: State, person: Person, request: requests.Admit) -> Ok:
    state.put(seat_takeover.answer(state.table_of(person), person.id, request.seat, request.agree))
    return OK


@action(requests.LastHand)
def _last_hand(state: State, person: Person, request: requests.LastHand) -> Ok:
    state.put(last_hand.answer(state.table_of(person), person.id, request.agree))
    return OK


@action(requests.DealAgain)
def _deal_again(state: State, person: Person, request: requests.DealAgain) -> Ok:
    state.put(practice.deal_again(state.table_of(person), person.id, request.last_scored))
    return OK


@action(requests.LayDown)
def _lay_down(state: State, person: Person, request: requests.LayDown) -> Ok:
    state.put(play.person_lays_down(state.table_of(person), person.id, request.turn))
    return OK


@action(*get_args(AnyMove))
def _move(state: State, person: Person, request: requests.Move) -> Ok:
    state.put(play.person_moves(state.table_of(person), person.id, request.turn, as_move(request)))
    return OK


@action(requests.Leave)
def _leave(state: State, person: Person, request: requests.Leave) -> Ok:
    table = state.table_of(person)
    if table.round and table.round.mixer:
        leave_mixer(state, person)
    else:
        state.put(seating.leave(table, person.id))
    return OK
