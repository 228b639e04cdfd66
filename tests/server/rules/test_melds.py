import pytest

from pinochle_protocol.house import DEFAULT
from pinochle_server.rules.melds import find_melds, meld_points
from pinochle_server.storage import deals_file


@pytest.mark.parametrize(
    ("cards", "trump", "points"),
    [
        ("QS KS KS", "H", 20),
        ("QS KS KS JD", "H", 60),
        ("AH TH KH QH JH", "H", 150),
        ("AH TH KH QH JH", "C", 20),
        ("AH TH KH KH QH JH", "H", 150),
        ("AH TH KH KH QH QH JH 9H 9H", "H", 210),
        ("KC QC KD QD KH QH KS QS", "D", 240),
        ("JC JC JD JD JH JH JS JS QS QS", "C", 700),
        ("TC TD TH TS 9C 9D 9S", "H", 0),
    ],
)
def test_worked_examples(cards, trump, points):
    assert meld_points(cards.split(), trump, DEFAULT) == points


@pytest.mark.parametrize(
    ("name", "cards", "points"),
    [
        ("run", "AH TH KH QH JH", 150),
        ("double_run", "AH AH TH TH KH KH QH QH JH JH", 1500),
        ("trump_marriage", "KH QH", 40),
        ("marriage", "KC QC", 20),
        ("dix", "9H", 10),
        ("aces", "AC AD AH AS", 100),
        ("kings", "KC KD KH KS", 80),
        ("queens", "QC QD QH QS", 60),
        ("jacks", "JC JD JH JS", 40),
        ("double_aces", "AC AC AD AD AH AH AS AS", 1000),
        ("double_kings", "KC KC KD KD KH KH KS KS", 800),
        ("double_queens", "QC QC QD QD QH QH QS QS", 600),
        ("double_jacks", "JC JC JD JD JH JH JS JS", 400),
        ("pinochle", "JD QS", 40),
        ("double_pinochle", "JD JD QS QS", 300),
    ],
)
def test_each_meld_alone(name, cards, points):
    [meld] = find_melds(cards.split(), "H", DEFAULT)
    assert (meld.name, " ".join(meld.cards), meld.points) == (name, cards, points)


def test_equal_melds_are_an_entry_each():
    names = [meld.name for meld in find_melds(["KC", "KC", "QC", "QC", "9H", "9H"], "H", DEFAULT)]
    assert names == ["marriage", "marriage", "dix", "dix"]


def test_the_rare_melds_set_holds_every_double():
    found = {
        meld.name
        for deal in deals_file.load("rare-melds")
        for hand in deal
        for meld in find_melds(hand, "H", DEFAULT)
    }
    assert {f"double_{name}" for name in ("run", "aces", "kings", "queens", "jacks", "pinochle")} <= found
