import random
from collections import Counter
from functools import partial

import numpy as np
import pytest
from msgspec.structs import replace

from pinochle_protocol.cards import FACES, SUITS
from pinochle_protocol.house import DEFAULT
from pinochle_server.bots import easy, normal
from pinochle_server.bots.appraisal import expected_points
from pinochle_server.bots.expert import appraisal, sampling
from pinochle_server.bots.expert import choice as expert
from pinochle_server.bots.expert.forecast import forecast
from pinochle_server.bots.expert.playouts import Playouts, trump_first
from pinochle_server.rules.deal import shuffled
from pinochle_server.rules.game import Game
from pinochle_server.rules.game_form import form_of
from pinochle_server.rules.hand import Hand, _melded, new_hand
from pinochle_server.rules.melds import meld_points, nameable_suits
from pinochle_server.rules.moves import PASS, Play, read
from pinochle_server.rules.tricks import legal_cards
from tests.support.games import after, deal_with, positions, random_rules, redealt

both = pytest.mark.parametrize("bot", [normal, expert])


def cards_of(counts):
    return [face for face, copies in zip(FACES, counts, strict=True) for _ in range(copies)]


def first_hand(seed):
    for game in positions(seed, rules=random_rules(seed) if seed > 2 else DEFAULT):
        if game.hand.board.to_act is None:
            return
        yield game


def test_redealing_the_hidden_cards_changes_neither_its_choice_nor_a_forecast():
    rng = random.Random(1)
    for game in list(first_hand(1))[::4]:
        seat = game.hand.board.to_act
        move = expert.choose(game.sight(seat))
        assert move == expert.choose(redealt(game, seat, rng).sight(seat))
        game.after(move)
    game = next(first_hand(2))
    assert forecast(game.sight(0), "H") == forecast(redealt(game, 0, rng).sight(0), "H")


@pytest.mark.parametrize("seed", range(30))
def test_sampled_deals_could_be_the_real_one(seed):
    """Each shows the same melds, hides as few, and makes every card played so far legal."""
    for game in [each for each in first_hand(seed) if each.hand.board.melds][::11]:
        sight, board = game.sight(game.hand.board.to_act), game.hand.board
        for counts in sampling.sample(sight, 3, np.random.default_rng(seed)):
            parts = tuple(tuple(cards_of(hand)) for hand in counts)
            held, aside = parts[: board.form.players], parts[-1] if board.kitty else ()
            assert Counter(board.kitty) <= Counter(held[board.declarer] + aside)
            start = replace(board, trick=(), tricks=(), taken=board.form.no_points)
            again = Game(_melded(Hand(start, parts, held, aside=aside)))
            again = after(again, " ".join(card for _seat, card in board.plays))
            assert (again.hand.board, again.sight(sight.seat).cards) == (board, sight.cards)
            assert again.sight(sight.seat).buried == sight.buried


def test_it_tells_a_casual_player_from_one_who_plays_as_it_does():
    def share_of_casual_samples(seed):
        game = Game(new_hand(shuffled(form_of(DEFAULT), random.Random(seed)), 0))
        while len((board := game.hand.board).tricks) < 6:
            bot = partial(expert.choose, effort=0.1) if board.to_act == 3 else easy.choose
            game = game.after((bot if board.stage == "play" else normal.choose)(game.sight(board.to_act)))
        hands = sampling.sample_in_play(game.sight(0), 200, np.random.default_rng(seed))
        return hands.casual.reshape(-1, 4).mean(axis=0)

    own, beginner, _partner, its_like = np.mean([*map(share_of_casual_samples, range(8))], axis=0)
    assert own == 0 and beginner > sampling.CASUAL + 0.1 and its_like < sampling.CASUAL - 0.1


def test_a_high_bidder_is_sampled_a_better_hand():
    game = after(Game(new_hand(deal_with(), 1)), "330 - -")
    deals = sampling.sample(game.sight(0), 300, np.random.default_rng(1))
    melds = appraisal.melds(deals, game.hand.board.rules).max(axis=2).mean(axis=0)
    assert melds[1] > melds[2] + 80


@pytest.mark.parametrize("seed", range(30))
def test_the_arrays_agree_with_the_rules(seed):
    games = list(first_hand(seed))
    first, last = games[0], games[-1].hand
    rules, counts = last.board.rules, np.array([appraisal.counts_of(hand) for hand in first.hand.held])
    melds = [[meld_points(hand, suit, rules) for suit in SUITS] for hand in first.hand.held]
    assert appraisal.melds(counts, rules).tolist() == melds
    suits = nameable_suits(first.hand.held[0], rules)
    counted = [expected_points(first.sight(0), suit) * (suit in suits) for suit in SUITS]
    assert appraisal.worth(counts, rules)[0].tolist() == pytest.approx(counted, abs=0.51)
    if not (playing := [game.hand for game in games if game.hand.board.melds]):
        return
    trump, form = SUITS.index(last.board.trump), last.board.form
    counts = np.array([[appraisal.counts_of(hand) for hand in (*playing[0].held, last.aside)]])
    hands, faces = (
        Playouts(trump_first(counts, trump), last.board.declarer, rules),
        np.roll(FACES, -6 * trump),
    )
    buried = hands.taken[0].copy()
    for hand, word in zip(playing, [word for word in last.moves if word in FACES], strict=False):
        legal = {face for bit, face in enumerate(faces) if int(hands.legal()[0]) >> bit & 1}
        assert (hands.seat[0], tuple(hands.taken[0] - buried)) == (hand.board.to_act, hand.board.taken)
        assert legal == set(legal_cards(hand.board, hand.held[hand.board.to_act]))
        hands.play(list(faces).index(word))
    hands.play_on()
    assert hands.taken.sum() == (250 if form.deck.copies == 2 else 500)


@both
def test_it_never_passes_to_the_opponents_below_its_certain_melds(bot):
    deal = deal_with("", "JD JD QS QS 9C 9C 9D 9H 9H 9S JC JC")
    assert bot.choose(after(Game(new_hand(deal, 0)), "300").sight(1)).amount >= 310


@both
def test_it_does_not_bid_high_on_melds_with_hardly_any_trump(bot):
    deal = deal_with("", "KC QC 9C KD QD 9D KH QH 9H KS QS JS")  # 250 in melds, and no suit to speak of
    assert bot.choose(after(Game(new_hand(deal, 0)), "420").sight(1)) == PASS
    assert bot.choose(Game(new_hand(deal, 1)).sight(1)).amount <= 370


@both
@pytest.mark.parametrize("seed", range(4))
def test_it_does_not_bid_up_its_partner_for_nothing(bot, seed):
    deal = deal_with("", "", "AC KC QC JC 9C AD TD 9D TH JH AS 9S", seed=seed)
    assert bot.choose(after(Game(new_hand(deal, 0)), "200 -").sight(2)) == PASS


@both
@pytest.mark.parametrize(
    ("trick", "held", "played"),
    [("9C AC JC", "KC 9C QC", "KC"), ("9C AC JC", "TC 9C", "TC"), ("AC 9C JC", "KC TC 9C", "9C")],
)
def test_playing_last_it_feeds_its_partner_and_not_the_opponents(bot, trick, held, played):
    others = ["AD", "AD", "TD", "JD", "9D", "AS", "TS", "TS", "JS", "9S"][: 12 - len(held.split())]
    deal = deal_with(*trick.split(), " ".join([held, *others]))
    assert bot.choose(after(Game(new_hand(deal, 0)), f"200 - - - H {trick}").sight(3)) == Play(played)


@pytest.mark.parametrize(("bid", "margin"), [("200", 3), ("250", 0)])
def test_it_fights_for_the_bid_when_both_teams_are_about_to_go_out(bid, margin):
    def bids(scores):
        games = (after(Game(new_hand(deal_with(seed=seed), 0)), bid) for seed in range(12))
        return Counter(expert.choose(replace(game.sight(1), scores=scores)) != read("-") for game in games)[
            True
        ]

    assert bids((980, 980)) > bids((0, 0)) + margin
