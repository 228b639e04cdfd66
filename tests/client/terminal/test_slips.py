"""Nobody loses to the interface."""

from functools import partial

import pytest

from pinochle_client.model.action import Action
from pinochle_client.model.game import table_input
from pinochle_client.model.questions import Question
from pinochle_client.net import server_state
from pinochle_client.terminal.widgets import clicks
from pinochle_protocol import requests
from tests.support.tables import table_at
from tests.support.terminal import CTRL_C, ENTER, ESCAPE, RIGHT


@pytest.fixture
def clock(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(table_input, "monotonic", lambda: now[0])
    monkeypatch.setattr(server_state, "monotonic", lambda: now[0])
    monkeypatch.setattr(clicks, "monotonic", lambda: now[0])
    return now


def test_the_bell_and_title_call_at_the_turn_and_at_ten_seconds(stage, clock):
    shown = stage(table_at("bidding"))
    shown.show(table_at("bidding"))
    assert (shown.display.bells, shown.display.title) == (1, "Your turn - Pinochle")
    clock[0] = 20
    assert round(shown.fire("urgent")) == 20
    assert (shown.display.bells, shown.display.title[:6]) == (2, "Hurry!")
    assert "10 s!" in shown.text
    shown.show(table_at("meld"))
    assert (shown.display.bells, shown.display.title) == (2, "Pinochle")


def test_both_can_be_turned_off(stage):
    display = stage(table_at("bidding"), bell=False, title=False).display
    assert (display.bells, display.title) == (0, "")


@pytest.mark.parametrize("phase", ["bidding", "trump", "play"])
def test_keys_before_the_turn_and_a_bare_enter_make_no_move(stage, clock, phase):
    shown = stage(table_at("trick"))
    shown.type("250h" + RIGHT + "as")
    clock[0] = 1
    shown.show(table_at(phase))
    shown.type(ENTER * 3)
    assert shown.moves == []


def test_typing_that_straddles_the_turn_makes_no_move(stage, clock):
    shown = stage(table_at("trick"))
    shown.type("2")
    shown.show(table_at("bidding"))
    shown.type("50" + ENTER)
    clock[0] = 1
    shown.type("260" + ENTER)
    assert shown.moves == [requests.Bid(1, 260)]


@pytest.mark.parametrize(
    ("keys", "amounts"),
    [("310\r", [310]), ("320\r", []), ("2500\r\r", []), ("320\ry", [320]), ("٢٥٠\r", [250])],
)
def test_a_bid_far_above_the_lowest_asks_once(stage, keys, amounts):
    shown = stage(table_at("bidding"))
    shown.type(keys)
    assert [move.amount for move in shown.moves] == amounts


def test_a_word_with_a_p_in_it_does_not_pass(stage, clock):
    shown = stage(table_at("bidding", words="10 20 - -"))
    shown.type("help")
    assert shown.moves == []


def test_quitting_a_live_game_asks(stage):
    shown = stage(table_at("play"))
    assert "Let a bot play for me" in shown.type(CTRL_C)
    shown.type(ENTER)
    assert shown.running


def test_typing_in_chat_never_plays_even_as_the_game_begins(stage):
    shown = stage(table_at("waiting"))
    shown.type("/")
    for phase, keys in [("bidding", "250"), ("trump", "h"), ("play", "as")]:
        shown.show(table_at(phase))
        shown.type(keys + ENTER)
    assert shown.moves == []
    assert [each.text for each in shown.wire.sent if isinstance(each, requests.Chat)] == ["250", "h", "as"]


def test_the_only_legal_card_is_played_if_that_is_wanted(stage):
    table = table_at("play", words="300 - - - H 9C AC TC KC KC")  # seat 0 has one club left
    assert "auto" not in stage(table).player.timers
    shown = stage(table, auto_play=True)
    shown.fire("auto")
    assert [move.card for move in shown.moves] == ["AC"]


@pytest.mark.parametrize(
    ("phase", "words", "clicks", "keys", "move"),
    [
        ("bidding", "", ["[ + ]", "[ + ]", "[ Bid ]"], RIGHT * 2 + ENTER, requests.Bid(1, 20)),
        ("bidding", "10 20 - -", ["Pass (p)"], "p", requests.Pass(5)),
        ("trump", "10 - - -", ["hearts"], RIGHT * 2 + ENTER, requests.Trump(5, "H")),
        ("play", "10 - - - H", ["10♥ ▌"], "10h" + ENTER, requests.Play(6, "TH")),
    ],
)
def test_the_mouse_alone_and_the_keyboard_alone(stage, phase, words, clicks, keys, move):
    by_mouse, by_keys = (stage(table_at(phase, words=words)) for _ in range(2))
    for label in clicks:
        by_mouse.click(label)
    by_keys.type(keys)
    assert by_mouse.moves == by_keys.moves == [move]


def test_a_rematch_is_one_key_and_not_enter(stage):
    shown = stage(table_at("over"))
    shown.type(ENTER + ESCAPE + ESCAPE + "g")
    assert shown.wire.sent.count(requests.Rematch()) == 1


@pytest.mark.parametrize("size", [(80, 24), (60, 20), (150, 45)])
@pytest.mark.parametrize("opener", ["Leave the table", "Quit"])
def test_no_answer_lies_where_its_question_was_opened(stage, clock, size, opener):
    shown = stage(table_at("play"), size=size)
    shown.type(ESCAPE)
    _x, row = shown.display.find(opener)
    assert "Keep playing" in shown.click(opener)
    answers = [each for each in shown.shell.sheet().targets if each.focusable]
    assert len(answers) == 3
    assert not [each for each in answers if each.y <= row < each.y + each.height]


def test_a_second_click_does_nothing_to_what_has_just_come_under_it(stage, clock):
    shown, answered = stage(table_at("play")), []
    answers = [Action(str(each), "Forfeit " * 6, partial(answered.append, each)) for each in range(30)]
    too_long_to_move = Question("", answers)
    shown.player.front_actions.append(Action("list", "Open the list", too_long_to_move))
    shown.type(ESCAPE)
    click = shown.display.click_on("Open the list")
    shown.type(click)
    clock[0] = 0.73
    shown.type(click)
    assert answered == []
    clock[0] = 1.1
    shown.type(click)
    assert len(answered) == 1
