"""Every refusal, link and request leads somewhere, and the table says what a player needs."""

from functools import partial

import pytest
from msgspec.structs import replace

from pinochle_client.model.lobby import arrival_request
from pinochle_protocol import requests
from pinochle_protocol.house import DEFAULT, PRESETS
from pinochle_protocol.standings import Standings
from pinochle_protocol.view import LEARNING, STANDARD, Options
from pinochle_server.rules import moves
from pinochle_server.table import pauses, seat_takeover
from pinochle_server.table.play import make
from pinochle_server.table.views import listing
from tests.support.remote import play
from tests.support.tables import table_at
from tests.support.terminal import ENTER, RIGHT


def by_link(stage, table, /, **wishes):
    shown = stage()
    shown.wire.replies[requests.List] = {"tables": [listing(table)]}
    shown._do(partial(arrival_request.follow, shown.player, wishes))
    return shown


def test_an_invited_friend_sits_as_the_inviters_partner(stage):
    table = table_at("waiting").with_seat(1, None).with_seat(2, None)
    inviter = stage(table)
    inviter.session.venue.web_address = "http://pi:7468"
    assert "/t/test?with=0" in inviter.type("ip")
    assert requests.Sit("test", 2) in by_link(stage, table, table="test", **{"with": "0"}).wire.sent


@pytest.mark.parametrize(("table", "words"), [("test", "is taken"), ("gone", "has been closed")])
def test_a_link_to_a_full_or_closed_table_asks_what_to_do(stage, table, words):
    shown = by_link(stage, table_at("waiting"), table=table)
    assert (words in shown.text, "[ See the tables ]" in shown.text) == (True, True)
    assert not [each for each in shown.wire.sent if isinstance(each, requests.Watch | requests.Sit)]


def test_rules_with_too_few_seats_offer_to_stand_up(stage):
    shown = stage(table_at("waiting"))
    refusal = {"type": "error", "code": "not_allowed", "cause": "too_many_seated", "message": "Too many."}
    shown.wire.refusals[requests.Configure] = [refusal]
    assert "Ask Bo to leave" in shown.type("r" + ENTER)
    shown.click("Stand up")
    assert requests.Watch("test") in shown.wire.sent


def test_whoever_asked_for_a_pause_or_a_seat_is_told_of_a_no(stage):
    table = table_at("play")
    shown = stage(pauses.ask(table, "0"))
    assert "did not agree to a pause" in shown.show(table)
    table = table_at("play", names=("Al", "Bo", "Cy", "Di")).with_away({"1": 0})
    watcher = stage(seat_takeover.ask(table, replace(table.watchers[0], name="Ann"), 1), seat=None)
    assert "You did not get that seat" in watcher.show(table)


def test_play_now_mentions_an_open_tournament(stage):
    shown = stage()
    shown.wire.replies[requests.Standings] = {
        "standings": Standings("sign_up", False, 1, 1, 1, 0, Options(), (), ())
    }
    assert "A tournament is open" in shown.type("p")
    shown.type("\x1b[B" + ENTER)
    assert requests.PlayNow(offer=True) in shown.wire.sent


def test_those_waiting_at_the_other_kind_of_table_are_named_and_can_be_joined(stage):
    own = replace(table_at("waiting").with_seat(1, None), play_now=True, options=STANDARD)
    shown = stage(size=(150, 40))
    shown.wire.replies[requests.List] = {
        "tables": [listing(replace(own, id="slow", number=2, options=LEARNING))]
    }
    shown.show(own)
    assert "gives new players hints" in shown.push({"type": "lobby", **shown.wire.replies[requests.List]})
    shown.type("j")
    assert requests.Sit("slow") in shown.wire.sent


def test_i_am_new_and_the_tutorial_lead_to_each_other(stage):
    assert "Learn in one hand" in stage().click("I am new")
    pupil = stage(table_at("scored", tutorial=True))
    pupil.wire.replies[requests.Leave] = {}
    pupil.type(ENTER + ENTER)
    pupil.click("Play now, with help")
    pupil._do(lambda: None)
    assert requests.PlayNow(offer=True, learning=True) in pupil.wire.sent


def test_the_melds_name_the_contract_and_the_result_shows_the_last_trick(stage):
    assert "Melds · Ann bid" in stage(table_at("meld")).text
    assert "Last trick" in stage(table_at("over"), size=(60, 30)).text


def test_a_bidder_with_no_marriage_is_warned_and_asked(stage):
    shown = stage()
    rules = replace(PRESETS["double-deck"], dealer_last=False)
    message = shown.message_of(table_at("bidding", deal="demo-double-deck", rules=rules))
    message["you"]["hand"] = [card for card in message["you"]["hand"] if card[0] != "Q"]
    assert "You hold no marriage" in shown.push(message)
    assert ("Bid 50?" in shown.type("50" + ENTER), shown.moves) == (True, [])


def test_no_more_cards_can_be_marked_than_are_passed(stage):
    table = make(table_at("trump", rules=replace(DEFAULT, pass_cards=4)), moves.read("H"))
    assert "4 of 4 marked" in stage(table, seat=2).type((RIGHT + " ") * 5)


@pytest.mark.parametrize(("hint", "bright"), [(requests.Bid(2, 350), "bid 350"), (requests.Pass(2), "pass")])
def test_a_phone_starts_from_the_hint(stage, hint, bright):
    shown = stage(seat=1)
    shown.player.by_touch = True
    shown.wire.replies[requests.Hint] = {"move": hint, "reason": {"message": "Why not."}}
    shown.show(make(table_at("bidding", hints=True), moves.read("10")))
    panel = shown.shell.screen.shown.panel
    assert [each.name for each in (panel.bid, panel.passing) if each.look == "primary"] == [bright]


def test_the_history_names_who_forfeited_and_a_replay_jumps_to_a_trick(server, pinochle):
    players = server.table()
    play(players, until=lambda view: view["last_hand"])
    players[1].do("leave")
    terminal = pinochle("join", server.address)
    terminal.click("History")
    terminal.see("Won: p0 & p2 .* p1 forfeited")
    terminal.type(ENTER)
    terminal.see("0/53")
    terminal.type("t")
    terminal.click("Trick 3")
    terminal.see("17/53")
