import math
import random
from collections import Counter

import numpy as np
import pytest
from msgspec.structs import replace

from pinochle_protocol.cards import FACES, SUITS
from pinochle_protocol.house import PRESETS
from pinochle_protocol.meld_points import MeldPoints
from pinochle_server.bots import easy, moon, normal, passing
from pinochle_server.bots.endgame import extra_caution
from pinochle_server.bots.expert import (
    appraisal,
    contracts,
    exchange,
    result_value,
    sampling,
    verdict,
)
from pinochle_server.bots.expert import choice as expert
from pinochle_server.bots.expert import moon as expert_moon
from pinochle_server.bots.expert.auctions import Auctions, appraised
from pinochle_server.bots.expert.forecast import forecast
from pinochle_server.bots.expert.playouts import Playouts, face_of, trump_first
from pinochle_server.bots.inference import knowledge
from pinochle_server.rules import auction
from pinochle_server.rules.game import Game
from pinochle_server.rules.game_form import form_of
from pinochle_server.rules.hand import new_hand
from pinochle_server.rules.house_rules_check import checked_rules
from pinochle_server.rules.melds import meld_groups, meld_points
from pinochle_server.rules.moves import PASS, Bid, Play, Redeal, Shoot
from tests.benchmarks.arena import duplicate
from tests.support.family_rules import NINES_DEAL, any_rules, dealt
from tests.support.games import after, deal_with, game_with, random_move

every_level = pytest.mark.parametrize("bot", [easy, normal, expert])
ALL_TRUMPS = "AH AH TH TH KH KH QH QH JH JH 9H 9H"
STRONG = "AH AH TH TH KH QH JH AS AS AC AD 9C"
WEAK = "9S 9C 9D JS JC QD QC TS TD KS 9H JH"


def rules_of(**given):
    return checked_rules(given)


def sight_of(game):
    return game.sight(game.hand.board.to_act)


def any_game(seed):
    rng = random.Random(seed)
    rules = checked_rules(any_rules(rng, list(PRESETS)[seed % len(PRESETS)]))
    return Game(new_hand(dealt(rng, rules), rng.randrange(rules.players), rules)), rng


def counts(game):
    return np.array([[appraisal.counts_of(cards) for cards in game.hand.dealt]])


@pytest.mark.parametrize("seed", range(40))
def test_every_level_plays_legal_hands_under_any_rules(seed, monkeypatch):
    """Each is asked at every turn. The moon is shot by chance too, since bots seldom shoot it."""
    # How far the expert looks ahead and back bears on how good its card is, and not on whether it is legal.
    play_on = Playouts.play_on

    def finish_the_trick(hands, _tricks=None, moon=False):
        play_on(hands, max(1, math.ceil(hands.played / hands.form.players)), moon)

    monkeypatch.setattr(Playouts, "play_on", finish_the_trick)
    monkeypatch.setattr(sampling, "PLAYS_READ", 4)
    game, rng = any_game(seed)
    while (board := game.hand.board).to_act is not None:
        sight = sight_of(game)
        moves = easy.choose(sight), normal.choose(sight), expert.choose(sight, 0.03)
        games = [game.after(move) for move in moves]
        rash = board.stage == "play" and board.rules.moon and not (board.plays or board.moon) and seed % 3
        game = game.after(Shoot()) if rash else rng.choice(games)
    assert board.stage in ("scored", "void")


@pytest.mark.parametrize("seed", range(60))
def test_imagined_auctions_follow_the_rules(seed):
    game, rng = any_game(seed)
    board = game.hand.board
    hands = appraised(counts(game)[:, : board.form.players], board.rules)
    auctions = Auctions(hands, np.zeros(1, int), board.dealer, board.rules, np.array(True))
    while board.stage == "bidding":
        turn = auctions.turn()
        assert (turn.seat[0], turn.lowest[0]) == (board.to_act, auction.lowest_bid(board))
        counted = auctions.counted(turn, np.array([55]), np.array([np.inf]))
        for amount in (*turn.amounts[turn.allowed], *counted):
            auction.call(board, board.to_act, int(amount) or None)
        amount = 0 if auction.can_pass(board) and rng.random() < 0.7 else int(turn.lowest[0])
        auctions.call(amount)
        board = auction.call(board, board.to_act, amount or None)
    assert not len(auctions.going)
    assert auctions.leader[0] == (-1 if board.stage == "void" else board.declarer)


@pytest.mark.parametrize("deck", ["single", "double"])
@pytest.mark.parametrize("extra", [0, 30])
@pytest.mark.parametrize("points", [{}, {"run": 0}, {"run": 250, "trump_marriage": 0}, {"run": 10, "dix": 0}])
def test_groups_agree_with_the_melds_found(deck, extra, points):
    rules, rng = rules_of(deck=deck, run_extra=extra, meld_points=points, pass_cards=3), random.Random(0)
    rich = [card for card in form_of(rules).deck.cards if card[1] == "H" or card in ("KS", "QS", "JD")]
    groups = meld_groups("H", rules)
    for _ in range(60):
        hand = rng.sample(rich, rng.randrange(8, len(rich)))
        held, whole = appraisal.counts_of(hand)[None], meld_points(hand, "H", rules)
        assert appraisal.melds(held, rules)[0].tolist() == [meld_points(hand, suit, rules) for suit in SUITS]
        lost = passing._meld_lost(Counter(hand), groups)
        for card in set(hand):
            rest = list((Counter(hand) - Counter([card])).elements())
            assert lost[card] == whole - meld_points(rest, "H", rules)
        cheapest = exchange._cheapest(held, 1, groups, lambda faces: np.zeros(faces.shape))
        assert lost[FACES[cheapest.argmax()]] == min(lost[card] for card in hand)


def test_the_largest_melds_add_up():
    rules = rules_of(deck="double", meld_points=dict.fromkeys(MeldPoints.__struct_fields__, 5000))
    hand = [rank + suit for rank in "KQ" for suit in SUITS] * 2 + ["KH", "QH", "KS", "QS"]
    held = appraisal.counts_of(hand)[None]
    assert appraisal.melds(held, rules)[0].tolist() == [meld_points(hand, suit, rules) for suit in SUITS]
    assert appraisal.melds_under(held, "H", rules)[0] == meld_points(hand, "H", rules) > 2**15


def samples(game, seat):
    return sampling.sample(game.sight(seat), 200, np.random.default_rng(0))


def test_a_meld_worth_nothing_may_be_in_any_hand():
    def marriages(**given):
        game = game_with("", "KS QS", "", ALL_TRUMPS, rules=rules_of(**given), words="10 - - - H")
        return samples(game, 0)[:, 1:3][..., [FACES.index("KS"), FACES.index("QS")]].min(axis=2).sum(axis=1)

    assert len(set(marriages())) == 1
    assert len(set(marriages(meld_points={"marriage": 0}))) > 1


def test_a_run_shown_without_extras_has_none():
    hand = "AH TH KH QH JH 9S 9S 9C 9C 9D 9D JC"
    game = game_with(hand, "", "KH", "QH", rules=rules_of(run_extra=40), words="10 - - - H")
    assert samples(game, 1)[:, 0, [FACES.index("KH"), FACES.index("QH")]].max() == 1


@every_level
def test_a_bot_bids_on_the_tables_own_meld_values(bot):
    def call(**given):
        rules = rules_of(dealer_last=True, min_bid=400, **given)
        return bot.choose(sight_of(game_with("", "JD QS 9S 9C 9D JS JC QC TS TD 9H TH", rules=rules)))

    assert call() == PASS
    assert call(meld_points={"pinochle": 500, "double_pinochle": 1000}).amount >= 400


@every_level
def test_with_one_call_a_bot_bids_high_unless_it_is_last(bot):
    rules = rules_of(dealer_last=True, one_bid_each=True)
    hand = "AH TH KH 9H QH AS AC AD TS 9C JD 9S"
    assert bot.choose(sight_of(game_with("", hand, rules=rules))).amount >= 200
    game = game_with("AH AH TH TH JH 9H AS AS AC AC TS TC", rules=rules, words="- - 100")
    assert bot.choose(sight_of(game)) == Bid(110)


@every_level
def test_a_weak_dealer_takes_the_stuck_bid_or_passes_the_deal_out(bot):
    def call(**given):
        rules = rules_of(dealer_last=True, min_bid=250, **given)
        return bot.choose(sight_of(game_with(WEAK, rules=rules, words="- - -")))

    assert call(stuck_bid=200) == Bid(200)
    assert call(all_pass="redeal") == PASS


@every_level
def test_a_bot_bids_in_hundreds(bot):
    game = game_with("", ALL_TRUMPS, rules=rules_of(hundreds_from=100), words="100")
    assert bot.choose(sight_of(game)).amount % 100 == 0


@every_level
def test_a_bot_asks_for_a_redeal(bot):
    game = Game(new_hand(NINES_DEAL, 1, rules_of(misdeal_nines=5)))
    assert bot.choose(sight_of(game)) == Redeal()


def test_the_first_lead_is_trump_in_play_outs_and_another_shows_none():
    rules = rules_of(lead_trump=True)
    hands = Playouts(trump_first(counts(game_with(STRONG, rules=rules)), SUITS.index("H")), 0, rules)
    assert 0 < hands.legal()[0] < 64
    game = game_with(ALL_TRUMPS, rules=rules, words="10 - - - S AH")
    assert {"AS", "9S"} <= knowledge(game.sight(1)).lacks[0]


@every_level
def test_a_bot_breaks_a_meld_rather_than_bury_a_forbidden_trump(bot):
    rules = rules_of(kitty=True, bury_trump=False)
    game = game_with(
        "AH TH TH KH JH JH AS AC AD JD JD", "", "", "", "QS QS KS KC", rules=rules, words="10 - - - H"
    )
    assert all(card[1] != "H" for card in bot.choose(sight_of(game)).cards)
    held = appraisal.counts_of(game.hand.held[0])[None]
    assert not exchange.declarers_discards(held, "H", rules)[0, [face[1] == "H" for face in FACES]].any()


@every_level
def test_a_bot_shoots_only_when_it_pays(bot):
    def move(hand, points):
        return bot.choose(sight_of(game_with(hand, rules=rules_of(moon=points), words="10 - - - H")))

    assert move(ALL_TRUMPS, 500) == Shoot()
    assert isinstance(move(ALL_TRUMPS, 100), Play)
    assert isinstance(move("AH TH KH QH JH 9S 9S 9C 9C JD QD KC", 500), Play)


def test_the_expert_shoots_a_likely_moon_and_says_why():
    game = game_with("AH AH TH TH KH KH AS AS TS AC AC KS", rules=rules_of(moon=500), words="10 - - - H")
    sight = replace(sight_of(game), scores=None)
    assert not moon.surely_pays(sight)
    move, reason = expert.hint(sight)
    assert move == Shoot()
    assert reason.values["chance"] > 80


@every_level
def test_a_defender_stops_the_moon_and_a_partner_saves_it(bot):
    hands = "AH AH TH TH KH KH QH QH JH JH 9H 9S", "AS JS 9S", "AS TS KS", "QS QS"
    game = game_with(*hands, rules=rules_of(moon=500), words="10 - - - H shoot 9S")
    assert bot.choose(sight_of(game)) == Play("AS")
    assert bot.choose(sight_of(after(game, "JS"))) == Play("AS")


@pytest.mark.parametrize("seed", range(12))
def test_play_outs_score_as_the_rules_do(seed):
    rng = random.Random(seed)
    rules = rules_of(moon=rng.choice([100, 500]), set_to_others=True, meld_needs_trick=seed > 5)
    words = f"{rng.choice([200, 3000])} - - - H" + " shoot" * (seed % 2)
    game = game_with(ALL_TRUMPS if seed % 3 else STRONG, rules=rules, seed=seed, words=words)
    sight = replace(sight_of(game), scores=None)
    hands = Playouts(trump_first(counts(game), SUITS.index("H")), 0, rules)
    while game.hand.board.to_act is not None:
        game = game.after(move := random_move(game, rng))
        hands.play(face_of(move.card, SUITS.index("H")))
    usual = contracts.of_play(sight, 0, hands, np.array([game.sheet[0].meld])).value(sight.board.contract)
    worth = expert_moon.played_out(sight, hands) if sight.board.moon else usual
    assert worth[0] == game.scores[0] - game.scores[1]


def chance_of_winning(scores, changes, declarer=0, hands_left=0, **given):
    game = game_with(rules=rules_of(**given), words="10 - - -")
    sight = replace(game.sight(0), scores=scores, hands_left=hands_left)
    won = result_value.value(replace(sight, scores=(9000, 0)), 0, np.array([10, 10]))
    worth = result_value.value(sight, declarer, np.array(changes)) - 0.1 * (changes[0] - changes[1])
    return round(float(worth / won), 6)


def test_the_expert_knows_how_the_game_ends():
    assert 0 < chance_of_winning((100, 0), (100, 190)) < 1
    assert chance_of_winning((100, 0), (100, 190), hands_left=1) == 1
    assert chance_of_winning((100, 0), (100, 200), hands_left=1) == 0.5
    assert chance_of_winning((100, 0), (100, 210), hands_left=1) == 0
    assert chance_of_winning((-300, -400), (-200, 50), lose_at=500) == 0
    assert chance_of_winning((950, 0), (100, 200), declarer=1) == 1
    assert chance_of_winning((950, 0), (100, 200), declarer=1, bid_to_win=True) < 1
    assert chance_of_winning((1500, 0), (-100, 200), bid_to_win=True) < 1
    assert chance_of_winning((950, 2000), (100, 200), bid_to_win=True) == 1


def test_a_sight_has_the_hands_left():
    assert game_with().sight(0).hands_left == 0
    game = game_with(rules=rules_of(hands=4))
    assert game.sight(0).hands_left == 4
    assert replace(game, agreed_hands=1).sight(0).hands_left == 1


def test_a_bot_that_counts_heeds_the_ending():
    def caution(scores, hands_left=0, **given):
        sight = game_with(rules=rules_of(**given), words="200").sight(1)
        return extra_caution(replace(sight, scores=scores, hands_left=hands_left), 210)

    assert caution((500, -400)) == caution((990, -400)) == 0
    assert caution((900, 900)) < caution((800, 0)) < 0 < caution((0, 950))
    assert caution((900, 0), bid_to_win=True) < 0 < caution((0, -400), lose_at=500)
    assert caution((100, 0), hands_left=1) < 0 < caution((0, 300), hands_left=1)


def test_hints_forecasts_and_verdicts_cope_with_the_new_moves():
    game = Game(new_hand(NINES_DEAL, 1, rules_of(misdeal_nines=5, run_extra=40)))
    move, reason = expert.hint(sight_of(game))
    assert move == Redeal() and "nines" in reason.template
    assert forecast(game.sight(0), "H")["H"].meld == meld_points(NINES_DEAL[0], "H", game.hand.board.rules)
    game = game_with(ALL_TRUMPS, rules=rules_of(moon=500), words="10 - - - H")
    assert verdict.better_card(sight_of(game), "AH") is None
    assert "every trick" in expert.hint(sight_of(after(game, "shoot")))[1].template
    assert "stops the moon" in expert.hint(sight_of(after(game, "shoot AH")))[1].template


def test_the_arena_scores_a_void_deal_as_nothing():
    rules = rules_of(dealer_last=True, all_pass="redeal", min_bid=1000)
    assert duplicate("normal", "easy", rules, 0)[0] == 0


async def test_a_bot_shoots_before_it_lays_down(room):
    room.presets = (deal_with(ALL_TRUMPS),)
    players = await room.table(people=(1,), rules={"moon": 500})
    view = await room.play(players)
    assert view["last_hand"]["moon"]
    assert len(view["laid_down"]["cards"]) == 12
