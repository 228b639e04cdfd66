"""A tournament that plays as many rounds as fit in its minutes. They pass in a pause or a restart too."""

from statistics import median_low

from msgspec.structs import replace

from pinochle_server.tournament.tournament import Tournament

MOST_ROUNDS = 200


def seconds_left(tournament: Tournament, now: float) -> float | None:
    if not tournament.minutes or tournament.stage == "finished":
        return None
    return max(0, 60 * tournament.minutes - (now - tournament.began if tournament.began else 0))


def with_round_over(tournament: Tournament, now: float) -> Tournament:
    if not tournament.minutes:
        return tournament
    return replace(tournament, round_seconds=(*tournament.round_seconds, now - tournament.round_began))


def rounds_in_all(tournament: Tournament, now: float) -> int:
    """Between two rounds. With room for over half a round, one more is played, so that it is announced."""
    left = seconds_left(tournament, now)
    if left is None:
        return tournament.rounds
    usual = median_low(tournament.round_seconds)
    to_come = MOST_ROUNDS if left >= 2 * usual else 1 if left > usual / 2 else 0
    return min(tournament.rounds, tournament.round + 1 + to_come)
