"""Bots that know the score, and the arena that plays whole games."""

import pytest
from msgspec.structs import replace

from pinochle_protocol.house import DEFAULT, PRESETS
from pinochle_server.bots import easy, normal
from pinochle_server.bots.expert import choice as expert
from pinochle_server.rules.moves import PASS, Bid
from tests.benchmarks.arena import duplicate
from tests.benchmarks.games import share_won
from tests.support.games import game_with

both = pytest.mark.parametrize("bot", [normal, expert])
POOR = "AC TC KC JC AD QD KH QH 9H AS TS QS"


def last_call(bot, target):
    rules = replace(PRESETS["racehorse"], target=target)
    return bot.choose(game_with(POOR, rules=rules, words="- - 250").sight(0))


@both
def test_it_does_not_let_the_opponents_go_out(bot):
    assert last_call(bot, 100) == Bid(260)
    assert last_call(bot, 1500) == PASS


def test_easy_heeds_no_score():
    assert last_call(easy, 100) == PASS


@both
def test_it_takes_fewer_risks_when_defending_wins_the_game(bot):
    def bids(scores):
        sights = (game_with(seed=seed, words="200").sight(1) for seed in range(30))
        return sum(bot.choose(replace(sight, scores=scores)) != PASS for sight in sights)

    assert 2 * bids((400, 980)) < bids((0, 0))


@pytest.mark.parametrize("preset", PRESETS)
def test_a_bot_wins_an_even_share_against_itself(preset):
    rules = PRESETS[preset]
    assert share_won("normal", "normal", rules, 0, late=True) == pytest.approx(
        1 / (3 if rules.players == 3 else 2)
    )


def test_normal_wins_most_whole_games_against_easy():
    assert sum(share_won("normal", "easy", DEFAULT, seed) for seed in range(4)) > 2


def test_the_bold_opponent_never_changes():
    assert [duplicate("bold", "yardstick", DEFAULT, seed)[0] for seed in range(8)] == [
        -165,
        -80,
        260,
        -60,
        -215,
        -20,
        -10,
        -100,
    ]
