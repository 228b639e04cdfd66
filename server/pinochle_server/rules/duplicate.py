"""Duplicate play: who meets whom, and what a result is worth beside others with the same cards."""

from collections.abc import Sequence
from fractions import Fraction

FORFEIT = Fraction(0)
AGAINST_FORFEIT = Fraction(60)
UNCOMPARED = Fraction(50)

Percents = tuple[Fraction, Fraction]


def pairings(teams: int, round_index: int) -> list[tuple[int, int]]:
    """The last team stays put while the others circle, so none meet twice until all have met."""
    last = teams - 1
    pairs = [((round_index + n) % last, (round_index - n) % last if n else last) for n in range(teams // 2)]
    return [(b, a) if (round_index if n == 0 else n) % 2 else (a, b) for n, (a, b) in enumerate(pairs)]


def matchpoints(leads: Sequence[int]) -> list[Percents]:
    """For each table, from team 0's change less team 1's: each team's percentage of the most possible."""
    if len(leads) == 1:
        return [(UNCOMPARED, UNCOMPARED)]
    # Two points for each other table that did worse, and one for each that did the same.
    points = [2 * sum(other < lead for other in leads) + leads.count(lead) - 1 for lead in leads]
    shares = [Fraction(100 * each, 2 * (len(leads) - 1)) for each in points]
    return [(share, 100 - share) for share in shares]


def forfeit_percents(by_team: int) -> Percents:
    return (AGAINST_FORFEIT, FORFEIT) if by_team else (FORFEIT, AGAINST_FORFEIT)


def ranks(means: Sequence[float]) -> list[int]:
    return [1 + sum(other > mean for other in means) for mean in means]
