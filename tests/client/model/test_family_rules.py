"""Families' house rules, as a player meets them at the table."""

import pytest
from msgspec.structs import replace

from pinochle_client.model.game import narration
from pinochle_protocol import replies, requests
from pinochle_protocol.errors import Sentence
from pinochle_protocol.house import PRESETS, Rules
from pinochle_protocol.meld_points import MeldPoints
from pinochle_server.rules import moves
from pinochle_server.table import play
from pinochle_server.table.table import Presets
from tests.support.family_rules import NINES_DEAL
from tests.support.stage import REFERENCE
from tests.support.tables import table_at
from tests.support.terminal import RIGHT

ANNS_NINES = (NINES_DEAL[1], NINES_DEAL[0], *NINES_DEAL[2:])
MISDEALS = Rules(misdeal_nines=5)


def with_nines():
    return play.start(replace(table_at("waiting", rules=MISDEALS), presets=Presets((ANNS_NINES,) * 2, 2)))


def on_lead(**rules):
    return table_at("play", words="250 - - - H", rules=Rules(**rules))


class TestWithNines:
    @pytest.fixture
    def server(self, start_server, tmp_path):
        deals = tmp_path / "nines.txt"
        deals.write_text("".join(" / ".join(map(" ".join, deal)) + "\n" for deal in (ANNS_NINES, NINES_DEAL)))
        return start_server("--deals", str(deals))

    def test_a_redeal_on_every_front(self, game):
        table = game(rules={"misdeal_nines": 5})
        ann, others = table.ann, table.others
        ann.redeal()
        ann.see("Show your hand to everyone")
        ann.answer(True)
        ann.see("Ann showed 6 nines, so these are new cards.")
        ann.see("Your turn: bid the points")
        ann.bid(250)
        assert others[0].wait(lambda view: view["bids"])["redeals"] == 1


def test_the_moon_on_every_front(game):
    table = game(rules={"moon": 500})
    ann, others = table.ann, table.others
    ann.bid(250)
    for seat, other in enumerate(others, 1):
        other.do("pass", turn=other.wait(lambda view, seat=seat: view["to_act"] == seat)["turn"])
    ann.see("You won the auction")
    ann.name_trump("hearts")
    ann.see("Shoot the moon")
    ann.shoot()
    ann.see("If your side takes every trick")
    ann.answer(True)
    ann.see("Ann shoots the moon, and needs every trick.")
    others[0].wait(lambda view: view["moon"])


@pytest.mark.parametrize("size", [(80, 24), (40, 16)])
def test_a_redeal_is_offered_and_the_whole_misdealt_hand_is_shown(stage, size):
    assert "Redeal" in stage(with_nines(), size=size).text
    text = stage(play.make(with_nines(), moves.Redeal()), seat=2, size=size).text
    assert [text.count(f"9{suit}") for suit in "♠♣♦"] == [2, 2, 2]


def test_a_new_deal_is_narrated_though_its_hand_has_the_same_number(stage):
    shown = stage()
    rules = Rules(dealer_last=True, all_pass="redeal")
    table = play.start(table_at("waiting", rules=rules))
    for _seat in range(4):
        before, table = table, play.make(table, moves.PASS)
    views = map(shown.view_of, (before, table))
    told = list(narration.changes(*views, REFERENCE))
    assert told[:2] == ["Everyone passed, so these are new cards.", "Hand 1. Bo deals."]
    assert told[2].startswith("Your hand")


@pytest.mark.parametrize("kind", [requests.Redeal, requests.Shoot])
def test_a_hint_offers_the_move_that_it_advises(stage, kind):
    table = with_nines() if kind is requests.Redeal else on_lead(moon=500)
    shown = stage(replace(table, options=replace(table.options, hints=True)))
    reason = Sentence(message="Because.", template="Because.")
    shown.wire.replies[requests.Hint] = replies.Hint(kind(table.turn), reason)
    assert "Because." in shown.type("i")
    assert shown.moves == []
    shown.type("y")
    assert shown.moves == [kind(table.turn)]


@pytest.mark.parametrize(("rules", "waits"), [({}, False), ({"moon": 500}, True), ({"throw_in": True}, True)])
def test_a_forced_first_lead_waits_if_there_is_another_move(stage, rules, waits):
    shown = stage(auto_play=True)
    message = shown.message_of(on_lead(lead_trump=True, **rules))
    message["you"]["legal"]["cards"] = ["AH"]
    assert "lead a trump" in shown.push(message)
    assert ("auto" not in shown.player.timers) == waits


@pytest.mark.parametrize(("moon", "lost"), [(500, 500), (100, 250)])
def test_the_moon_risks_its_points_or_the_bid_whichever_is_more(stage, moon, lost):
    shown = stage(on_lead(moon=moon))
    shown.type("*")
    assert shown.player.dialogs[-1].text.endswith(f"loses {lost}.")


def test_the_arrows_step_by_hundreds(stage):
    shown = stage(table_at("bidding", rules=Rules(min_bid=290, hundreds_from=300)))
    assert "400_" in shown.type(RIGHT * 3)


def test_the_stakes_when_a_set_pays_the_others(stage):
    assert "gain all 900" in stage(table_at("bidding", rules=Rules(set_to_others=True))).type("900\r")


def test_trumps_that_may_not_be_buried_are_dimmed(stage):
    rules = replace(PRESETS["three-handed"], bury_trump=False)
    table = play.start(table_at("waiting", deal="demo-three-handed", rules=rules))
    while table.phase == "bidding":
        table = play.make(table, moves.Bid(500 if table.to_act == 0 else None))
    shown = stage(play.make(table, moves.Trump("H")))
    assert "No trumps, unless you must." in shown.text
    hand = shown.shell.screen.shown.hand
    assert [held.dimmed for held in hand] == [held.card[1] == "H" for held in hand]


def test_the_help_has_the_tables_own_melds(stage):
    rules = Rules(meld_points=MeldPoints(run=250, dix=0), run_extra=40)
    text = stage(table_at("bidding", rules=rules), size=(100, 60)).type("?")
    assert ("250 (1500)" in text, "+40" in text, "9 of trump" in text) == (True, True, False)
