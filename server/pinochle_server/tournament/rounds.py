"""A round on ordinary tables: who sits where, and what a table's deal comes to."""

from collections.abc import Mapping

from msgspec.structs import replace

from pinochle_server.table import play
from pinochle_server.table.clock import Clock
from pinochle_server.table.table import EarlierGames, Table, TournamentRound
from pinochle_server.tournament.tournament import SEATING, Outcome, Team, Tournament


def seated(
    table: Table, tournament: Tournament, number: int, teams: Mapping[int, Team], presets: int, played: int
) -> Table:
    """An empty table made one of this round's. The tournament's first `presets` deals are from a file."""
    pair = tournament.pairings[number]
    first = tournament.round * tournament.deals_a_round
    seats = tuple(teams[pair[side]][member] for side, member in SEATING)
    deals = tournament.deals[first:]
    preset = max(0, min(len(deals), presets - first))
    this_round = TournamentRound(
        tournament.round,
        first,
        deals,
        pair,
        tournament.level,
        preset,
        tournament.paused,
        played == len(deals),
        mixer=tournament.mixer,
        unseen=tournament.is_unseen(number),
        last=tournament.round + 1 == tournament.rounds,
    )
    clock = Clock(0, (tournament.options.grace_seconds,) * len(seats))
    pace = table.pace if any(seat.player for seat in seats) else 0
    table = replace(
        table, seats=seats, round=this_round, earlier=EarlierGames(played), clock=clock, pace=pace
    )
    table = replace(table, number=0) if this_round.unseen else table
    return play.new_game(table) if played < len(deals) else table


def teams_at(table: Table) -> dict[int, Team]:
    """By their numbers, with any bot that now holds a seat."""
    assert table.round
    sides = enumerate(table.round.teams)
    return {number: (table.occupant(side), table.occupant(side + 2)) for side, number in sides}


def deal_at(table: Table) -> int:
    assert table.round
    return table.round.first_deal + table.earlier.hands


def outcome_at(table: Table) -> Outcome:
    game = table.game
    assert table.round and table.game_id and game and game.result
    deal = deal_at(table)
    score = game.sheet[0] if game.sheet else None
    moves = " ".join(game.hand.moves)
    stand_ins = tuple(seat for seat in table.form.seats if table.occupant(seat).stand_in)
    players = tuple(table.occupant(seat).player for seat in table.form.seats)
    result = game.result
    outcome = Outcome(
        deal, table.round.teams, table.game_id, table.names, moves, result, score, stand_ins, players
    )
    if not table.round.mixer:
        return outcome
    # A deal that someone has begun counts for them, or they could walk away from a bad one.
    there_at_the_end = {seat: player for seat, player in enumerate(players) if seat not in stand_ins}
    credited = there_at_the_end | dict(table.round.took_part)
    return replace(outcome, credited=tuple(map(credited.get, table.form.seats)))
