import random
import re

import msgpack
import pytest
from msgspec.structs import replace

from pinochle_protocol.house import DEFAULT, Rules
from pinochle_protocol.view import Options
from pinochle_server.storage.players import Person
from pinochle_server.table.table import Seat, Table
from pinochle_server.table.views import view_frames
from tests.support.games import positions, random_rules, redealt

TABLE = Table(
    id="test",
    name="test",
    host="0",
    options=Options(),
    seats=tuple(Seat(f"p{seat}", str(seat)) for seat in range(4)),
    watchers=(Person("None", "watcher"),),
    pace=0,
    presets=(),
    now=0,
)


def view(game, seat):
    return dict(view_frames(replace(TABLE, game=game)))[str(seat)]


@pytest.mark.parametrize("seed", range(16))
def test_redealing_the_hidden_cards_leaves_a_view_unchanged(seed):
    rng = random.Random(seed)
    for game in positions(seed, rules=DEFAULT if seed < 4 else random_rules(seed)):
        seat = rng.choice([0, 1, 2, 3, None])
        assert view(redealt(game, seat, rng), seat) == view(game, seat)


def test_a_view_names_only_cards_in_sight():
    for game in positions(5):
        seen = msgpack.unpackb(view(game, 1)[4:])
        assert tuple(seen["you"]["hand"]) == game.hand.held[1]
        rest = {
            key: value for key, value in seen.items() if key not in ("you", "melds", "trick", "last_trick")
        }
        assert not re.findall(r"'[ATKQJ9][CDHS]'", repr(rest))


def test_each_shape_of_legal_has_only_its_own_keys():
    shapes = set()
    for game in positions(1, rules=Rules(pass_cards=3, throw_in=True)):
        if (seat := game.hand.board.to_act) is not None:
            shapes.add(" ".join(msgpack.unpackb(view(game, seat)[4:])["you"]["legal"]))
    assert shapes == {"min_bid max_bid can_pass", "suits", "give", "cards", "cards can_throw_in"}
