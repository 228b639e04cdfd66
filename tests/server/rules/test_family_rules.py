"""The house rules that families add: each by an example, and all together in random games."""

import random
from collections import Counter
from functools import reduce

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from pinochle_protocol.errors import Refusal
from pinochle_protocol.house import PRESETS, parse_rules, version_needed
from pinochle_protocol.own_view import LegalBids, LegalBury, LegalGive, LegalSuits
from pinochle_protocol.view import Trick
from pinochle_server.rules import moves, scoring
from pinochle_server.rules.game import Game
from pinochle_server.rules.game_form import form_of
from pinochle_server.rules.hand import after, legal_moves, new_hand
from pinochle_server.rules.house_rules_check import checked_rules
from pinochle_server.rules.melds import find_melds, meld_points
from pinochle_server.rules.public_hand import Board
from pinochle_server.rules.tricks import points_in_play
from tests.support.family_rules import NINES_DEAL, any_rules, dealt


def hand_after(words, deal=None, **given):
    rules = checked_rules(given)
    start = new_hand(deal or dealt(random.Random(1), rules), 0, rules)
    return reduce(after, map(moves.read, words.split()), start)


def legal(hand):
    return legal_moves(hand.board, hand.held[hand.board.to_act])


@pytest.mark.parametrize(
    ("cards", "rules", "points"),
    [
        ("AH TH KH KH QH JH", {"run_extra": 40}, 190),
        ("AH TH KH KH QH QH JH", {"run_extra": 40}, 230),
        ("AH TH KH KH QH QH JH", {"run_extra": 10}, 170),
        ("KH KH QH", {"run_extra": 40}, 40),
        ("AH TH KH QH JH JD QS", {"meld_points": {"run": 250, "pinochle": 150}}, 400),
        ("AH TH KH QH JH " * 2, {"meld_points": {"run": 250}}, 1500),
        ("AH TH KH QH JH", {"meld_points": {"run": 0}}, 40),
    ],
)
def test_meld_values(cards, rules, points):
    assert meld_points(cards.split(), "H", checked_rules(rules)) == points


def test_a_run_lists_its_extra_cards_and_a_worthless_meld_is_not_shown():
    rules = checked_rules({"run_extra": 40, "meld_points": {"dix": 0}})
    [run] = find_melds(["AH", "TH", "KH", "KH", "QH", "JH", "9H"], "H", rules)
    assert (run.name, run.cards.count("KH"), len(run.cards)) == ("run", 2, 6)


@pytest.mark.parametrize(
    ("given", "named"),
    [
        ({"all_pass": "redeal"}, "all_pass dealer_last"),
        ({"stuck_bid": 100, "min_bid": 250}, "stuck_bid dealer_last"),
        ({"preset": "racehorse", "stuck_bid": 250}, "stuck_bid min_bid"),
        ({"preset": "racehorse", "stuck_bid": 200, "all_pass": "redeal"}, "stuck_bid all_pass"),
        ({"deck": "double", "misdeal_nines": 5}, "misdeal_nines deck"),
        ({"run_extra": 40, "marriage_in_run": True}, "run_extra marriage_in_run"),
        ({"bury_trump": False}, "bury_trump kitty"),
        ({"meld_points": {"pinochle": 400}}, "double_pinochle pinochle"),
        ({"meld_points": {"rum": 400}}, "meld_points rum"),
        ({"meld_points": {"run": 155}}, "meld_points run"),
    ],
)
def test_what_cannot_be_played_is_refused_by_name(given, named):
    with pytest.raises(Refusal) as refusal:
        checked_rules(given)
    assert refusal.value.error.code == "malformed"
    assert all(name in refusal.value.error.message for name in named.split())


def test_no_meld_values_are_the_default():
    assert version_needed(parse_rules({"meld_points": {}})) == 1


def test_the_auctions_variants():
    assert legal(hand_after("- - -", preset="racehorse", stuck_bid=200)) == LegalBids(200, 3000, False)
    assert legal(hand_after("- -", preset="racehorse", stuck_bid=200)).min_bid == 250
    assert legal(hand_after("- - - 200", dealer_last=True, min_bid=250, stuck_bid=200)).min_bid == 250
    assert [
        legal(hand_after(bid, fifties_from=300, hundreds_from=400)).min_bid for bid in ("300", "400")
    ] == [350, 500]
    board = hand_after("200 300 - 310", one_bid_each=True).board
    assert (board.stage, board.declarer, board.to_act) == ("trump", 3, 3)
    assert hand_after("200 300 - -", one_bid_each=True).board.declarer == 1


def test_who_deals_after_a_deal_is_thrown_out():
    passed = Game(hand_after("- - - -", preset="racehorse", all_pass="redeal")).redealt(NINES_DEAL)
    misdealt = Game(hand_after("200 redeal", NINES_DEAL, misdeal_nines=5)).redealt(NINES_DEAL)
    assert [(game.hand.board.dealer, game.number, game.sheet) for game in (passed, misdealt)] == [
        (1, 1, ()),
        (0, 1, ()),
    ]


@pytest.mark.parametrize(
    ("calls", "nines", "can"), [("200", 6, True), ("200", 7, False), ("200 - 210 220 230", 5, False)]
)
def test_a_misdeal_needs_the_nines_and_a_first_call(calls, nines, can):
    assert legal(hand_after(calls, NINES_DEAL, misdeal_nines=nines)).can_redeal == can


def test_the_first_lead_and_the_burial_can_be_limited():
    assert {card[1] for card in legal(hand_after("200 - - - H", lead_trump=True)).cards} == {"H"}
    hand = hand_after("200 - - - H", kitty=True, bury_trump=False)
    trumps_first = sorted(hand.held[0], key=lambda card: card[1] != "H")
    with pytest.raises(Refusal, match="bury a trump"):
        after(hand, moves.Bury((trumps_first[0], *trumps_first[-3:])))
    assert after(hand, moves.Bury(tuple(trumps_first[-4:]))).board.stage == "play"


def played_out(contract, winners, taken, moon=False, **given):
    tricks = tuple(Trick((), winner) for winner in winners)
    return Board(0, None, checked_rules(given), taken, "scored", (), 0, contract, tricks=tricks, moon=moon)


@pytest.mark.parametrize(
    ("contract", "winners", "taken", "change"),
    [
        (300, (0, 2), (250, 0), (500, 0)),
        (600, (0, 2), (250, 0), (-600, 0)),
        (200, (0, 1), (240, 10), (-500, 10)),
    ],
)
def test_the_moon(contract, winners, taken, change):
    board = played_out(contract, winners, taken, moon=True)
    assert scoring.score_hand(replace(board, rules=checked_rules({"moon": 500}))).change == change


def test_a_set_can_go_to_the_others():
    score = scoring.score_hand(played_out(300, (0, 1), (150, 100), set_to_others=True))
    assert (score.change, score.is_made) == ((0, 400), False)


@pytest.mark.parametrize(
    ("scores", "contract", "rules", "winner"),
    [
        ((900, 1100), 100, {"bid_to_win": True}, None),
        ((1000, 1100), 100, {"bid_to_win": True}, 0),
        ((1000, 900), 300, {"bid_to_win": True}, None),
        ((-500, 0), 300, {"lose_at": 500}, 1),
        ((-490, 0), 300, {"lose_at": 500}, None),
        ((-500, 10, 20), 300, {"lose_at": 500, "players": 3}, 2),
        ((-500, 20, 20), 300, {"lose_at": 500, "players": 3}, None),
    ],
)
def test_how_a_game_ends(scores, contract, rules, winner):
    board = played_out(contract, (0, 1), (150, 100, 0)[: len(scores)], **rules)
    assert scoring.winner(scores, board) == winner


def any_move(rng, hand):
    allowed = legal(hand)
    cards = hand.held[hand.board.to_act]
    if isinstance(allowed, LegalBids):
        choices = [moves.PASS] * 4 * allowed.can_pass + [moves.Redeal()] * 4 * allowed.can_redeal
        return rng.choice(choices + [moves.Bid(allowed.min_bid)] * bool(allowed.min_bid))
    if isinstance(allowed, LegalSuits):
        return moves.Trump(rng.choice(allowed.suits))
    if isinstance(allowed, LegalGive):
        return moves.Give(tuple(rng.sample(cards, allowed.give)))
    if isinstance(allowed, LegalBury):
        return moves.Bury(tuple(sorted(cards, key=lambda card: card[1] == hand.board.trump)[: allowed.bury]))
    others = [moves.Shoot()] * allowed.can_shoot + [moves.ThrowIn()] * allowed.can_throw_in
    return rng.choice([*map(moves.Play, allowed.cards), *others])


def check_the_points(board, score):
    rules = board.rules
    side = scoring.declarers(board)
    assert sum(board.taken) == (0 if board.thrown_in else points_in_play(rules))
    bonus = score.contract if score.paid_to_others else 0
    for each, change in enumerate(score.change):
        earned = score.meld[each] + score.tricks[each]
        if each != side:
            is_saved = board.thrown_in or board.taken[each] >= rules.tricks_to_save
            assert change == bonus + (earned if is_saved else 0)
        elif score.is_made:
            assert change == earned >= score.contract
        elif score.moon and any(board.form.sides[trick.winner] != side for trick in board.tricks):
            assert change == -max(rules.moon, score.contract)
        else:
            assert change == (0 if rules.set_to_others else -score.contract)


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(st.integers(), st.sampled_from(sorted(PRESETS)))
def test_under_any_rules_every_hand_ends_and_its_points_add_up(seed, preset):
    rng = random.Random(seed)
    rules = checked_rules(any_rules(rng, preset))
    game = Game(new_hand(dealt(rng, rules), 0, rules))
    for _move in range(2000):
        game = game.after(any_move(rng, game.hand))
        hand = game.hand
        in_play = [
            *(card for held in hand.held for card in held),
            *hand.aside,
            *(card for _, card in hand.board.plays),
        ]
        assert Counter(in_play) == Counter(form_of(rules).deck.cards)
        if hand.board.stage == "void":
            game = game.redealt(dealt(rng, rules))
        elif hand.board.stage == "scored":
            check_the_points(hand.board, game.sheet[-1])
            if game.result or len(game.sheet) == 3:
                return
            game = game.dealt(dealt(rng, rules))
    pytest.fail("three hands did not end")
