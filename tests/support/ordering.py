"""The order in which the tests are handed to pytest's workers, so that the cores stay busy to the end."""

import itertools
import random

_WAITING_FIXTURES = {"start_server", "pinochle", "command", "browser"}
_WAITING_DONE_BY = 0.9  # as a share of the run, so that none is left waiting alone


def _spread(items, over):
    return [(over * place / len(items), item) for place, item in enumerate(items)]


def ordered(items):
    """Tests of real programs wait much of the time, so they are scattered among those that only work.

    Long tests start first. A worker takes two tests at a time, so each is paired with another.
    """
    long = [item for item in items if item.get_closest_marker("long")]
    rest = [item for item in items if not item.get_closest_marker("long")]
    waiting = [item for item in rest if _WAITING_FIXTURES.intersection(item.fixturenames)]
    working = [item for item in rest if _WAITING_FIXTURES.isdisjoint(item.fixturenames)]
    for group in (waiting, working):
        random.Random(0).shuffle(group)  # since tests of one file tend to wait, or to work, alike
    placed = sorted(_spread(waiting, _WAITING_DONE_BY) + _spread(working, 1), key=lambda pair: pair[0])
    pairs = itertools.zip_longest(long, [item for _share, item in placed])
    return [item for pair in pairs for item in pair if item]
