"""Keyboards, terminals and bursts of keys."""

import pytest

from pinochle_client.terminal.widgets.field import Field
from pinochle_client.terminal.widgets.shell import DRAWINGS_PER_FRAME
from pinochle_protocol import requests
from tests.support.tables import paused_by, table_at
from tests.support.terminal import DOWN, ENTER, ESCAPE, RIGHT, TAB


@pytest.mark.parametrize(
    ("first", "then", "amount"),
    [("i", "150", 150), (RIGHT, "150", 150), ("i", "\x7f\x7f50", 150), ("i", "", 120)],
)
def test_digits_replace_a_number_that_was_not_typed(stage, first, then, amount):
    shown = stage(table_at("bidding", hints=True))
    shown.wire.replies[requests.Hint] = {"move": requests.Bid(1, 120), "reason": {"message": "Safe."}}
    shown.type(first)
    shown.type(then + ENTER)
    assert shown.moves == [requests.Bid(1, amount)]


@pytest.mark.parametrize(("keys", "text"), [(["p", "i"], "pi"), (["backspace", "8"], "attic:8")])
def test_typing_replaces_a_suggested_line_unless_it_is_being_edited(keys, text):
    field = Field("attic:7", suggested=True)
    for key in keys:
        field.press(key)
    assert field.text == text


def test_ctrl_l_repaints(stage):
    shown = stage(table_at("play"))
    before = shown.text
    shown._stream.feed("Broadcast message\r\n" * 30)
    assert shown.text != before
    assert shown.type("\x0c") == before
    assert "\x1b[?1049l" not in shown.raw


def test_the_keypad_in_application_mode(stage):
    shown = stage(table_at("bidding"))
    shown.type("\x1bOr\x1bOu\x1bOp\x1bOM")
    assert (shown.moves, shown.shell.overlays) == ([requests.Bid(1, 250)], [])


@pytest.mark.parametrize("key", ["ﻻ", "لا"])
def test_b_on_an_arabic_layout(stage, key):
    shown = stage(paused_by(table_at("play"), 0))
    shown.type(key)
    assert (shown.shell.top.dialog.title, requests.Resume() in shown.wire.sent) == ("Scores", False)
    shown.type(key + "/" + key + ENTER)
    assert requests.Chat(key) in shown.wire.sent
    shown.type(ESCAPE)
    shown.type("ل")
    assert requests.Resume() in shown.wire.sent


@pytest.mark.parametrize("phase", [None, "waiting", "bidding", "trump", "play", "trick", "over"])
def test_a_letter_with_no_job_says_so(stage, phase):
    shown = stage(phase and table_at(phase))
    for letter in "zie":
        shown.type(letter)
        assert shown.shell.notice
    assert "switched to English" in shown.type("ь")


def test_a_command_that_is_off_says_why(stage):
    shown = stage(table_at("play"))
    assert "Hints are off" in shown.type("i")
    assert "No hand has been scored" in shown.type("r")


def drawings_for(shown, keys):
    drawn, draw = [], shown.shell._draw
    shown.shell._draw = lambda *size: drawn.append(size) or draw(*size)
    shown.type("z")
    for_one_key = len(drawn)
    shown.type(keys)
    return len(drawn) - 2 * for_one_key


@pytest.mark.parametrize(
    ("phase", "keys"),
    [
        ("play", RIGHT * 600),
        ("play", "m" * 600),
        ("play", "/" + "a" * 600),
        ("play", "?" + DOWN * 600),
        ("waiting", TAB * 600),
    ],
    ids=["arrows", "pages", "chat", "scrolling", "focus"],
)
def test_a_burst_is_drawn_once(stage, phase, keys):
    assert drawings_for(stage(table_at(phase)), keys) <= 1


def test_keys_in_a_burst_act_on_what_those_before_them_did(stage):
    shown = stage(table_at("bidding"))
    shown.type("m" * 600 + "/hi" + ENTER + ENTER + "900" + ENTER + DOWN + ENTER)
    assert shown.moves == [requests.Bid(1, 900)]
    assert requests.Chat("hi") in shown.wire.sent


def test_keys_that_each_need_a_drawing_wait_for_later_frames_and_none_is_lost(stage):
    shown = stage(table_at("bidding"))
    moves_by_frame = []
    shown.shell.app.after_render += lambda _app: moves_by_frame.append(shown.moves)
    shown.type(("m" + ENTER) * 10 * DRAWINGS_PER_FRAME + "250" + ENTER)
    assert moves_by_frame[:5] == [[]] * 5
    assert shown.moves == [requests.Bid(1, 250)]
