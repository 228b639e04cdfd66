"""Who ended a tournament in which place."""

from pinochle_server.rules import duplicate
from pinochle_server.tournament import mixer
from pinochle_server.tournament.tournament import Tournament


def by_player(tournament: Tournament) -> dict[str, int]:
    """Places count from 1, and may be shared. There are none until every table has finished a deal."""
    if not tournament.deals_finished:
        return {}
    if tournament.mixer:
        return {player: row.place for player, row in mixer.ranking(tournament).items()}
    places = duplicate.ranks([float(each) for each in tournament.earned])
    placed = zip(tournament.teams, places, strict=True)
    return {seat.player: place for team, place in placed for seat in team if seat.player}
