import random

import pytest

from pinochle_server.bots import easy, normal
from pinochle_server.bots.inference import knowledge
from pinochle_server.rules.game import Game
from pinochle_server.rules.hand import new_hand
from pinochle_server.rules.moves import PASS
from tests.support.games import after, deal_with, positions, random_rules, redealt

RUN = "AH TH KH QH JH 9H AS AC 9C 9D JS TD"


@pytest.mark.parametrize("bot", [easy, normal])
def test_bots_finish_games_from_their_own_sight(bot):
    rng = random.Random(1)

    def choose(game, _rng):
        seat = game.hand.board.to_act
        move = bot.choose(game.sight(seat))
        assert move == bot.choose(redealt(game, seat, rng).sight(seat))
        return move

    for seed in range(3):
        *_, last = positions(seed, choose)
        assert last.result.reason == "score"


@pytest.mark.parametrize("bot", [easy, normal])
def test_bots_open_near_their_worth(bot):
    assert 250 <= bot.choose(Game(new_hand(deal_with(RUN), 0)).sight(0)).amount <= 360


@pytest.mark.parametrize("bot", [easy, normal])
def test_bots_raise_opponents_but_not_partners(bot):
    deal = deal_with("", "", RUN)
    assert bot.choose(after(Game(new_hand(deal, 0)), "250 -").sight(2)) == PASS
    assert bot.choose(after(Game(new_hand(deal, 1)), "250").sight(2)).amount > 250


@pytest.mark.parametrize("seed", range(20))
def test_what_a_seat_infers_is_true(seed):
    for game in positions(seed, rules=random_rules(seed)):
        if game.hand.board.stage == "scored":
            continue
        known = knowledge(game.sight(0))
        for seat in game.hand.board.form.others(0):
            held = game.hand.held[seat]
            assert known.sizes[seat] == len(held)
            assert all(known.shown[seat][card] or known.unplaced(seat, card) for card in held)
            assert all(held.count(card) >= copies for card, copies in known.shown[seat].items())
