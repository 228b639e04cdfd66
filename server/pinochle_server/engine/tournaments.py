"""Moving a tournament on as its tables play: recording each deal, and opening each round."""

import time

from msgspec.structs import replace

from pinochle_protocol import pushes
from pinochle_server.engine import saving
from pinochle_server.engine.state import State
from pinochle_server.engine.tournament_places import present_for_mixer, seat_arrivals
from pinochle_server.rules.deal import shuffled
from pinochle_server.storage.players import Person
from pinochle_server.storage.tournaments import save_deal, save_outcome
from pinochle_server.table import presence
from pinochle_server.table.table import Seat, Table
from pinochle_server.tournament import mixer, rounds, timing
from pinochle_server.tournament.tournament import Team, Tournament


def _open_table(
    state: State, tournament: Tournament, number: int, teams: dict[int, Team], played: int = 0
) -> str:
    table = state.new_table(f"Round {tournament.round + 1}", "", tournament.options)
    table = rounds.seated(table, tournament, number, teams, len(state.presets[tournament.form]), played)
    for player, seat in table.seated.items():
        guest = state.people.guests[player]
        if player not in state.people.links:  # whoever has quit on purpose is not waited for
            table = table.with_seat(seat, replace(table.occupant(seat), stand_in=guest.visit.has_quit))
    names = {each.person.name for each in tournament.arrivals if each.from_deal <= rounds.deal_at(table)}
    if called := tuple(seat for seat in table.form.seats if table.occupant(seat).name in names):
        table = replace(table.with_hold(called=called), pace=state.pace)
    table = presence.with_break(table) if tournament.mixer else table
    state.put(presence.call_people(state.with_absences(table)))
    return table.id


def begin_round(state: State, tournament: Tournament, teams: dict[int, Team]) -> None:
    presets = state.presets[tournament.form][
        len(tournament.deals) : len(tournament.deals) + tournament.deals_a_round
    ]
    deals = (*presets, *(shuffled(tournament.form) for _ in range(tournament.deals_a_round - len(presets))))
    state.step.writes += [save_deal(tournament.id, deal) for deal in deals]
    tournament = replace(tournament.with_deals(deals), round_began=time.time())
    tables = tuple(
        _open_table(state, tournament, number, teams) for number in range(len(tournament.teams) // 2)
    )
    state.put_tournament(replace(tournament, tables=tables))
    state.log("tournament: round %d begins", tournament.round + 1)


def begin_mixed_round(state: State, tournament: Tournament, present: list[Person]) -> None:
    for person in present:
        if person.id in state.table_ids:
            state.take_from_table(person)
    tournament = mixer.with_seating(tournament, present)
    begin_round(state, tournament, dict(enumerate(tournament.teams)))


def replace_lost_tables(state: State) -> None:
    """For each table that could not be restored, open another at the deal that it had reached."""
    tournament = state.unfinished_tournament
    if tournament is None or state.tables.keys() >= {*tournament.tables}:
        return

    to_come = {arrival.person.id for arrival in tournament.arrivals}

    def holder(seat: Seat) -> Seat:
        elsewhere = (
            seat.player in state.table_ids or seat.player in to_come or seat.player not in state.people.guests
        )
        return Seat(seat.name, bot=tournament.level) if elsewhere else seat

    teams = {number: (holder(one), holder(other)) for number, (one, other) in enumerate(tournament.teams)}
    tables = list(tournament.tables)
    this_round = tournament.outcomes[tournament.round * tournament.deals_a_round :]
    for number, pair in enumerate(tournament.pairings):
        if tables[number] not in state.tables:
            played = sum(each.teams == pair for outcomes in this_round for each in outcomes)
            tables[number] = _open_table(state, tournament, number, teams, played)
    state.put_tournament(replace(tournament, tables=tuple(tables)))
    _end_round_if_done(state)


def end(state: State, tournament: Tournament) -> None:
    """The deals that every table has finished stand."""
    for table in map(state.table, tournament.tables):
        state.close_and_tell(table, "tournament")
    over = replace(tournament, stage="finished", paused=False, tables=(), arrivals=(), latecomers=())
    state.put_tournament(over)
    state.log("tournament: over")


def _record(state: State, table: Table) -> None:
    assert table.round
    outcome = rounds.outcome_at(table)
    tournament = state.tournament_at("playing").with_outcome(outcome)
    state.step.writes.append(save_outcome(tournament.id, outcome))
    state.put_tournament(tournament)
    if outcome.deal < tournament.deals_finished:
        preset = table.earlier.hands < table.round.preset
        state.step.writes += saving.tournament_deal(tournament, outcome.deal, preset)


def _go_on_mixing(state: State, tournament: Tournament) -> None:
    """With too few people it waits between rounds, with no tables, for more."""
    present = present_for_mixer(state, tournament)
    if len(present) < mixer.FEWEST_PEOPLE or tournament.paused:
        present = []
    staying = {person.id for person in present}
    for table in map(state.table, tournament.tables):
        for player in table.seated.keys() - staying:
            state.people.tell(player, pushes.Closed(table.id, "round"))
        state.close(table.id)
    if present:
        begin_mixed_round(state, replace(tournament, round=tournament.round + 1), present)
    elif tournament.tables:
        state.put_tournament(replace(tournament, tables=()))


def _next_round(state: State, tournament: Tournament) -> None:
    tournament = replace(tournament, rounds=timing.rounds_in_all(tournament, time.time()))
    if tournament.round + 1 == tournament.rounds:
        end(state, tournament)
    elif tournament.mixer:
        _go_on_mixing(state, tournament)
    else:
        teams = dict[int, Team]()
        for table in map(state.table, tournament.tables):
            teams |= rounds.teams_at(table)
            state.close(table.id)
        begin_round(state, replace(tournament, round=tournament.round + 1), teams)


def _end_round_if_done(state: State) -> None:
    tournament = state.tournament_at("playing")
    if all(table.round and table.round.done for table in map(state.table, tournament.tables)):
        _next_round(state, timing.with_round_over(tournament, time.time()))


def _hold_while_nobody_is_here(state: State, tournament: Tournament) -> None:
    """Or bots would play it all. When the first comes back, the others are called."""
    holders = [seat.player for team in tournament.teams for seat in team if seat.player]
    unattended = bool(holders) and not any(player in state.people.links for player in holders)
    for table_id in tournament.tables:
        if state.tables[table_id].hold.unattended != unattended:
            state.put(presence.call_people(state.table(table_id).with_hold(unattended=unattended)))


def _call_has_changed(before: Table | None, after: Table | None) -> bool:
    return bool(before and after and after.round and presence.awaited(before) != presence.awaited(after))


def follow(state: State) -> None:
    """Act on whatever the job just run did to the tournament's tables and its people."""
    for table_id, before in list(state.step.before.items()):
        if before and before.round and (after := state.tables.get(table_id)) and after.round:
            if before.live and not after.live:
                _record(state, after)
            elif after.round.done and not before.round.done:
                _end_round_if_done(state)
    tournament = state.tournament
    if tournament and tournament.stage == "playing" and not tournament.tables:
        _next_round(state, tournament)
        tournament = state.tournament
    if tournament is None or not tournament.tables or not state.tables.keys() >= {*tournament.tables}:
        return
    if tournament.arrivals:
        seat_arrivals(state, tournament)
    _hold_while_nobody_is_here(state, tournament)
    if any(_call_has_changed(before, state.tables.get(each)) for each, before in state.step.before.items()):
        state.announce_standings(tournament)
