import pytest

from pinochle_protocol.errors import Refusal
from pinochle_protocol.house import DEFAULT
from pinochle_server.rules.public_hand import Board
from pinochle_server.rules.tricks import check_card, lay, legal_cards, winning_play


def board(trick):
    return Board(0, 0, DEFAULT, (0, 0), stage="play", trump="H", trick=tuple(enumerate(trick.split())))


@pytest.mark.parametrize(
    ("trick", "hand", "legal"),
    [
        ("KH", "AH KH 9H AS", "AH"),
        ("AH", "AH KH 9H AS", "AH KH 9H"),
        ("KS", "AS 9S AH", "AS 9S"),
        ("KS TH", "AH 9H 9C", "AH 9H 9C"),
        ("TH 9H", "AH KH", "AH"),  # even over a partner
        ("9H TH", "AH KH", "AH"),  # the highest card, not the one led
        ("KH", "AS 9C", "AS 9C"),
        ("", "AH AH 9C", "AH 9C"),
    ],
)
def test_legal_cards(trick, hand, legal):
    assert legal_cards(board(trick), hand.split()) == tuple(legal.split())


@pytest.mark.parametrize(
    ("card", "rule"), [("AS", "follow suit: hearts"), ("KH", "beat the highest"), ("9C", "do not hold")]
)
def test_a_refusal_names_the_rule(card, rule):
    with pytest.raises(Refusal, match=rule):
        check_card(board("KH"), ["AH", "KH", "AS"], card)


@pytest.mark.parametrize(
    ("trick", "winner"),
    [("KS TS QS 9S", 1), ("AS AS TS 9S", 0), ("AS 9H AC AD", 1), ("9S AC AD TC", 0), ("AS JH QH QH", 2)],
)
def test_who_wins(trick, winner):
    assert winning_play(board(trick).trick, "H")[0] == winner


def test_the_winner_takes_the_counters_and_leads():
    taken = lay(board("KS AS QS"), 3, "TS", ())
    assert (taken.taken, taken.to_act, taken.trick) == ((0, 30), 1, ())
