"""Running a tournament on ordinary tables: seating each round, and gathering what they score."""

import secrets
import time
from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace

from pinochle_protocol import requests
from pinochle_protocol.errors import Refusal
from pinochle_protocol.house import parse_rules
from pinochle_protocol.record import Summary
from pinochle_protocol.standings import Stage
from pinochle_protocol.text import checked_name
from pinochle_protocol.view import Options
from pinochle_server.engine.event_log import log
from pinochle_server.engine.state import State
from pinochle_server.rules import duplicate
from pinochle_server.rules.deal import SYSTEM_RANDOM, shuffled
from pinochle_server.storage import history, tournaments
from pinochle_server.storage.players import Person
from pinochle_server.table import play, seating
from pinochle_server.table.clock import Clock
from pinochle_server.table.table import Match, Seat, Table
from pinochle_server.tournament.tournament import Outcome, Team, Tournament


def at_stage(state: State, *stages: Stage) -> Tournament:
    if state.tournament is None:
        raise Refusal("not_found", "There is no tournament.")
    if state.tournament.stage not in stages:
        raise Refusal("not_allowed", "The tournament is not at that stage.")
    return state.tournament


def announce(state: State, request: requests.OpenTournament) -> None:
    if state.unfinished_tournament:
        raise Refusal("not_allowed", "There is a tournament already. End it first.")
    options = Options(request.turn_seconds, request.grace_seconds, rules=parse_rules(request.rules or {}))
    state.put_tournament(
        Tournament(secrets.token_hex(5), request.teams, request.rounds, request.deals, options, request.level)
    )


def sign_up(state: State, person: Person, partner: str | None) -> None:
    event = at_stage(state, "sign_up", "playing")
    state.require_able(person, event.options.rules)
    if event.stage == "sign_up":
        state.put_tournament(event.entered(person, None if partner is None else checked_name(partner)))
        return
    for table in map(state.table, event.tables):
        assert table.match
        for seat in range(4):
            if event.teams[table.match.teams[seat % 2]][seat // 2].player == person.id:
                if person.id not in table.seated:
                    state.arrive(
                        person, replace(table.with_seat(seat, Seat(person.name, person.id)), pace=state.pace)
                    )
                return
    raise Refusal("not_allowed", "The tournament has begun, and its teams cannot change.")


def begin(state: State) -> None:
    event = at_stage(state, "sign_up").with_teams(SYSTEM_RANDOM)
    if not event.entries:
        raise Refusal("not_allowed", "Nobody has signed up yet.")

    def called(seat: Seat) -> Seat:
        """A bot holds the seat of anyone who is away, or in another game, until they ask for it."""
        link, place = state.links.get(seat.player or ""), state.places.get(seat.player or "")
        if link is None or seat.player is None or (place and state.tables[place].is_playing(seat.player)):
            return Seat(seat.name, bot=event.level)
        if place:
            state.put(seating.depart(state.table(place), seat.player))
        return Seat(state.guests[link].name, seat.player)

    teams = {number: (called(one), called(other)) for number, (one, other) in enumerate(event.teams)}
    _seat_round(state, replace(event, stage="playing"), teams)


def _open_match(
    state: State, event: Tournament, number: int, teams: Mapping[int, Team], played: int = 0
) -> str:
    """Open one of this round's tables, with `played` of its deals behind it."""
    pair, first = duplicate.pairings(len(event.teams), event.round)[number], event.round * event.deals_a_round
    seats = tuple(teams[pair[seat % 2]][seat // 2] for seat in range(4))
    players, deals = [seat.player for seat in seats if seat.player], event.deals[first:]
    preset = max(0, min(len(deals), len(state.presets) - first))
    table = replace(
        state.new_table(f"Round {event.round + 1}, table {number + 1}", "", event.options),
        seats=seats,
        match=Match(event.round, first, deals, pair, event.level, preset, event.paused, played == len(deals)),
        earlier_hands=played,
        away={player: state.step.now for player in players if player not in state.links},
        clock=Clock(0, (event.options.grace_seconds,) * 4),
        pace=state.pace if players else 0,
    )
    state.put(play.new_game(table) if played < len(deals) else table)
    return table.id


def _seat_round(state: State, event: Tournament, teams: dict[int, Team]) -> None:
    presets = state.presets[len(event.deals) : len(event.deals) + event.deals_a_round]
    deals = (*presets, *(shuffled() for _ in range(event.deals_a_round - len(presets))))
    state.step.writes += [tournaments.save_deal(event.id, deal) for deal in deals]
    event = event.with_deals(deals)
    tables = tuple(_open_match(state, event, number, teams) for number in range(len(event.teams) // 2))
    state.put_tournament(replace(event, tables=tables))
    state.step.afterwards.append(partial(log.info, "tournament: round %d begins", event.round + 1))


def replace_lost_tables(state: State) -> None:
    """For each table that could not be restored, open another at the deal that it had reached."""
    event = state.unfinished_tournament
    if event is None or state.tables.keys() >= {*event.tables}:
        return

    def waiting(seat: Seat) -> Seat:
        return Seat(seat.name, bot=event.level) if seat.player in state.places else seat

    teams = {number: (waiting(one), waiting(other)) for number, (one, other) in enumerate(event.teams)}
    tables, this_round = list(event.tables), event.outcomes[event.round * event.deals_a_round :]
    for number, pair in enumerate(duplicate.pairings(len(event.teams), event.round)):
        if tables[number] not in state.tables:
            played = sum(each.teams == pair for outcomes in this_round for each in outcomes)
            tables[number] = _open_match(state, event, number, teams, played)
            state.put(replace(state.table(tables[number]), waiting="restart"))
    state.put_tournament(replace(event, tables=tuple(tables)))
    _end_round(state)


def pause(state: State, paused: bool) -> None:
    event = at_stage(state, "playing")
    for table in map(state.table, event.tables):
        assert table.match
        state.put(replace(table, match=replace(table.match, paused=paused)))
    state.put_tournament(replace(event, paused=paused))


def end(state: State) -> None:
    """The deals that every table has finished stand."""
    event = at_stage(state, "sign_up", "playing")
    for table in map(state.table, event.tables):
        state.show_out(table, "tournament")
    state.put_tournament(replace(event, stage="finished", paused=False, tables=()))
    state.step.afterwards.append(partial(log.info, "tournament: over"))


def _unseal(state: State, event: Tournament, deal: int, preset: bool) -> None:
    """Until now no row of the history held this deal, so no request could read it."""
    for each in event.outcomes[deal]:
        scores, hands = (each.score.change, 1) if each.score else ((0, 0), 0)
        name = f"Tournament deal {deal + 1}"
        summary = Summary(
            each.game,
            time.time(),
            name,
            event.options,
            each.names,
            scores,
            hands,
            each.result,
            tournament=True,
        )
        if each.score:
            state.step.writes += history.save_hand(
                each.game, event.hand_of(each), event.options.rules, not preset
            )
        state.step.writes.append(history.save_summary(summary))


def _record(state: State, table: Table) -> None:
    event, game = at_stage(state, "playing"), table.game
    assert table.match and table.game_id and game and game.result
    deal, score = table.match.first_deal + table.earlier_hands, game.sheet[0] if game.sheet else None
    outcome = Outcome(
        deal, table.match.teams, table.game_id, table.names, " ".join(game.hand.moves), game.result, score
    )
    event = event.with_outcome(outcome)
    state.step.writes.append(tournaments.save_outcome(event.id, outcome))
    state.put_tournament(event)
    if event.is_finished(deal):
        _unseal(state, event, deal, table.earlier_hands < table.match.preset)


def _end_round(state: State) -> None:
    event, teams = at_stage(state, "playing"), dict[int, Team]()
    tables = [state.tables[table_id] for table_id in event.tables]
    if not all(table.match and table.match.done for table in tables):
        return
    if event.round + 1 == event.rounds:
        end(state)
        return
    for table in tables:
        assert table.match
        teams |= {
            number: (table.occupant(side), table.occupant(side + 2))
            for side, number in enumerate(table.match.teams)
        }
        state.close(table.id)
    _seat_round(state, replace(event, round=event.round + 1), teams)


def follow(state: State) -> None:
    """Act on whatever the job just run did to the tournament's tables."""
    for table_id, before in list(state.step.before.items()):
        if before and before.match and (after := state.tables.get(table_id)) and after.match:
            if before.live and not after.live:
                _record(state, after)
            elif after.match.done and not before.match.done:
                _end_round(state)
