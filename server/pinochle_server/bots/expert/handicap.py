"""How many fewer trick points a `normal` declarer takes at a real table than the network does in samples."""

from collections.abc import Sequence

from pinochle_protocol.fields import Level
from pinochle_server.rules.game import Sight
from pinochle_server.rules.tricks import points_in_play

# In hundredths of the trick points in play, as `tests.benchmarks.forecast_fit` prints them.
COSTS = {
    "declaring": 2.6,
    "alone": -0.6,
    "a passed card": 1.7,
    "easy defenders": -2.7,
    "expert defenders": 2.2,
    "easy partner": 0.1,
    "expert partner": -1.0,
}
BLUR = 3  # the scale of a logistic around each sample's result, likewise


def unit(sight: Sight) -> float:
    return points_in_play(sight.board.rules) / 100


def causes(sight: Sight, levels: Sequence[Level]) -> dict[str, float]:
    """How far each of the costs applies."""
    rules = sight.board.rules
    form = sight.board.form
    partners = [levels[seat] for seat in form.partners(sight.seat)]
    defenders = [levels[seat] for seat in form.seats if not form.allied(seat, sight.seat)]
    return {
        "declaring": 1,
        "alone": not partners,
        "a passed card": rules.pass_cards,
        "easy defenders": defenders.count("easy") / len(defenders),
        "expert defenders": defenders.count("expert") / len(defenders),
        "easy partner": "easy" in partners,
        "expert partner": "expert" in partners,
    }


def points_lost(sight: Sight, levels: Sequence[Level]) -> float:
    return unit(sight) * sum(COSTS[cause] * share for cause, share in causes(sight, levels).items())
