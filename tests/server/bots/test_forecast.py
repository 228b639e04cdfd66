"""The forecast is of this bid winning the auction, at this table."""

import random

import numpy as np
import pytest
from msgspec import convert
from msgspec.structs import replace

from pinochle_protocol.forecast import Forecast
from pinochle_protocol.house import PRESETS
from pinochle_server.bots.appraisal import best_suit
from pinochle_server.bots.expert import appraisal, pass_inference
from pinochle_server.bots.expert.forecast import PARTS, forecast, sampled
from pinochle_server.rules.moves import PASS, Bid
from tests.benchmarks import calibration, won_contracts


def opened(preset, seed=1):
    """After the lowest bid."""
    return won_contracts.dealt(preset, seed).after(Bid(PRESETS[preset].min_bid))


def shown(sight, levels):
    [only] = forecast(sight, [best_suit(sight)], levels).values()
    return only


@pytest.mark.parametrize("preset", PRESETS)
def test_it_sees_no_hidden_card(preset):
    game = opened(preset)
    hand, seat = game.hand, game.hand.board.to_act
    hidden = [card for other, cards in enumerate(hand.held) if other != seat for card in cards]
    hidden += hand.aside
    random.Random(1).shuffle(hidden)
    held = tuple(
        cards if other == seat else tuple(hidden.pop() for _ in cards)
        for other, cards in enumerate(hand.held)
    )
    redealt = replace(game, hand=replace(hand, held=held, dealt=held, aside=tuple(hidden)))
    levels = ["expert", "easy", "expert", "normal"][: len(held)]
    assert shown(game.sight(seat), levels) == shown(redealt.sight(seat), levels)


@pytest.mark.parametrize("level", ["easy", "normal", "expert"])
def test_winning_cheaply_means_weaker_opponents(level):
    game = won_contracts.dealt("three-handed", 1)
    sight = game.sight(game.hand.board.to_act)
    deals = sampled(sight)
    cheap, dear = pass_inference.weights(sight, [level] * 3, deals, np.array([250, 600]))
    worth = appraisal.worth(deals[:, (sight.seat + 1) % 3], sight.board.rules).max(axis=1)
    assert cheap @ worth < dear @ worth - 5


def test_expert_defenders_lower_the_chance():
    game = won_contracts.dealt("default", 1)
    sight = game.sight(game.hand.board.to_act)
    easy, expert = (
        shown(sight, ["normal" if (seat - sight.seat) % 2 == 0 else level for seat in range(4)])
        for level in ("easy", "expert")
    )
    assert expert.chance(easy.median) < easy.chance(easy.median) - 0.05


@pytest.mark.parametrize("preset", PRESETS)
def test_every_seat_gets_a_whole_histogram_even_out_of_turn(preset):
    game = opened(preset).after(PASS)
    for seat in game.hand.board.form.seats:
        each = shown(game.sight(seat), ["expert"] * game.hand.board.form.players)
        assert sum(each.histogram) == PARTS and min(each.histogram) >= 0
        assert each.start <= each.low <= each.median <= each.high
        assert each.chance(each.median) > 0.5 >= each.chance(each.median + 10)


def test_a_bid_that_melds_alone_make_is_certain():
    sight = won_contracts.dealt("default", 1).sight(0)
    each = shown(sight, ["expert"] * 4)
    assert each.meld > 0 and each.chance(each.meld) == 1


def test_the_benchmark_asks_at_the_winning_bid():
    contract = next(filter(None, (won_contracts.won("default", "easy", seed) for seed in range(20))))
    board = won_contracts.sight_at_bid(contract).board
    assert (board.to_act, len(board.bids)) == (0, len(contract.calls) - 1)
    assert 0 < calibration.told(contract) <= 1


def test_the_server_forecasts_for_the_levels_at_the_table(server):
    def hearts(name, *levels):
        host = server.join(name)
        host.do("sit", table=host.do("create", hints=True, turn_seconds=0)["table"])
        for level in levels:
            host.do("add_bot", level=level)
        host.do("start")
        return host.do("forecast")["suits"]["H"]

    with_people = server.table(hints=True, turn_seconds=0)[0].do("forecast")["suits"]["H"]
    assert hearts("nora", "normal", "normal", "normal") == with_people
    people, experts = (
        convert(each, Forecast) for each in (with_people, hearts("xena", "expert", "normal", "expert"))
    )
    assert experts.chance(people.low) < people.chance(people.low) - 0.02
    assert hearts("edna", "easy", "normal", "easy")["median"] > with_people["median"]
