"""Requests about the tournament: the players' and the organiser's."""

import secrets

from msgspec.structs import replace

from pinochle_protocol import replies, requests
from pinochle_protocol.errors import Refusal
from pinochle_protocol.house import parse_rules
from pinochle_protocol.messages import OK, Ok
from pinochle_protocol.text import checked_name
from pinochle_protocol.view import Options
from pinochle_server.engine import tournaments
from pinochle_server.engine.link import Link
from pinochle_server.engine.loop import Engine
from pinochle_server.engine.state import State
from pinochle_server.requests.handlers import action, order, query
from pinochle_server.rules.deal import SYSTEM_RANDOM
from pinochle_server.storage.players import Person
from pinochle_server.table import seating
from pinochle_server.table.table import Seat
from pinochle_server.tournament import entries, standings
from pinochle_server.tournament.tournament import Tournament


@order(requests.OpenTournament)
def _open(state: State, request: requests.OpenTournament) -> Ok:
    if state.unfinished_tournament:
        raise Refusal("not_allowed", "There is a tournament already. End it first.")
    options = Options(request.turn_seconds, request.grace_seconds, rules=parse_rules(request.rules or {}))
    size = request.teams, request.rounds, request.deals
    state.put_tournament(Tournament(secrets.token_hex(5), *size, options, request.level))
    return OK


@action(requests.SignUp)
def _sign_up(state: State, person: Person, request: requests.SignUp) -> Ok:
    event = state.tournament_at("sign_up", "playing")
    state.require_able(person, event.options.rules)
    if event.stage == "sign_up":
        partner = None if request.partner is None else checked_name(request.partner)
        state.put_tournament(entries.entered(event, person, partner))
        return OK
    for table in map(state.table, event.tables):
        assert table.match
        for seat in range(4):
            if event.teams[table.match.teams[seat % 2]][seat // 2].player == person.id:
                if person.id not in table.seated:
                    table = table.with_seat(seat, Seat(person.name, person.id))
                    state.arrive(person, replace(table, pace=state.pace))
                return OK
    raise Refusal("not_allowed", "The tournament has begun, and its teams cannot change.")


@action(requests.Withdraw)
def _withdraw(state: State, person: Person, request: requests.Withdraw) -> Ok:
    state.put_tournament(entries.without(state.tournament_at("sign_up"), person.id))
    return OK


@order(requests.StartTournament)
def _start(state: State, request: requests.StartTournament) -> Ok:
    event = entries.with_teams(state.tournament_at("sign_up"), SYSTEM_RANDOM)
    if not event.entries:
        raise Refusal("not_allowed", "Nobody has signed up yet.")

    def holder(seat: Seat) -> Seat:
        """A bot holds the seat of anyone who is away, or in another game, until they ask for it."""
        link, place = state.links.get(seat.player or ""), state.places.get(seat.player or "")
        if link is None or seat.player is None or (place and state.tables[place].is_playing(seat.player)):
            return Seat(seat.name, bot=event.level)
        if place:
            state.put(seating.depart(state.table(place), seat.player))
        return Seat(state.people[link].name, seat.player)

    teams = {number: (holder(one), holder(other)) for number, (one, other) in enumerate(event.teams)}
    tournaments.begin_round(state, replace(event, stage="playing"), teams)
    return OK


@order(requests.PauseTournament)
def _pause(state: State, request: requests.PauseTournament) -> Ok:
    event = state.tournament_at("playing")
    for table in map(state.table, event.tables):
        assert table.match
        state.put(replace(table, match=replace(table.match, paused=request.paused)))
    state.put_tournament(replace(event, paused=request.paused))
    return OK


@order(requests.EndTournament)
def _end(state: State, request: requests.EndTournament) -> Ok:
    tournaments.end(state)
    return OK


@query(requests.Standings)
async def _standings(engine: Engine, link: Link, request: requests.Standings) -> replies.Tournament:
    event = await engine.read(lambda: engine.state.tournament)
    return replies.Tournament(standings.standings(event) if event else None)


@query(requests.DealResults)
async def _deal_results(engine: Engine, link: Link, request: requests.DealResults) -> replies.DealResults:
    event = await engine.read(lambda: engine.state.tournament_at("playing", "finished"))
    return replies.DealResults(standings.deal_results(event, request.deal - 1))
