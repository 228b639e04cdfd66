"""The double deck, the kitty, three players, and hands that end early."""

import random
from collections import Counter
from math import comb

import pytest
from msgspec.structs import replace

from pinochle_protocol.errors import Refusal
from pinochle_protocol.house import PRESETS, Rules, changed, parse_rules, version_needed
from pinochle_protocol.view import Meld, MeldBid, Result
from pinochle_server.rules import meld_bids, moves, scoring
from pinochle_server.rules.deal import shuffled
from pinochle_server.rules.game_form import FORMS, form_of
from pinochle_server.rules.hand import legal_moves
from pinochle_server.rules.melds import find_melds, meld_points
from pinochle_server.rules.odds import holdings, odds
from pinochle_server.rules.public_hand import Board
from tests.support.games import after, game_with, random_move

DOUBLE, THREE = Rules(deck="double"), Rules(players=3, kitty=True)
RUN = "AH TH KH QH JH"
NO_MELD = "9C 9C 9D 9D 9S 9S TC TC TD TD TS TS"


def legal(game):
    return legal_moves(game.hand.board, game.hand.held[game.hand.board.to_act])


def finished(game):
    rng = random.Random(1)
    while not game.sheet:
        game = game.after(random_move(game, rng))
    return game


def test_the_new_rules_are_off_by_default_and_need_version_2():
    on = {"deck": "double", "players": 3, "fifties_from": 50, "meld_to_save": 10, "tricks_to_save": 10}
    on |= dict.fromkeys(("kitty", "marriage_for_trump", "short_scores"), True)
    assert all(changed(parse_rules({name: value})) == {name: value} for name, value in on.items())
    assert {version_needed(parse_rules({name: value})) for name, value in on.items()} == {2}
    assert version_needed(parse_rules({"preset": "racehorse", "deck": "single"})) == 1


def test_the_presets():
    both = dict.fromkeys(("dealer_last", "pass_is_final", "must_trump", "must_beat", "throw_in"), True)
    double = {"deck": "double", "target": 5000, "min_bid": 500, "fifties_from": 600}
    double |= {"meld_to_save": 200, "tricks_to_save": 200, "marriage_for_trump": True, "short_scores": True}
    three = {"players": 3, "target": 1500, "min_bid": 250, "kitty": True, "meld_needs_trick": True}
    assert (changed(PRESETS["double-deck"]), changed(PRESETS["three-handed"])) == (
        both | double,
        both | three,
    )


@pytest.mark.parametrize(
    "given",
    [
        {"deck": "double", "players": 3},
        {"deck": "double", "kitty": True},
        {"players": 3, "pass_cards": 3},
        {"kitty": True, "pass_cards": 4},
        {"short_scores": True, "counters": "classic"},
        {"deck": "triple"},
        {"players": 6},
        {"fifties_from": 620},
        {"fifties_from": 3050},
        {"meld_to_save": 15},
        {"meld_to_save": 510},
        {"tricks_to_save": 15},
        {"tricks_to_save": 260},
    ],
)
def test_what_is_forbidden_is_malformed_and_each_rule_at_fault_is_named(given):
    with pytest.raises(Refusal) as refused:
        parse_rules(given)
    assert refused.value.code == "malformed" and all(name in str(refused.value) for name in given)


@pytest.mark.parametrize(
    ("rules", "sizes", "sides"),
    [
        (DOUBLE, [20] * 4, (0, 1, 0, 1)),
        (THREE, [15, 15, 15, 3], (0, 1, 2)),
        (Rules(players=3), [16] * 3, (0, 1, 2)),
        (Rules(kitty=True), [11] * 4 + [4], (0, 1, 0, 1)),
    ],
)
def test_the_deal(rules, sizes, sides):
    deal = shuffled(form_of(rules), random.Random(1))
    assert ([*map(len, deal)], form_of(rules).sides) == (sizes, sides)
    ranks, copies = ("ATKQJ", 4) if rules == DOUBLE else ("ATKQJ9", 2)
    assert Counter(sum(deal, ())) == {rank + suit: copies for rank in ranks for suit in "CDHS"}


@pytest.mark.parametrize(
    ("name", "cards", "values"),
    [
        ("run", RUN, (150, 1500, 2250, 3000)),
        ("pinochle", "JD QS", (40, 300, 600, 900)),
        ("aces", "AC AD AH AS", (100, 1000, 1500, 2000)),
        ("kings", "KC KD KH KS", (80, 800, 1200, 1600)),
        ("queens", "QC QD QH QS", (60, 600, 900, 1200)),
        ("jacks", "JC JD JH JS", (40, 400, 600, 800)),
    ],
)
def test_a_multiple_replaces_the_smaller_values(name, cards, values):
    for times, prefix in enumerate(("", "double_", "triple_", "quadruple_"), 1):
        [meld] = find_melds(cards.split() * times, "H", DOUBLE)
        assert (meld.name, meld.points, sorted(meld.cards)) == (
            prefix + name,
            values[times - 1],
            sorted(cards.split() * times),
        )


@pytest.mark.parametrize(
    ("cards", "trump", "points"),
    [
        ("AH TH KH KH KH QH QH QH JH", "H", 230),
        ("JD JD JD QS QS QS KS", "C", 620),
        ("AC AC AC AD AD AD AH AH AH AS AS", "C", 1000),
        ("KH QH " * 4, "H", 160),
        ("KH QH " * 3, "C", 60),
    ],
)
def test_double_deck_melds(cards, trump, points):
    assert meld_points(cards.split(), trump, DOUBLE) == points


def test_the_double_deck_has_bids_to_5000_and_20_for_the_last_trick():
    assert legal(game_with(rules=DOUBLE, words="5000")).min_bid is None
    with pytest.raises(Refusal, match="highest bid is 5000"):
        game_with(rules=DOUBLE, words="5010")
    board = finished(game_with(rules=DOUBLE)).hand.board
    last = board.form.sides[board.tricks[-1].winner]
    cards = [
        card for trick in board.tricks if board.form.sides[trick.winner] == last for _, card in trick.cards
    ]
    assert board.taken[last] == 20 + 10 * sum(card[0] in "ATK" for card in cards)


@pytest.mark.parametrize(
    ("calls", "least", "lowest"), [("590", 10, 600), ("600", 10, 650), ("650", 10, 700), ("", 610, 650)]
)
def test_fifties(calls, least, lowest):
    game = game_with(rules=Rules(fifties_from=600, min_bid=least), words=calls)
    assert legal(game).min_bid == lowest
    with pytest.raises(Refusal, match="Above 600, a bid must be a multiple of 50"):
        after(game, str(lowest + 10))


@pytest.mark.parametrize(
    ("calls", "meaning"),
    [
        ("500", MeldBid(500, "declare")),
        ("510", MeldBid(510, "aces")),
        ("- 520", MeldBid(520, "meld", 200)),
        ("540", MeldBid(540, "meld", 400)),
        ("500 510", MeldBid(510, "declare")),
        ("510 - 540", MeldBid(540, "meld", 300)),
        ("560 600", None),
        ("500 510 520 530 560", MeldBid(500, "declare")),  # only a first bid counts
    ],
)
def test_meld_bids(calls, meaning):
    board = game_with(rules=PRESETS["double-deck"], words=calls).hand.board
    assert meld_bids.made(board).get(board.bids[-1][0]) == meaning
    assert meld_bids.made(replace(board, rules=Rules(min_bid=500))) == {}


def test_the_kitty_is_shown_and_taken_then_trump_is_named_and_any_cards_buried():
    game = game_with("AH TH KH QH", "", "", "JH AS AS", rules=THREE, words="250 -")
    assert game.hand.board.kitty is None
    game = after(game, "-")
    assert (game.hand.board.kitty, len(game.hand.held[0])) == (("JH", "AS", "AS"), 18)
    game = after(game, "H")
    assert (legal(game).bury, game.hand.board.melds) == (3, None)
    for cards, cause in (("AS,AS", "exactly 3"), ("AS,AS,AS", "do not hold")):
        with pytest.raises(Refusal, match=cause):
            after(game, f"b:{cards}")
    kept, broken = after(game, "b:AS,AS," + game.hand.held[0][0]), after(game, "b:AS,AS,JH")
    assert ["run" in [meld.name for meld in each.hand.board.melds[0]] for each in (kept, broken)] == [
        True,
        False,
    ]


def test_buried_counters_come_with_the_last_trick_and_are_no_trick():
    weak, kitty = "9C 9C 9D 9D 9H 9H 9S 9S JC JC JD JD JH JH JS", "AS AS TS"
    rules = replace(THREE, meld_needs_trick=True, must_beat=True, must_trump=True)
    game = game_with(weak, "", "", kitty, rules=rules, words="10 - - S b:AS,AS,TS")
    assert game.hand.board.taken == (0, 0, 0)
    while not game.sheet:  # the declarer spends its trumps under higher ones
        cards = legal(game).cards
        game = game.after(moves.Play(cards[-1]))
    assert 0 not in {trick.winner for trick in game.hand.board.tricks}
    assert (game.sheet[0].tricks[0], game.sheet[0].meld[0], sum(game.sheet[0].tricks)) == (30, 0, 250)


@pytest.mark.parametrize(
    "move", [moves.Give(("AH",)), moves.Bury(("AH",)), moves.Bury(("AH", "9S")), moves.Play("AH")]
)
def test_a_move_reads_back_as_it_was_written(move):
    assert moves.read(moves.written(move)) == move


def test_two_defenders_score_separately():
    score = finished(game_with(rules=Rules(players=3), words="3000 - - H")).sheet[0]
    assert score.change == (-3000, score.meld[1] + score.tricks[1], score.meld[2] + score.tricks[2])


@pytest.mark.parametrize(
    ("scores", "winner"),
    [
        ((1000, 1200, 1100), 0),
        ((990, 1100, 1200), 2),
        ((990, 1100, 1100), None),
        ((0, 1000, 990), 1),
        ((990, 0, 0), None),
    ],
)
def test_who_of_three_wins(scores, winner):
    assert scoring.winner(scores, Board(0, None, THREE, (), declarer=0)) == winner


@pytest.mark.parametrize(
    ("scores", "seat", "winner"), [((900, 10, 20), 0, 2), ((50, 0, 50), 1, 2), ((50, 50, 0), 2, 0)]
)
def test_a_forfeit_among_three(scores, seat, winner):
    game = finished(game_with(rules=THREE))
    game = replace(game, sheet=(replace(game.sheet[0], change=scores),))
    assert game.forfeited(seat).result == Result(winner, "forfeit", seat)


def test_trump_needs_a_marriage_and_the_kitty_counts():
    rules = Rules(marriage_for_trump=True)
    score = game_with(NO_MELD, RUN, rules=rules, words="200 - - -").sheet[0]
    assert (score.trump, score.thrown_in, score.tricks, score.change, score.lacked) == (
        None,
        True,
        (0, 0),
        (-200, 0),
        "marriage",
    )
    game = game_with(
        NO_MELD[:-6] + " KH", "", "", "", "QH AC AC AD", rules=replace(rules, kitty=True), words="200 - - -"
    )
    assert legal(game).suits == ("H",)
    with pytest.raises(Refusal, match="To name spades"):
        after(game, "S")


@pytest.mark.parametrize(("least", "theirs"), [(150, True), (500, False)])
def test_declarers_with_too_little_meld_lose_the_bid_at_once(least, theirs):
    partner = "9H AC AC AD AD AS AS JC JC JS JS TH"
    game = game_with(NO_MELD, RUN, partner, rules=Rules(meld_to_save=least), words="200 - - - H")
    score = game.sheet[0]
    assert (score.thrown_in, score.lacked, score.tricks, score.meld[0]) == (True, "meld", (0, 0), 0)
    assert score.change == (-200, score.meld[1]) and (score.meld[1] >= 150) == theirs == bool(
        game.hand.board.melds[1]
    )


def test_meld_is_saved_only_once_cards_are_buried():
    game = game_with(
        RUN, "JH AC AC", "", "9C 9C 9D", rules=replace(THREE, meld_to_save=150), words="200 - - H"
    )
    assert not after(game, "b:9C,9C,9D").sheet
    assert after(game, "b:9C,9C,JH").sheet[0].lacked == "meld"


def test_giving_up_leaves_the_others_their_melds_if_enough():
    for least, scored in ((100, True), (500, False)):
        rules = Rules(throw_in=True, meld_to_save=least, tricks_to_save=100)
        score = game_with(f"{RUN} {RUN}", "AC AD AS JD JD QS QS", rules=rules, words="200 - - - H x").sheet[0]
        assert (score.change[0], score.change[1] >= 300, score.thrown_in, score.lacked) == (
            -200,
            scored,
            True,
            None,
        )


@pytest.mark.parametrize(
    ("taken", "change"), [((200, 300), (1200, 500)), ((190, 310), (-500, 510)), ((310, 190), (1310, 0))]
)
def test_tricks_to_save(taken, change):
    melds = (Meld("double_aces", (), 1000),), (Meld("some", (), 200),), (), ()
    board = Board(
        0, None, PRESETS["double-deck"], taken, "scored", declarer=0, contract=500, trump="H", melds=melds
    )
    assert scoring.score_hand(board).change == change


@pytest.mark.parametrize("form", FORMS.values(), ids=lambda form: form.name)
def test_the_odds_are_those_of_each_form(form):
    rng, seen = random.Random(1), Counter()
    for _ in range(4000):
        seen.update(holdings(shuffled(form, rng)[0], form.deck))
    assert seen.keys() <= odds(form).keys()
    assert {name: seen[name] / 4000 for name in odds(form)} == pytest.approx(odds(form), abs=0.03)


def test_the_rarest_odds_are_exact():
    assert odds(form_of(DOUBLE))["quadruple_run"] == pytest.approx(4 / comb(80, 20), abs=0)
