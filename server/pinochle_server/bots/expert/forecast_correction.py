"""How many fewer trick points a `normal` declarer takes at a real table than the network does in samples."""

from collections.abc import Sequence
from typing import NamedTuple, get_args

import numpy as np

from pinochle_protocol.fields import Level
from pinochle_server.bots.expert.contracts import Estimate
from pinochle_server.bots.expert.network import closest_preset
from pinochle_server.bots.expert.playouts import Array
from pinochle_server.rules.game import Sight
from pinochle_server.rules.tricks import points_in_play

LEVELS: tuple[Level, ...] = get_args(Level)


class Correction(NamedTuple):
    """Each is by level, and in hundredths of the trick points in play."""

    against: tuple[float, ...]  # the points lost against such defenders
    beside: tuple[float, ...]  # and those lost besides with such a partner
    blur: tuple[float, ...]  # against such defenders, the scale of a logistic around each sample's result


# As `tests.benchmarks.forecast_fit` prints them.
CORRECTIONS = {
    "default": Correction(against=(-0.4, 4.4, 4.7), beside=(1.0, 0.0, -2.2), blur=(4.5, 1.8, 5.3)),
    "racehorse": Correction(against=(0.2, 4.1, 7.2), beside=(2.0, 0.0, -0.5), blur=(7.6, 3.4, 7.5)),
    "double-deck": Correction(against=(-3.7, 0.5, 3.5), beside=(2.4, 0.0, -1.3), blur=(6.5, 5.8, 7.0)),
    "three-handed": Correction(against=(-4.1, -2.5, 3.5), beside=(0.0, 0.0, 0.0), blur=(7.0, 3.8, 2.5)),
}


def shares(sight: Sight, levels: Sequence[Level]) -> tuple[Array, Array]:
    """By level: its share of the defenders, and whether it is the partner's."""
    form = sight.board.form
    at_level = np.array(levels)[:, None] == np.array(LEVELS)
    defenders = [seat for seat in form.seats if not form.allied(seat, sight.seat)]
    return at_level[defenders].mean(axis=0), at_level[[*form.partners(sight.seat)]].sum(axis=0)


def at_this_table(ideal: Estimate, levels: Sequence[Level]) -> Estimate:
    rules = ideal.sight.board.rules
    correction = CORRECTIONS[closest_preset(rules)]
    unit = points_in_play(rules) / 100
    defenders, partner = shares(ideal.sight, levels)
    lost = unit * (defenders @ correction.against + partner @ correction.beside)
    return ideal._replace(tricks=ideal.tricks - lost, error=unit * float(defenders @ correction.blur))
