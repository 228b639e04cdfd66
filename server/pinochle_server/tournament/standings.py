"""A tournament's standings, and the results of one deal, as everyone may see them."""

from collections import Counter

from msgspec.structs import replace

from pinochle_protocol.errors import Refusal
from pinochle_protocol.standings import (
    DealResult,
    Entrant,
    OwnEntry,
    Pair,
    Predictor,
    RoundTable,
    Standing,
    Standings,
)
from pinochle_protocol.text import name_key
from pinochle_server.rules import duplicate
from pinochle_server.storage.players import Person
from pinochle_server.tournament import entries, mixer, substitutions
from pinochle_server.tournament.tournament import SIDES, Outcome, Tournament

PREDICTORS = 3


def _names(tournament: Tournament, number: int) -> Pair:
    return tournament.teams[number][0].name, tournament.teams[number][1].name


def _players(outcome: Outcome, side: int) -> Pair:
    """Who played it, even if the place has passed to someone else since."""
    return outcome.names[side].name, outcome.names[side + 2].name


def deal_results(tournament: Tournament, deal: int) -> tuple[DealResult, ...]:
    if deal >= tournament.deals_finished:
        raise Refusal("not_allowed", "Not every table has finished that deal.")
    return tuple(
        DealResult(
            (_players(each, 0), _players(each, 1)),
            (float(percents[0]), float(percents[1])),
            each.score,
            None if each.result.seat is None else SIDES[each.result.seat],
            each.game,
        )
        for each, percents in sorted(tournament.percents(deal), key=lambda row: -row[1][0])
    )


def _tables(tournament: Tournament) -> tuple[RoundTable, ...]:
    seats = substitutions.all_of(tournament)
    this_round = tournament.outcomes[tournament.round * tournament.deals_a_round :]
    played = Counter(each.teams[0] for outcomes in this_round for each in outcomes)
    tables = [seats[at : at + len(SIDES)] for at in range(0, len(seats), len(SIDES))]
    return tuple(
        RoundTable(number, tuple(each.holder.name for each in table), played[table[0].team])
        for number, table in enumerate(tables, 1)
        if not tournament.is_unseen(number - 1)
    )


def _predictors(tournament: Tournament) -> tuple[Predictor, ...]:
    names = {person.id: person.name for person in (*tournament.members, *tournament.holders)}
    everyone = (
        Predictor(names.get(player, each.name), each.contracts, each.total / each.contracts)
        for player, each in tournament.misses.items()
    )
    return tuple(sorted(everyone, key=lambda each: (each.miss, -each.contracts, each.name))[:PREDICTORS])


def _teams(tournament: Tournament) -> tuple[Standing, ...]:
    means = [float(each / tournament.deals_finished) for each in tournament.earned]
    means = means or [0.0] * len(tournament.teams)
    rows = [Standing(rank, _names(tournament, n), means[n]) for n, rank in enumerate(duplicate.ranks(means))]
    return tuple(sorted(rows, key=lambda row: (row.place, row.team)))


def standings(tournament: Tournament) -> Standings:
    found = Standings(
        stage=tournament.stage,
        paused=tournament.paused,
        round=tournament.round + 1,
        rounds=tournament.rounds,
        deals=tournament.deals_a_round,
        deals_finished=tournament.deals_finished,
        options=tournament.options,
        entrants=tuple(Entrant(each.person.name, each.partner) for each in tournament.entries),
        teams=(),
        id=tournament.id,
        opened=tournament.opened,
        tables=_tables(tournament),
        predictors=_predictors(tournament),
        minutes=tournament.minutes,
    )
    if tournament.mixer:
        resting = tuple(each.name for each in tournament.holders if each.id in tournament.sitting_out)
        return replace(
            found, mixer=True, players=tuple(mixer.ranking(tournament).values()), sitting_out=resting
        )
    return replace(
        found,
        teams=_teams(tournament),
        bots=tuple(seat.name for team in tournament.teams for seat in team if not seat.player),
        latecomers=tuple(person.name for person in tournament.latecomers),
    )


def _own_in_mixer(tournament: Tournament, person: Person) -> OwnEntry:
    place = substitutions.held_by(tournament, person.id)
    is_entered = tournament.stage != "finished" and any(each.id == person.id for each in tournament.holders)
    return OwnEntry(
        Entrant(person.name, None) if is_entered else None,
        team=_names(tournament, place.team) if place else None,
        sitting_out=person.id in tournament.sitting_out,
    )


def own_entry(tournament: Tournament, person: Person) -> OwnEntry:
    if tournament.mixer:
        return _own_in_mixer(tournament, person)
    if tournament.teams:
        own = (
            number
            for number, team in enumerate(tournament.teams)
            for seat in team
            if seat.player == person.id
        )
        team = next((_names(tournament, number) for number in own), None)
        return OwnEntry(team=team, latecomer=any(each.id == person.id for each in tournament.latecomers))
    entry = next((each for each in tournament.entries if each.person.id == person.id), None)
    asked = entries.wishes(tournament)
    key = name_key(person.name)
    others = (each.person for each in tournament.entries if each.person.id != person.id)
    asking = [other.name for other in others if asked[name_key(other.name)] == key]
    wanted = name_key(entry.partner or "") if entry else ""
    partner = next((name for name in asking if name_key(name) == wanted), None)
    entrant = Entrant(entry.person.name, entry.partner) if entry else None
    return OwnEntry(entrant, partner, tuple(name for name in asking if name != partner))
