import pytest
from msgspec import to_builtins

from pinochle_protocol.errors import Refusal
from pinochle_server.rules.game import Game
from pinochle_server.rules.hand import legal_moves, new_hand
from pinochle_server.rules.moves import Bid
from tests.support.games import after, deal_with

OPENING = Game(new_hand(deal_with(), dealer=1))


def test_the_dealer_speaks_first_and_must_bid():
    assert OPENING.hand.board.to_act == 1
    assert to_builtins(legal_moves(OPENING.hand.board, ())) == {
        "min_bid": 10,
        "max_bid": 3000,
        "can_pass": False,
    }
    with pytest.raises(Refusal, match="must open"):
        after(OPENING, "-")


@pytest.mark.parametrize(
    ("before", "amount", "rule"),
    [
        ("", 0, "lowest bid is 10"),
        ("", -10, "lowest bid is 10"),
        ("", 255, "multiple of 10"),
        ("", 3010, "highest bid is 3000"),
        ("", 2**64 - 1, "highest bid is 3000"),
        ("250", 250, "higher than 250"),
        ("250 -", 100, "higher than 250"),
    ],
)
def test_an_illegal_bid_names_its_rule(before, amount, rule):
    with pytest.raises(Refusal, match=rule) as refused:
        after(OPENING, before).after(Bid(amount))
    assert refused.value.code == "illegal"


@pytest.mark.parametrize(
    ("calls", "declarer", "contract"),
    [
        ("10 - -", None, None),
        ("10 - - -", 1, 10),
        ("10 20 - - -", 2, 20),  # the dealer may pass after opening
        ("10 - - 20 - 30 - -", None, None),  # seat 2 passed, and bids again
        ("10 - - 20 - 30 - - -", 2, 30),
    ],
)
def test_three_passes_after_a_bid_end_it(calls, declarer, contract):
    board = after(OPENING, calls).hand.board
    assert (board.declarer, board.contract) == (declarer, contract)
    assert board.stage == ("bidding" if declarer is None else "trump")


def test_nothing_is_higher_than_3000():
    board = after(OPENING, "3000").hand.board
    assert to_builtins(legal_moves(board, ())) == {"min_bid": None, "max_bid": 3000, "can_pass": True}


def test_the_declarer_names_any_suit_and_leads():
    board = after(OPENING, "10 20 - - - C").hand.board
    assert (board.trump, board.to_act, board.stage, len(board.melds)) == ("C", 2, "play", 4)
