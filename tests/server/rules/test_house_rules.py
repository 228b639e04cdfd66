"""A worked example of each house rule."""

import random
from collections import Counter
from math import comb

import pytest
from msgspec.structs import replace

from pinochle_protocol.errors import Refusal
from pinochle_protocol.house import DEFAULT, PRESETS, Rules, parse_rules
from pinochle_protocol.view import Meld, Trick
from pinochle_server.bots import easy, normal
from pinochle_server.bots.expert import choice as expert
from pinochle_server.bots.expert.forecast import forecast
from pinochle_server.bots.worker_pool import LEAST_EFFORT
from pinochle_server.rules import scoring, tricks
from pinochle_server.rules.deal import shuffled
from pinochle_server.rules.game import Game
from pinochle_server.rules.game_form import form_of
from pinochle_server.rules.hand import new_hand
from pinochle_server.rules.melds import meld_points
from pinochle_server.rules.moves import ThrowIn
from pinochle_server.rules.odds import holdings, odds
from pinochle_server.rules.public_hand import Board
from tests.support.games import after, deal_with, positions, random_rules

DEAL = deal_with("AH TH KH QH 9H JD QS KC QC 9C 9D 9S", "KS QS", "JH AS AD 9H KD QD JC TC TS JS JS 9D")

FORM = form_of(DEFAULT)


def played(words, **rules):
    return after(Game(new_hand(DEAL, 0, Rules(**rules))), words)


def trick_of(cards, **rules):
    return Board(0, 0, Rules(**rules), (0, 0), "play", trump="H", trick=tuple(enumerate(cards.split())))


def test_target():
    boards = [Board(0, None, Rules(target=target), (), declarer=0) for target in (1200, 1500)]
    assert [scoring.winner((1200, 0), board) for board in boards] == [0, None]


def test_min_bid():
    assert played("250", min_bid=250).hand.board.bids == ((0, 250),)
    with pytest.raises(Refusal, match="lowest bid is 250"):
        played("240", min_bid=250)


def test_dealer_last():
    assert played("- 20 - - -", dealer_last=True).hand.board.declarer == 2
    assert played("- - - 10", dealer_last=True).hand.board.to_act == 1
    with pytest.raises(Refusal, match="must open"):
        played("- - - -", dealer_last=True)


def test_pass_is_final():
    assert played("10 - 20 30 40", pass_is_final=True).hand.board.to_act == 2
    assert played("10 - 20 30 - -", pass_is_final=True).hand.board.declarer == 3
    assert played("- - - 10", pass_is_final=True, dealer_last=True).hand.board.declarer == 0


def test_pass_cards():
    waiting = played("10 - - - H", pass_cards=3)
    assert (waiting.hand.board.to_act, waiting.hand.board.melds) == (2, None)
    for wrong, rule in [("JH,AS", "exactly 3"), ("JH,AS,AS", "do not hold")]:
        with pytest.raises(Refusal, match=rule):
            after(waiting, wrong)
    game = after(waiting, "JH,AS,AD 9C,9D,AD")
    assert (game.hand.board.melds[0][0].name, game.hand.board.to_act) == ("run", 0)
    assert [len(game.sight(seat).passed) for seat in range(4)] == [2, 0, 2, 0]


@pytest.mark.parametrize(
    ("rules", "trick", "hand", "legal"),
    [
        ("must_trump", "KS TH", "AH 9H 9C", "AH 9H"),
        ("must_trump", "KS", "AS 9S AH", "AS 9S"),
        ("must_beat", "KS", "AS 9S AH", "AS"),
        ("must_beat", "KS 9H", "AS 9S AH", "AS 9S"),
        ("must_beat", "KS TH", "AH 9H 9C", "AH"),
        ("must_beat", "KS AH", "AH 9H 9C", "AH 9H 9C"),
        ("must_beat must_trump", "KS AH", "AH 9H 9C", "AH 9H"),
    ],
)
def test_must_trump_and_must_beat(rules, trick, hand, legal):
    board = trick_of(trick, **dict.fromkeys(rules.split(), True))
    assert tricks.legal_cards(board, hand.split()) == tuple(legal.split())


@pytest.mark.parametrize(("takers", "change"), [((0,), (350, 0)), ((0, 3), (350, 20))])
def test_meld_needs_trick_even_an_empty_one(takers, change):
    melds = ((Meld("aces", (), 100),), (Meld("marriage", (), 20),), (), ())
    board = replace(trick_of("", meld_needs_trick=True), declarer=0, contract=10, melds=melds, taken=(250, 0))
    assert scoring.score_hand(replace(board, tricks=[Trick((), seat) for seat in takers])).change == change


@pytest.mark.parametrize(
    ("counters", "points"), [("simple", [10, 20]), ("classic", [14, 16]), ("middle", [15, 15])]
)
def test_counters(counters, points):
    taken = [
        tricks.lay(trick_of(cards, counters=counters), 3, "9S", ()).taken[0]
        for cards in ("AS QS 9S", "TS KS JS")
    ]
    assert taken == points


@pytest.mark.parametrize(("copies", "points"), [(1, 190), (2, 1580)])
def test_marriage_in_run(copies, points):
    assert meld_points(["AH", "TH", "KH", "QH", "JH"] * copies, "H", Rules(marriage_in_run=True)) == points


def test_throw_in():
    game = played("10 - - - H x", throw_in=True, meld_needs_trick=True)
    assert game.scores == (-10, scoring.side_melds(game.hand.board)[1]) != (-10, 0)
    for words, allowed in [("10 - - - H x", False), ("10 - - - x", True), ("10 - - - H AH x", True)]:
        with pytest.raises(Refusal):
            played(words, throw_in=allowed)


def test_other_names_override_a_preset():
    assert parse_rules({"preset": "racehorse", "target": 1200}) == replace(PRESETS["racehorse"], target=1200)


@pytest.mark.parametrize(
    "given",
    [
        {"jokers": 1},
        {"target": 99},
        {"min_bid": 255},
        {"pass_cards": False},
        {"must_beat": 1},
        {"preset": []},
    ],
)
def test_a_bad_rule_is_named(given):
    with pytest.raises(Refusal, match=next(iter(given))) as refused:
        parse_rules(given)
    assert refused.value.code == "malformed"


@pytest.mark.parametrize("bot", [easy, normal, expert])
def test_bots_pass_trump_and_aces_keep_their_melds_and_give_up_the_hopeless(bot):
    game = played("900 - - - H", pass_cards=4, throw_in=True)
    game = game.after(gift := bot.choose(game.sight(2)))
    assert "JH" in gift.cards and not any(card[0] in "KQ" and card[1] != "H" for card in gift.cards)
    before = meld_points(game.hand.held[0], "H", Rules())
    game = game.after(bot.choose(game.sight(0)))
    assert sum(meld.points for meld in game.hand.board.melds[0]) >= before - 20
    assert bot.choose(game.sight(0)) == ThrowIn()


@pytest.mark.parametrize("seed", range(6))
def test_bots_keep_to_any_rules(seed):
    def choose(game, rng):
        sight = game.sight(game.hand.board.to_act)
        if sight.seat == 0:
            return expert.choose(sight, LEAST_EFFORT)  # more would only make its moves better
        return (easy if sight.seat == 2 else normal).choose(sight)

    assert any(game.sheet for game in positions(seed, choose, random_rules(seed)))


def test_the_forecast_counts_on_passed_cards():
    plain, passing = (forecast(played("", pass_cards=n).sight(0), "H")["H"] for n in (0, 4))
    assert passing.median > plain.median + 50


def test_the_odds_are_exact_and_shuffles_bear_them_out():
    assert odds(FORM)["double_pinochle"] == pytest.approx(comb(44, 8) / comb(48, 12))
    assert odds(FORM)["dix"] == pytest.approx(1 - comb(40, 12) / comb(48, 12))
    rng, seen = random.Random(1), Counter()
    for hand in (hand for _ in range(5000) for hand in shuffled(FORM, rng)):
        seen.update(holdings(hand, FORM.deck))
    assert {name: seen[name] / 20_000 for name in odds(FORM)} == pytest.approx(odds(FORM), abs=0.008)
