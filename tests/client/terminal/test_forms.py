"""The screens under each form of the game."""

import re

import pytest
from msgspec.structs import replace

from pinochle_protocol import requests
from pinochle_protocol.house import PRESETS, Rules, parse_rules
from pinochle_server.rules.deal import written
from tests.support.games import deal_with
from tests.support.tables import table_at
from tests.support.terminal import DOWN, ENTER, ESCAPE, RIGHT, UP

DOUBLE = {"rules": PRESETS["double-deck"], "deal": "demo-double-deck"}
THREE = {"rules": PRESETS["three-handed"], "deal": "demo-three-handed"}


@pytest.mark.parametrize("size", [(80, 24), (40, 16)])
def test_each_of_24_cards_shows_its_rank_above_its_suit(stage, size):
    rules = replace(DOUBLE["rules"], pass_cards=4, dealer_last=False)
    table = table_at("trump", words="500 - - - H JD,JD,QS,QS", rules=rules, deal=DOUBLE["deal"])
    lines = stage(table, size=size).text.splitlines()
    [row] = [number for number, line in enumerate(lines) if len(re.findall("[♠♥♣♦]", line)) == 24]
    ranks = re.findall("10|[AKQJT]", lines[row - 1])
    shown = [
        rank.replace("10", "T") + "SHCD"["♠♥♣♦".index(suit)]
        for rank, suit in zip(ranks, re.findall("[♠♥♣♦]", lines[row]), strict=True)
    ]
    assert sorted(shown) == sorted(table.game.hand.held[0])


@pytest.mark.parametrize("size", [(80, 24), (150, 45), (40, 16)])
def test_no_figure_is_long_with_short_scores(stage, size):
    shown = stage(size=size)
    for phase in ("bidding", "meld", "play", "scored"):
        table = table_at(phase, hints=True, turn_seconds=0, **DOUBLE)
        board = table.game.hand.board
        long = {amount for _seat, amount in board.bids} | {5000, 1500, *board.taken, *table.game.scores}
        long |= {meld.points for melds in board.melds or () for meld in melds if meld.points > 60}
        text = shown.show(table) + shown.type("m") + shown.type(ESCAPE) + shown.type("?")
        assert not {*map(int, re.findall(r"\d{3,}", text))} & long - {500, 100, 150, 200, 300}, text
        shown.type(ESCAPE)
    assert re.search(r"bid \d\d\b", shown.text)


def test_the_arrows_go_by_fifties_above_600(stage):
    shown = stage(table_at("bidding", words="590 - -", **DOUBLE))
    assert "60 or more" in shown.text
    shown.type(UP * 3 + DOWN + ENTER)
    assert shown.moves[0].amount == 650


def test_three_players_have_no_teams(stage):
    shown = stage()
    for phase in ("waiting", "bidding", "meld", "play", "scored", "over"):
        text = shown.show(table_at(phase, **THREE))
        assert "Cy" in text and not re.search(r"\bUs\b|Them|team|[Pp]artner|North", text), text


@pytest.mark.parametrize(
    ("rules", "why"),
    [
        (Rules(meld_to_save=500), "under 500 in melds"),
        (Rules(marriage_for_trump=True, dealer_last=True), "no marriage"),
    ],
)
def test_a_hand_that_ends_early_says_why(stage, rules, why, tmp_path):
    deal = deal_with("9C 9C 9D 9D 9S 9S TC TC TD TD TS TS")
    (file := tmp_path / "one.deals").write_text(written(deal))
    words = "- - - 10 - - -" if rules.dealer_last else "10 - - - H"
    assert why in stage(table_at("scored", words=words, rules=rules, deal=str(file))).text


def test_two_rules_that_cannot_go_together_are_shown_and_not_sent(stage):
    shown = stage(table_at("waiting"))
    assert "Nothing differs" in shown.type("r")
    text = shown.type(DOWN + RIGHT * 2)
    assert "When everyone passes" in text and "Deck" not in text
    shown.type(DOWN * 3 + RIGHT + ENTER)
    assert 'only with "The dealer speaks' in shown.text
    assert not [each for each in shown.wire.sent if isinstance(each, requests.Configure)]
    shown.type(UP + RIGHT + ENTER)
    [sent] = [each for each in shown.wire.sent if isinstance(each, requests.Configure)]
    assert sent.rules == {"dealer_last": True, "all_pass": "redeal"}


def test_a_rule_is_typed_in_the_figures_of_the_chosen_game(stage):
    shown = stage(table_at("waiting"), size=(100, 40))
    text = shown.type("r" + RIGHT * 2 + DOWN + RIGHT * 7)
    assert "Double deck" in text and not re.search("Players|kitty|Points for cards", text)
    assert re.search(r"Points to win\s+◀\s+500\s", text)
    shown.type(DOWN + "5" + ENTER)
    assert re.search(r"Points to win.*\n.*Type a whole number from 10 to 1000\.", shown.text)
    shown.type("350" + ENTER)
    [sent] = [each for each in shown.wire.sent if isinstance(each, requests.Configure)]
    assert parse_rules(sent.rules) == replace(PRESETS["double-deck"], target=3500)


def test_a_rule_is_sent_as_it_shows_under_short_scores(stage):
    shown = stage(table_at("waiting", rules=Rules(target=1005, short_scores=True)), size=(100, 40))
    assert re.search(r"Points to win\s+◀\s+100\s", shown.type("r"))
    shown.type(ENTER)
    [sent] = [each for each in shown.wire.sent if isinstance(each, requests.Configure)]
    assert parse_rules(sent.rules).target == 1000
