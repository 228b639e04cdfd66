"""A mixer: a tournament whose teams last for one round, and in which each person has a score."""

from collections.abc import Sequence

from msgspec.structs import replace

from pinochle_protocol.standings import PlayerStanding
from pinochle_protocol.text import name_key
from pinochle_server.rules import mixer_seating
from pinochle_server.storage.players import Person
from pinochle_server.table.table import Seat
from pinochle_server.tournament.tournament import Earned, Tournament, bot_names

FEWEST_PEOPLE = 2
MOST_PEOPLE = 128


def with_seating(tournament: Tournament, present: Sequence[Person]) -> Tournament:
    """The next round's teams. Sitting out is for one round, so everyone is then back in."""
    members = tuple({each.id: each for each in (*tournament.members, *present)}.values())
    numbers = {each.id: number for number, each in enumerate(members)}
    seating = mixer_seating.next_seating([numbers[each.id] for each in present], tournament.seatings)
    names = bot_names({name_key(each.name) for each in members})
    seats = [
        Seat(next(names), bot=tournament.level)
        if number is None
        else Seat(members[number].name, members[number].id)
        for number in seating
    ]
    if len(seats) == mixer_seating.SEATS:  # to compare with
        seats += [Seat(next(names), bot="expert") for _seat in seating]
    teams = tuple(
        (seats[first + side], seats[first + side + 2])
        for first in range(0, len(seats), mixer_seating.SEATS)
        for side in (0, 1)
    )
    seatings = (*tournament.seatings, seating)
    return replace(tournament, members=members, seatings=seatings, teams=teams, sitting_out=())


def missed_their_last_deal(tournament: Tournament) -> set[str]:
    """Those for whom a bot played the whole of the newest deal at which they had a seat."""
    took_part = dict[str, bool]()
    for outcomes in tournament.outcomes:
        for outcome in outcomes:
            for player in filter(None, outcome.players):
                took_part[player] = player in outcome.credited
    return {player for player, did in took_part.items() if not did}


def ranking(tournament: Tournament) -> dict[str, PlayerStanding]:
    """By player, best first. Those who played under half the deals come after the rest."""

    def merit(earned: Earned) -> tuple[bool, float]:
        return 2 * earned.deals >= tournament.deals_finished, float(earned.total / earned.deals)

    merits = {player: merit(earned) for player, earned in tournament.earned_alone.items()}
    names = {each.id: each.name for each in tournament.members}
    rows = {
        player: PlayerStanding(
            1 + sum(other > own for other in merits.values()),
            names[player],
            own[1],
            tournament.earned_alone[player].deals,
        )
        for player, own in merits.items()
    }
    return dict(sorted(rows.items(), key=lambda row: (row[1].place, row[1].name)))
