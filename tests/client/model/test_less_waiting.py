"""Choosing a card early, forced cards, and the other ways to wait less."""

import pytest
from msgspec.structs import replace

from pinochle_protocol import requests
from pinochle_protocol.house import Rules
from pinochle_server.rules import moves
from pinochle_server.table import last_hand
from pinochle_server.table.play import end_rest, make
from tests.support.tables import table_at
from tests.support.terminal import ENTER, ESCAPE, RIGHT


def on_turn(shown, message, trick, legal):
    you = {**message["you"], "legal": {"cards": legal}}
    return shown.push({**message, "turn": 99, "to_act": 0, "trick": trick, "you": you})


@pytest.mark.parametrize(
    ("seen", "then", "played"),
    [
        ([[2, "9S"]], [[2, "9S"], [3, "JS"]], True),
        ([[2, "9S"]], [[2, "9S"], [3, "9H"]], False),  # it has been trumped
        ([], [[3, "KS"]], True),
        ([], [[3, "KD"]], False),
        ([], [], False),  # she is to lead
    ],
)
def test_an_early_card_is_played_only_if_it_still_makes_sense(stage, seen, then, played):
    shown = stage()
    message = shown.message_of(table_at("play", words="10 - - - H"))
    message |= {"to_act": 3, "trick": seen, "you": {**message["you"], "legal": None}}
    shown.push(message)
    assert "It will be played at your turn" in shown.type(RIGHT + " ")
    on_turn(shown, message, then, ["AS", "QS"])
    assert shown.moves == ([requests.Play(99, "AS")] if played else [])


@pytest.mark.parametrize("keys", [RIGHT + "  ", "as" + ENTER, " " + ENTER, RIGHT + ENTER])
def test_a_card_taken_back_or_keys_typed_early_play_nothing(stage, keys):
    shown = stage()
    message = shown.message_of(table_at("play", words="10 - - - H"))
    message |= {"to_act": 3, "trick": [[2, "9S"]], "you": {**message["you"], "legal": None}}
    shown.push(message)
    shown.type(keys)
    on_turn(shown, message, [[2, "9S"], [3, "JS"]], ["AS", "QS"])
    assert shown.moves == []


def test_the_last_card_plays_itself_and_a_forced_one_offers_to(stage):
    shown = stage()
    message = shown.message_of(table_at("play", words="10 - - - H"))
    assert "Always play my only legal card" in on_turn(shown, message, [[3, "KS"]], ["AS"])
    assert "auto" not in shown.player.timers
    shown.type("o")
    assert (shown.moves, shown.player.settings.auto_play) == ([requests.Play(99, "AS")], True)
    last = stage()
    on_turn(last, {**message, "you": {**message["you"], "hand": ["AS"]}}, [[3, "KS"]], ["AS"])
    last.fire("auto")
    assert last.moves == [requests.Play(99, "AS")]


def test_the_rest_are_mine(stage):
    shown = stage()
    message = shown.message_of(table_at("play", words="10 - - - H"))
    message["you"]["legal"]["can_lay_down"] = True
    assert "The rest are mine" in shown.push(message)
    shown.type("l")
    assert shown.moves == [requests.LayDown(message["turn"])]


def test_more_time_is_offered_to_opponents_only(stage):
    table = table_at("bidding")
    assert ["Give 30 s" in stage(table, seat=seat).text for seat in range(4)] == [False, True, False, True]


def test_the_table_counts_its_hands_and_asks_about_a_last_one(stage):
    table = table_at("bidding", rules=Rules(hands=4))
    shown = stage(table)
    assert "Hand 1 of 4" in shown.text
    assert "Bo asks to make this the last hand" in shown.show(last_hand.answer(table, "1", True))
    assert "This is the last hand" in shown.show(last_hand.call(table))


def test_taking_back_asks_once_before_it_makes_the_game_a_practice(stage):
    table = make(table_at("bidding"), moves.read("10"))
    bots = [replace(seat, player=None, bot="easy") for seat in table.seats[1:]]
    shown = stage(replace(table, seats=(table.seats[0], *bots)))
    shown.type(ESCAPE)
    assert "count in no record" in shown.click("Take back my last move")
    shown.type("y")
    assert requests.TakeBack() in shown.wire.sent


def test_the_order_of_the_hand(stage):
    shown = stage(end_rest(table_at("meld", words="10 - - - H")), low_first=True, trump_first=True)
    assert [held.card for held in shown.shell.screen.shown.hand][:3] == ["9H", "JH", "QH"]


def test_new_table_offers_a_short_game_and_says_how_long_each_takes(stage):
    lobby = stage()
    assert lobby.type("n").count(" min") == 4
    assert "Short game: 2 hands · about 6 min" in lobby.type(ENTER)
    lobby.click("Short game")
    assert lobby.wire.sent[-1].rules == {"preset": "default", "hands": 2}
