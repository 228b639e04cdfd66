"""Finding the best of many moves with few trials: those that clearly trail are dropped along the way."""

from collections.abc import Callable, Sequence

import numpy as np

from pinochle_server.bots.expert.playouts import Array

DOUBT = 1.5  # standard errors by which a move must trail to be dropped
LEAST_DEALS = 12


def scaled(rounds: Sequence[int], effort: float) -> list[int]:
    return sorted({max(LEAST_DEALS, round(deals * effort)) for deals in rounds})


def best_of(
    liking: Array, trial: Callable[[Array, Array], Array], rounds: Sequence[int]
) -> tuple[int, float]:
    """The best move's number, and its mean worth. Each move's `liking` is added to what it earns.

    `trial` takes a move's and a deal's number for each row, and gives each row's worth. `rounds` has the
    deals tried by the end of each.
    """
    moves = np.arange(len(liking))
    worths = np.empty((len(liking), 0))
    for tried in rounds:
        deals = np.arange(worths.shape[1], tried)
        more = trial(np.repeat(moves, len(deals)), np.tile(deals, len(moves))).reshape(len(moves), -1)
        worths = np.hstack([worths, more + liking[moves, None]])
        behind = worths[worths.mean(axis=1).argmax()] - worths
        margins = behind.mean(axis=1) - DOUBT * behind.std(axis=1) / np.sqrt(tried)
        close = np.argsort(margins)[: max(4, len(moves) // 4)]
        close = close[margins[close] <= 0]
        moves = moves[close]
        worths = worths[close]
        if len(moves) == 1:
            break
    best = worths.mean(axis=1).argmax()
    return int(moves[best]), float(worths[best].mean() - liking[moves[best]])
