"""The reason that is given for a three-handed result, against the winner that the rules pick."""

from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from pinochle_client.text import results
from pinochle_protocol.house import PRESETS, Rules
from pinochle_protocol.view import HandScore, Result
from pinochle_server.rules import scoring
from pinochle_server.rules.game_form import form_of
from tests.support.tables import table_at

RULES = PRESETS["three-handed"]


@pytest.fixture
def view(stage):
    return stage().view_of(table_at("scored", deal="demo-three-handed", rules=RULES))


@pytest.mark.parametrize(
    ("scores", "reason"),
    [
        ((1500, 900, 900), "First to 1500, by 1500 to 900."),
        ((900, 1500, 900), "First to 1500, by 1500 to 900."),
        ((1500, 1600, 900), "Several reached 1500, so the bidder wins, 1500 to 1600."),
        ((1600, 1500, 900), "Several reached 1500, so the bidder wins, 1600 to 1500."),
        ((900, 1500, 1600), "Two reached 1500 and the bidder did not, so the higher wins, 1600 to 1500."),
    ],
)
def test_a_game_played_out_with_seat_0_the_last_bidder(view, scores, reason):
    winner = scoring.winner(scores, SimpleNamespace(declarer=0, form=form_of(RULES), rules=RULES))
    last_hand = replace(view.last_hand, declarer=0)
    over = replace(view, scores=scores, last_hand=last_hand, result=Result(winner, "score"))
    assert results.outcome(over)[1] == reason


@pytest.mark.parametrize(
    ("scores", "reason"),
    [
        ((300, 300, 0), "Ann ran out of time, so the higher of the others wins."),
        ((300, 0, 0), "Ann ran out of time. The others are level, so the next in turn wins."),
    ],
)
def test_a_forfeit_speaks_of_a_tie_only_if_the_others_are_level(view, scores, reason):
    assert results.outcome(replace(view, scores=scores, result=Result(1, "forfeit", 0)))[1] == reason


@pytest.mark.parametrize(
    ("score", "said"),
    [
        (HandScore(0, 300, "H", (100, 20), (500, 0), (600, 20), moon=True), "and shot the moon, making 600."),
        (HandScore(0, 300, "H", (100, 0), (240, 10), (-500, 10), moon=True), "missed a trick, losing 500."),
        (HandScore(0, 700, "H", (100, 20), (500, 0), (-700, 20), moon=True), "made 600: set, losing 700."),
        (
            HandScore(0, 300, "H", (100, 20), (150, 100), (0, 420), paid_to_others=True),
            "made 250: set, so the others gain 300.",
        ),
    ],
)
def test_verdicts_under_the_moon_and_a_set_that_pays(stage, score, said):
    view = stage().view_of(table_at("bidding", rules=Rules(moon=500, set_to_others=True)))
    assert results.account(view, score).endswith(said)


@pytest.mark.parametrize(
    ("scores", "change", "winner", "reason"),
    [
        ((1000, 1200), 300, 0, "The bid was made and 1000 reached"),
        ((-500, 1200), -300, 1, "A side that falls to minus 500 loses"),
        ((100, 1200), -300, 1, "The last hand is played"),
        ((1300, 1200), -300, 0, "The last hand is played"),
    ],
)
def test_the_target_is_the_reason_only_if_it_won(stage, scores, change, winner, reason):
    view = stage().view_of(table_at("bidding", rules=Rules(bid_to_win=True, lose_at=500, hands=5)))
    last_hand = HandScore(0, 300, "H", (0, 0), (0, 0), (change, 0))
    over = replace(view, scores=scores, last_hand=last_hand, result=Result(winner, "score"))
    assert results.outcome(over)[1].startswith(reason)
