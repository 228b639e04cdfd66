"""A mixer's seating, for every number of people, whether or not they come and go."""

import math
import random
from collections import Counter
from itertools import combinations

import pytest

from pinochle_server.rules.mixer_seating import next_seating


def tables(seating):
    return [seating[first : first + 4] for first in range(0, len(seating), 4)]


def pairs(seating):
    return [(table[side], table[side + 2]) for table in tables(seating) for side in (0, 1)]


def partners(rounds):
    return Counter(frozenset(pair) for seating in rounds for pair in pairs(seating) if None not in pair)


def bot_turns(rounds):
    return Counter(each for seating in rounds for pair in pairs(seating) if None in pair for each in pair)


def play(attendance):
    rounds = []
    for people in attendance:
        rounds.append(next_seating(people, rounds))
        sizes = [4 - table.count(None) for table in tables(rounds[-1])]
        assert sorted(each for each in rounds[-1] if each is not None) == sorted(people)
        assert len(sizes) == math.ceil(len(people) / 4)
        assert max(sizes) - min(sizes) <= 1 and min(sizes) >= 2
        throughout = set.intersection(*map(set, attendance[: len(rounds)]))
        turns = bot_turns(rounds)
        assert all(abs(turns[one] - turns[other]) <= 1 for one, other in combinations(throughout, 2))
    return rounds


@pytest.mark.parametrize("count", range(2, 41))
def test_a_steady_group_repeats_no_partner(count):
    """With no bot or one, everyone can partner everyone. With more, nearly."""
    length = {0: count - 1, 3: count}.get(count % 4, max(1, count - 3))
    rounds = play([range(count)] * (length + 3))
    assert max(partners(rounds[:length]).values()) == 1


def coming_and_going(count, length):
    rng = random.Random(count)
    regulars = range(max(2, count - 4))
    return [
        [*regulars, *rng.sample(range(len(regulars), count + 2), rng.randrange(3))] for _ in range(length)
    ]


@pytest.mark.parametrize("count", range(2, 41))
def test_people_who_come_and_go_are_seated_as_fairly(count):
    rounds = play(coming_and_going(count, 12))
    assert max(partners(rounds[: max(1, (count - 4) // 2)]).values(), default=1) == 1


def can_pair_afresh(people, used):
    if not people:
        return True
    one, *rest = people
    fresh = (other for other in rest if frozenset((one, other)) not in used)
    return any(can_pair_afresh([each for each in rest if each != other], used) for other in fresh)


@pytest.mark.parametrize("count", range(4, 15))
def test_a_partner_is_repeated_only_when_no_pairing_of_those_people_avoids_it(count):
    rounds = play(coming_and_going(count, 14))
    for number, seating in enumerate(rounds):
        used = partners(rounds[:number])
        paired = [each for pair in partners([seating]) for each in pair]
        if len(used) < math.comb(len(paired), 2) and partners([seating]).keys() & used:
            assert not can_pair_afresh(paired, used)


@pytest.mark.parametrize(("count", "most"), [(8, 2), (11, 2), (16, 2), (40, 1), (128, 1)])
def test_opponents_vary_over_four_rounds(count, most):
    met = Counter(
        frozenset((table[seat], table[seat - 1]))
        for seating in play([range(count)] * 4)
        for table in tables(seating)
        for seat in range(4)
    )
    assert max(times for both, times in met.items() if None not in both) <= most


def test_a_latecomer_owes_no_rounds_with_a_bot():
    rounds = play([range(7)] * 14 + [[*range(6), 7]] * 6)
    assert bot_turns(rounds)[7] <= 1
