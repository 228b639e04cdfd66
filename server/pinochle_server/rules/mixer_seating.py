"""Who sits with whom in each round of a mixer. People are numbers from 0, and a bot is None."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import combinations

from pinochle_server.rules import duplicate

Seating = tuple[int | None, ...]  # table by table, in the order of the seats
Pair = tuple[int, int]  # here a bot is a number below 0, so that each is distinct
SEATS = 4
SMALL_GROUP = 12
SEARCH_STEPS = 400  # after so many, a search settles for one more repeated pair


class History:
    def __init__(self, rounds: Iterable[Seating]) -> None:
        self.rounds = 0
        self.partners = defaultdict[int, Counter[int]](Counter)
        self.opponents = defaultdict[int, Counter[int]](Counter)
        self._bot_turns = dict[int, int]()
        self._fewest_bot_turns = 0
        for seating in rounds:
            self._add(seating)

    def bot_turns(self, person: int) -> int:
        """Rounds with a bot for partner. Nobody owes any for the rounds that they missed."""
        return max(self._bot_turns.get(person, 0), self._fewest_bot_turns)

    def _add(self, seating: Seating) -> None:
        self.rounds += 1
        for at, person in enumerate(seating):
            if person is None:
                continue
            first = at - at % SEATS
            left, partner, right = (seating[first + (at + step) % SEATS] for step in (1, 2, 3))
            if partner is None:
                self._bot_turns[person] = self.bot_turns(person) + 1
            else:
                self.partners[person][partner] += 1
            for opponent in (left, right):
                if opponent is not None:
                    self.opponents[person][opponent] += 1
        self._fewest_bot_turns = min(self.bot_turns(each) for each in seating if each is not None)


class _PartnerSearch:
    """Depth first, beginning with whoever has the fewest partners to choose from."""

    def __init__(self, welcome: dict[int, set[int]], usual: dict[int, int], history: History) -> None:
        self._welcome = welcome
        self._usual = usual
        self._history = history
        self._steps_left = 0.0

    def run(self, repeats: int, steps: float) -> list[Pair] | None:
        self._steps_left = steps
        return self._pair_off(frozenset(self._welcome), repeats)

    def _choices(self, one: int, rest: frozenset[int], repeats: int) -> Iterator[tuple[int, int]]:
        """Each possible partner, and the repeats that would then be left."""
        welcome = self._welcome[one] & rest
        for other in sorted(welcome, key=lambda other: (other != self._usual.get(one), other)):
            yield other, repeats
        if repeats and one >= 0:
            people = sorted(other for other in rest - welcome if other >= 0)
            for other in sorted(people, key=self._history.partners[one].__getitem__):
                yield other, repeats - 1

    def _pair_off(self, left: frozenset[int], repeats: int) -> list[Pair] | None:
        if not left:
            return []
        self._steps_left -= 1
        if self._steps_left < 0:
            return None
        # A bot cannot fall back on a repeat, so it goes first once there are any to be had.
        one = min(left, key=lambda each: (bool(repeats) and each >= 0, len(self._welcome[each] & left), each))
        rest = left - {one}
        for other, repeats_left in self._choices(one, rest, repeats):
            if (pairs := self._pair_off(rest - {other}, repeats_left)) is not None:
                return [(one, other), *pairs]
        return None


def _round_robin(people: Sequence[int], round_index: int) -> dict[int, int]:
    """Following it, a group that does not change never runs out of new partners early."""
    circle = [*people, -1] if len(people) % 2 else people
    pairs = [(circle[a], circle[b]) for a, b in duplicate.pairings(len(circle), round_index)]
    return {one: other for pair in pairs for one, other in (pair, pair[::-1])}


def _rounds_to_try(people: Sequence[int], history: History) -> list[dict[int, int]]:
    """Of the round robin. A small group has few ways to vary opponents, so it weighs each unused round."""
    if len(people) > SMALL_GROUP:
        return [_round_robin(people, history.rounds)]
    rounds = [_round_robin(people, history.rounds + ahead) for ahead in range(len(people))]
    repeats = [sum(history.partners[one][other] for one, other in usual.items()) for usual in rounds]
    return [usual for usual, count in zip(rounds, repeats, strict=True) if count == min(repeats)]


def _search(
    people: Sequence[int], bots: int, usual: dict[int, int], history: History
) -> tuple[list[Pair], _PartnerSearch]:
    """That many bots get a person each. Gives those whose turn it must be, and a search for the rest."""
    turns = sorted(map(history.bot_turns, people))[bots - 1] if bots else -1
    overdue = [each for each in people if history.bot_turns(each) < turns]
    due = {each for each in people if history.bot_turns(each) == turns}
    others = {*people} - {*overdue}
    free_bots = {-1 - number for number in range(bots - len(overdue))}
    fewest = min(history.partners[one][other] for one, other in combinations(people, 2))
    welcome = dict.fromkeys(free_bots, due)
    for one in others:
        too_often = {other for other, times in history.partners[one].items() if times > fewest}
        welcome[one] = (others - too_often - {one}) | (free_bots if one in due else set())
    settled = [(each, -1) for each in overdue]
    return settled, _PartnerSearch(welcome, usual, history)


def _partners(people: Sequence[int], usual: dict[int, int], history: History) -> list[Pair]:
    tables = math.ceil(len(people) / SEATS)
    bots = SEATS * tables - len(people)
    if bots > tables:  # two bots share a table, and if they are partners two more people can be
        settled, search = _search(people, bots - 2, usual, history)
        if (pairs := search.run(0, SEARCH_STEPS)) is not None and not any(
            history.partners[one][other] for one, other in pairs
        ):
            return [*settled, *pairs, (-1, -1)]
    settled, search = _search(people, bots, usual, history)
    repeats = 0
    while (pairs := search.run(repeats, SEARCH_STEPS if repeats < 2 * tables else math.inf)) is None:
        repeats += 1
    return [*settled, *pairs]


def _meeting_cost(ours: Pair, theirs: Pair, history: History) -> float:
    """Bots are spread over the tables before anything else is weighed."""
    bots = sum(each < 0 for each in (*ours, *theirs))
    met = sum(history.opponents[one].get(other, 0) ** 2 for one in ours for other in theirs)
    return bots**2 * 1e9 + met


def _tables(pairs: list[Pair], history: History) -> list[tuple[Pair, Pair]]:
    """Two tables exchange a pair for as long as that makes old opponents meet less."""
    cost = {}
    for a, b in combinations(range(len(pairs)), 2):
        cost[a, b] = cost[b, a] = _meeting_cost(pairs[a], pairs[b], history)
    tables = [(number, number + 1) for number in range(0, len(pairs), 2)]
    improved = True
    while improved:
        improved = False
        for one, other in combinations(range(len(tables)), 2):
            a, b = tables[one]
            c, d = tables[other]
            for first, second in (((a, c), (b, d)), ((a, d), (b, c))):
                if cost[first] + cost[second] < cost[tables[one]] + cost[tables[other]]:
                    tables[one] = first
                    tables[other] = second
                    improved = True
    return [(pairs[a], pairs[b]) for a, b in tables]


def _familiarity(tables: list[tuple[Pair, Pair]], history: History) -> tuple[int, float]:
    repeats = sum(history.partners[one][other] for table in tables for one, other in table)
    return repeats, sum(_meeting_cost(*table, history) for table in tables)


def next_seating(people: Collection[int], earlier: Iterable[Seating]) -> Seating:
    """For two people or more."""
    history = History(earlier)
    people = sorted(people)
    choices = (
        _tables(_partners(people, usual, history), history) for usual in _rounds_to_try(people, history)
    )
    tables = min(choices, key=lambda tables: _familiarity(tables, history))
    seats = (each for ours, theirs in tables for each in (ours[0], theirs[0], ours[1], theirs[1]))
    return tuple(each if each >= 0 else None for each in seats)
