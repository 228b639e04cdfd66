"""Every phase, at the usual size and a large one, with awkward names."""

import re

import pytest

from pinochle_protocol import requests
from pinochle_protocol.house import DEFAULT
from pinochle_server.rules.melds import find_melds
from tests.support.tables import table_at
from tests.support.terminal import ESCAPE, RIGHT

NAMES = {
    "long": ("Wolfeschlegelsteinha", "Hubert Blaine Senior", "Maximiliana-Theresia", "W" * 20),
    "wide": ("語" * 20, "山田太郎", "😀" * 9, "e\u0301" * 20),
    "leftward": ("محمد عبد الرحمن", "שרה", "علي 7", "Bo"),
}
SHOWS = {
    "waiting": ["South", "West", "North", "East", "Start", "over 30 s"],
    "bidding": ["Your bid", "10 or more", "dealer", "partner", "30 s"],
    "trump": ["Choose trump", "Auction", "pass", "30 s"],
    "meld": ["Run A♥ 10♥ K♥ Q♥ J♥ 150", "Pinochle J♦ Q♠ 40", "Go on"],
    "play": ["Trump  ♥ hearts", "Last trick", "Run A♥ 10♥ K♥ Q♥ J♥", "were led", "Us 0  Them 0", "30 s"],
    "trick": ["takes the trick", "Bidders need"],
    "scored": ["240     210", "melds", "tricks", "total"],
    "over": ["Game over", "win", "Rematch"],
}


@pytest.mark.parametrize("size", [(80, 24), (150, 45)])
@pytest.mark.parametrize("names", NAMES)
def test_each_phase_is_complete_and_in_line(stage, names, size):
    shown = stage(size=size)
    for phase, expected in SHOWS.items():
        text = shown.show(table_at(phase, NAMES[names]))
        assert [each for each in expected if each not in text] == [], text
        edge = shown.display.row(1).rindex("╮") if phase in ("bidding", "trump", "play") else None
        if edge:
            assert {shown.display.buffer[y][edge].data for y in range(2, 14)} == {"│"}, text


def test_a_resize_in_mid_trick_keeps_the_choice_and_asks_for_room(stage):
    shown = stage(table_at("play"))
    before = shown.type(RIGHT)
    assert "larger" in shown.resize(39, 20)
    shown.type("\r")
    assert shown.moves == []
    assert "▗▄▄▄▄▄▄▄▄▄▖" in shown.resize(150, 45)
    assert shown.resize(80, 24) == before


def test_letters_only(stage):
    for phase in SHOWS:
        assert stage(table_at(phase), letters=True).text.isascii()
    assert "10H" in stage(table_at("bidding"), letters=True).text


@pytest.mark.parametrize(
    ("settings", "inks"), [({}, 4), ({"four_colours": False}, 2), ({"colour": False}, 1)]
)
def test_the_colours_of_the_suits(stage, settings, inks):
    display = stage(table_at("bidding"), **settings).display
    places = [display.find(suit) for suit in "♣♦♥♠"]
    assert len({display.buffer[y][x].fg for x, y in places}) == inks


def test_no_color_is_obeyed(pinochle):
    terminal = pinochle("solo", "--deals", "demo", NO_COLOR="1")
    terminal.see("Your turn")
    assert not re.search(rb"\x1b\[[\d;]*(38|48);", terminal.output)


def test_a_spectator_sees_no_hand(stage):
    text = stage(table_at("bidding"), seat=None).text
    assert "You are watching" in text
    assert not re.search("[♣♦♥♠]", text)


def test_own_melds_while_bidding_and_the_pages(stage):
    shown, table = stage(), table_at("bidding")
    shown.wire.replies[requests.Melds] = {
        "suits": {s: find_melds(table.game.hand.held[0], s, DEFAULT) for s in "CDHS"}
    }
    shown.wire.replies[requests.Sheet] = {"hands": table_at("scored").game.sheet}
    assert re.search(r"♠ +60 +♥ +200", shown.show(table))
    assert re.search("♥ hearts +200 +Run", shown.type("m"))
    assert re.search(r"Ann +\d+ ♥", shown.type("mb"))
    assert re.search("Aces around +an ace of each suit +100", shown.type(ESCAPE + "?"))


def test_chat_stays_text(stage):
    shown = stage(table_at("play"))
    before = shown.text.split("\n")
    text = shown.push(
        {"type": "chat", "name": "<b>Bo", "text": "\x1b[2J\x1b]0;x\a\n<u>{0}\u202e" + "語" * 280}
    )
    assert "<b>Bo: [2J ]0;x <u>{0}" in text
    assert [y for y, row in enumerate(text.split("\n")) if row != before[y]] == [22]
    assert "\u202e" not in shown.raw


def test_mute(stage):
    shown = stage(table_at("play"))
    shown.push({"type": "chat", "name": "Bo", "text": "blah"})
    shown.type("/\t")
    assert "blah" not in shown.click("Mute Bo")
    assert "Cy: hi" in shown.push({"type": "chat", "name": "Cy", "text": "hi"})


def test_right_to_left_names_are_fenced_off_from_their_numbers(stage):
    assert "\u2067علي\u2069\u200e bid " in re.sub(
        r"\x1b\[[\d;]*m", "", stage(table_at("play", ["علي"] * 4)).raw
    )


def test_the_host_sets_the_clock_and_changes_seats_by_mouse(stage):
    table = table_at("waiting")
    shown = stage(table.with_seat(1, None))
    shown.click("Sit")
    shown.click("Options")
    shown.type("90")
    shown.click("When time runs out  ")
    shown.click("[ Save ]")
    sit, configure = shown.wire.sent[-2:]
    assert (sit.seat, configure.turn_seconds, configure.on_timeout) == (1, 90, "bot")


def test_a_hint_picks_its_card_but_does_not_play_it(stage):
    shown = stage(table_at("play", words="10 - - - H", hints=True))
    shown.wire.replies[requests.Hint] = {"move": requests.Play(6, "AS"), "reason": {"message": "It wins."}}
    assert ("Hint: A♠. It wins." in shown.type("i"), shown.moves) == (True, [])
    shown.type("\r")
    assert shown.moves == [requests.Play(6, "AS")]
