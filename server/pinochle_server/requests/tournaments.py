"""Running a tournament, and reading its results and those of earlier ones."""

import secrets
import time
from functools import lru_cache

from msgspec.structs import replace

from pinochle_protocol import replies, requests
from pinochle_protocol.errors import Refusal
from pinochle_protocol.house import REDEALING_RULES, changed
from pinochle_protocol.messages import OK, Ok
from pinochle_protocol.view import Options
from pinochle_server.engine import restoring, tournaments
from pinochle_server.engine.link import Link
from pinochle_server.engine.loop import Engine
from pinochle_server.engine.state import State
from pinochle_server.engine.tournament_places import can_be_seated, present_for_mixer
from pinochle_server.engine.versions import require_readable
from pinochle_server.requests.handlers import order, query
from pinochle_server.rules.deal import SYSTEM_RANDOM
from pinochle_server.rules.game_form import form_of
from pinochle_server.rules.house_rules_check import checked_rules
from pinochle_server.storage.players import Person
from pinochle_server.storage.store import Database
from pinochle_server.storage.tournaments import ids
from pinochle_server.table import presence
from pinochle_server.table.table import Seat
from pinochle_server.tournament import entries, mixer, standings, timing
from pinochle_server.tournament.tournament import SIDES, Arrival, Tournament

TOURNAMENTS_A_PAGE = 10


@order(requests.OpenTournament)
def _open(state: State, request: requests.OpenTournament) -> Ok:
    if state.unfinished_tournament:
        raise Refusal("not_allowed", "There is a tournament already. End it first.")
    rules = checked_rules(request.rules)
    options = Options(
        request.turn_seconds,
        request.grace_seconds,
        request.on_timeout,
        rules=rules,
        on_away="bot",
        speed=request.speed,
    )
    if form_of(rules).sides != SIDES:
        raise Refusal("malformed", "A tournament is for teams of two, so its rules must have four players.")
    for name in changed(rules).keys() & REDEALING_RULES:
        raise Refusal(
            "malformed",
            "A tournament's tables all play the same deals, so it cannot have the rule {rule}.",
            rule=name,
        )
    tournament = Tournament(
        id=secrets.token_hex(5),
        most_teams=mixer.MOST_PEOPLE // 2 if request.mixer else request.teams,
        rounds=timing.MOST_ROUNDS if request.minutes else request.rounds,
        deals_a_round=request.deals,
        options=options,
        level=request.level,
        opened=time.time(),
        minutes=request.minutes,
        mixer=request.mixer,
    )
    state.put_tournament(tournament)
    return OK


def _start_mixer(state: State, tournament: Tournament) -> None:
    present = present_for_mixer(state, tournament)
    if len(present) < mixer.FEWEST_PEOPLE:
        raise Refusal("not_allowed", "A mixer needs two people who have signed up and are in no other game.")
    tournaments.begin_mixed_round(state, tournament, present)


def _start_with_teams(state: State, tournament: Tournament) -> None:
    tournament = entries.with_teams(tournament, SYSTEM_RANDOM)

    busy = [person for person in tournament.holders if state.is_playing(person.id)]
    free = [person for person in tournament.holders if can_be_seated(state, person, tournament)]
    for person in free:
        if person.id in state.table_ids:
            state.take_from_table(person)

    def holder(seat: Seat) -> Seat:
        """A bot holds the seat of anyone who cannot sit in it yet."""
        return seat if Person(seat.player or "", seat.name) in free else Seat(seat.name, bot=tournament.level)

    teams = {number: (holder(one), holder(other)) for number, (one, other) in enumerate(tournament.teams)}
    arrivals = tuple(Arrival(person, from_deal=0) for person in busy)
    tournaments.begin_round(state, replace(tournament, arrivals=arrivals), teams)


@order(requests.StartTournament)
def _start(state: State, request: requests.StartTournament) -> Ok:
    tournament = replace(state.tournament_at("sign_up"), stage="playing", began=time.time())
    if not tournament.entries:
        raise Refusal("not_allowed", "Nobody has signed up yet.")
    if tournament.mixer:
        _start_mixer(state, tournament)
    else:
        _start_with_teams(state, tournament)
    return OK


@order(requests.PauseTournament)
def _pause(state: State, request: requests.PauseTournament) -> Ok:
    tournament = state.tournament_at("playing")
    for table in map(state.table, tournament.tables):
        assert table.round
        this_round = replace(table.round, paused=request.paused)
        state.put(replace(table.with_hold(waiting_since=table.now), round=this_round))
    state.put_tournament(replace(tournament, paused=request.paused))
    return OK


@order(requests.EndTournament)
def _end(state: State, request: requests.EndTournament) -> Ok:
    tournaments.end(state, state.tournament_at("sign_up", "playing"))
    return OK


@lru_cache(1)  # an export asks for each of its deals in turn
def _earlier(db: Database, key: str) -> Tournament | None:
    return restoring.stored_tournament(db, key)


async def _asked_for(engine: Engine, link: Link, key: str | None) -> Tournament | None:
    tournament = await engine.read(lambda: engine.state.tournament)
    if key is not None and not (tournament and tournament.id == key.lower()):
        tournament = await engine.store.read(lambda db: _earlier(db, key.lower()))
        if tournament is None:
            raise Refusal("not_found", "There is no such tournament.")
    if tournament:
        require_readable(link, tournament.options.rules)
    return tournament


def _as_it_stands(state: State, tournament: Tournament, link: Link) -> replies.Tournament:
    found = standings.standings(tournament)
    if tournament.stage != "finished":
        tables = [state.tables[each] for each in tournament.tables if each in state.tables]
        playing = (person for person in tournament.holders if state.is_playing(person.id))
        left = timing.seconds_left(tournament, time.time())
        found = replace(
            found,
            seconds_left=None if left is None else round(left),
            tables=tuple(
                replace(listed, number=table.number)
                for listed, table in zip(found.tables, tables, strict=False)
            ),
            away=tuple(person.name for person in tournament.holders if person.id not in state.people.links),
            in_other_games=tuple(
                each.name for each in playing if state.table_ids[each.id] not in tournament.tables
            ),
            called=tuple(table.occupant(seat).name for table in tables for seat in presence.awaited(table)),
        )
    if link not in state.people.players:
        return replies.Tournament(found)
    return replies.Tournament(found, standings.own_entry(tournament, state.people.on(link)))


@query(requests.Standings)
async def _standings(engine: Engine, link: Link, request: requests.Standings) -> replies.Tournament:
    tournament = await _asked_for(engine, link, request.tournament)
    if tournament is None:
        return replies.Tournament(None)
    return await engine.read(lambda: _as_it_stands(engine.state, tournament, link))


@query(requests.DealResults)
async def _deal_results(engine: Engine, link: Link, request: requests.DealResults) -> replies.DealResults:
    if (tournament := await _asked_for(engine, link, request.tournament)) is None:
        raise Refusal("not_found", "There is no tournament.")
    return replies.DealResults(standings.deal_results(tournament, request.deal - 1), tournament.options.rules)


@query(requests.Tournaments)
async def _tournaments(engine: Engine, link: Link, request: requests.Tournaments) -> replies.Tournaments:
    def page(db: Database) -> replies.Tournaments:
        keys = ids(db, TOURNAMENTS_A_PAGE + 1, TOURNAMENTS_A_PAGE * (request.page - 1), link.version)
        stored = [restoring.stored_tournament(db, key) for key in keys[:TOURNAMENTS_A_PAGE]]
        listed = tuple(standings.standings(each) for each in stored if each and each.teams)
        return replies.Tournaments(listed, len(keys) > TOURNAMENTS_A_PAGE)

    return await engine.store.read(page)
