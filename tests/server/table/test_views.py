import random
import re

import msgpack
import pytest
from msgspec.structs import replace

from pinochle_protocol.house import DEFAULT, Rules
from pinochle_protocol.view import Options
from pinochle_server.rules.game import Game
from pinochle_server.rules.hand import new_hand
from pinochle_server.storage.players import Person
from pinochle_server.table.table import Seat, Table
from pinochle_server.table.views import view_frames
from tests.support.games import after, deal_with, game_with, positions, random_rules, redealt

TABLE = Table(
    id="test",
    name="test",
    host="0",
    options=Options(),
    seats=tuple(Seat(f"p{seat}", str(seat)) for seat in range(4)),
    watchers=(Person("None", "watcher"),),
    pace=0,
    now=0,
)


def view(game, seat):
    rules = game.hand.board.rules
    table = replace(
        TABLE, game=game, seats=TABLE.seats[: rules.players], options=Options(hints=True, rules=rules)
    )
    return dict(view_frames(table))[str(seat)]


@pytest.mark.parametrize("seed", range(32))
def test_redealing_the_hidden_cards_leaves_a_view_unchanged(seed):
    rng = random.Random(seed)
    for game in positions(seed, rules=DEFAULT if seed < 4 else random_rules(seed)):
        seat = rng.choice([*game.hand.board.form.seats, None])
        assert view(redealt(game, seat, rng), seat) == view(game, seat)


def test_which_cards_are_buried_leaves_no_trace_until_the_last_trick():
    hand = "AH TH KH QH JH TC TC TD 9C 9C 9D"
    games = [
        game_with(hand, rules=Rules(players=3, kitty=True), words=f"10 - - H b:{buried} AH")
        for buried in ("TC,TC,TD", "9C,9C,9D")
    ]
    assert [view(games[0], seat) == view(games[1], seat) for seat in (0, 1, 2, None)] == [
        False,
        True,
        True,
        True,
    ]


def test_melds_that_are_too_few_to_show_leave_no_trace():
    rules, deal = (
        Rules(meld_to_save=100),
        deal_with("AH TH KH QH JH", "9C 9C 9D 9D 9S 9S TC TC TD TD KC QD", "", "QC KD"),
    )
    swap = {"QD": "QC", "QC": "QD"}
    married = deal[0], tuple(swap.get(card, card) for card in deal[1]), deal[2], deal[3]
    games = [after(Game(new_hand(each, 0, rules)), "10 - - - H") for each in (deal, married)]
    assert games[0].hand.board.melds[1] == games[1].hand.board.melds[1] == ()
    assert view(games[0], 0) == view(games[1], 0)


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
    assert shapes == {
        "min_bid max_bid can_pass",
        "suits",
        "give",
        "cards",
        "cards can_throw_in",
        "cards can_lay_down",
    }
