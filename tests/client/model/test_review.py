"""The player's cards, on the review's page."""

import re

from msgspec.structs import replace

from pinochle_protocol import replies, requests
from pinochle_protocol.forecast import CostlyCard
from pinochle_protocol.house import DEFAULT
from tests.support.tables import table_at

COSTLY = CostlyCard(7, 31, "9S", "AS", 43)


def opened(stage, rules=DEFAULT, **fields):
    table = table_at("scored", rules=rules)
    shown = stage(table)
    names = "Ann", "Bo", "Cy", "Di"
    shown.wire.replies[requests.Review] = replies.Review((), names, table.game.sheet[0], 450, **fields)
    shown.type("r")
    return shown


def test_a_costly_card_opens_the_replay_of_its_hand(stage):
    shown = opened(stage, game="abc", hand=2, cards=(COSTLY,))
    assert re.search(r"7 +9 ?♠ +A ?♠ +43", shown.text)
    shown.click("43")
    assert (shown.wire.sent[-1].game, shown.wire.sent[-1].hand) == ("abc", 2)


def test_short_scores_have_a_whole_cost(stage):
    shown = opened(stage, replace(DEFAULT, short_scores=True), cards=(COSTLY,))
    assert re.search(r"A ?♠ +4 ", shown.text)


def test_only_a_whole_review_of_a_player_says_that_nothing_cost_much(stage):
    assert "cost much" in opened(stage, cards=()).text
    assert "Your play" not in opened(stage).text
    busy = opened(stage, cards=(), unchecked=2).text
    assert "too busy" in busy and "cost much" not in busy
