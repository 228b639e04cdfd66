"""Small windows, lists longer than any window, and the countdown over everything."""

import re
from functools import partial

import pytest
from msgspec.structs import replace

from pinochle_client.model.action import Action
from pinochle_client.model.blocks import grid
from pinochle_client.model.game import controls
from pinochle_client.model.questions import Question
from pinochle_client.model.seating import screen as seating
from pinochle_client.terminal.screens.blocks import lines_of
from pinochle_client.text import lessons
from pinochle_protocol import replies, requests
from pinochle_protocol.forecast import Forecast, ReviewedBid
from pinochle_protocol.house import DEFAULT
from pinochle_server.rules import moves
from pinochle_server.table.play import make
from tests.support.remote import play
from tests.support.stage import REFERENCE
from tests.support.tables import table_at
from tests.support.terminal import DOWN, ENTER, ESCAPE, RIGHT, UP

SMALLEST = (40, 16)
SIZES = [SMALLEST, (45, 20), (95, 18), (79, 24), (80, 23)]
PAGE_DOWN, END = "\x1b[6~", "\x1b[F"
SHOWS = {
    "waiting": ["South", "West", "North", "East", "Start", "over 30 s"],
    "bidding": ["10 or more", "dealer", "partner", "30 s"],
    "trump": ["Choose trump", "pass", "30 s"],
    "meld": ["Run A♥ 10♥ K♥ Q♥ J♥ 150", "Marriage K♠ Q♠ 20", "Go on"],
    "play": ["♥ hearts", "Last trick", "A♦", "K♦", "were led", "Us 0  Them 0", "30 s"],
    "trick": ["takes the trick", "Bidders need"],
    "scored": ["210", "+450", "total"],
    "over": ["Game over", "1150", "Rematch", "Leave"],
}


def opened(shown, dialog):
    return shown._do(partial(shown.player.open, dialog))


def squeezed(text):
    return re.sub(r"[\s│↓]", "", text)


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_each_phase_shows_what_matters(stage, size):
    shown = stage(size=size)
    for phase, expected in SHOWS.items():
        text = shown.show(table_at(phase))
        assert [each for each in [*expected, "Esc"] if each not in text] == [], text


def test_moves_by_mouse_in_the_smallest_window(stage):
    shown = stage(table_at("bidding"), size=SMALLEST)
    shown.type("250")
    shown.click("Bid 250")
    shown.show(table_at("trump"))
    shown.click("[ ♥ ]")
    shown.show(table_at("play"))
    shown.click("J    9")
    assert [type(move) for move in shown.moves] == [requests.Bid, requests.Trump, requests.Play]


def test_sixteen_cards_fit_even_with_every_ten(stage):
    shown = stage(size=SMALLEST)
    message = shown.message_of(table_at("bidding", rules=replace(DEFAULT, pass_cards=4)))
    message["you"]["hand"] = [rank + suit for suit in "CDHS" for rank in "TTA9"]
    rows = [row.split() for row in shown.push(message).splitlines()]
    suits = rows[rows.index(["A", "10", "10", "9"] * 4) + 1]
    assert suits == [suit for suit in "♠♥♣♦" for _card in range(4)]


@pytest.mark.parametrize("phase", ["bidding", "trump", "meld", "play", "trick", "scored"])
def test_a_lesson_is_whole_in_the_smallest_window(stage, phase):
    shown, table = stage(size=SMALLEST), table_at(phase, tutorial=True)
    shown.show(table)
    assert squeezed(lessons.lesson(shown.view_of(table), REFERENCE)) in squeezed(shown.type(ENTER))


@pytest.mark.parametrize("size", [*SIZES, (80, 24), (120, 36), (200, 60)], ids=str)
def test_the_countdown_shows_over_everything(stage, size):
    shown = stage(table_at("play", turn_seconds=600), size=size)
    clock = re.compile(r"\b(600|5\d\d) s$", re.MULTILINE)
    for keys in ("?", "m", "b", "/", ESCAPE):
        assert clock.search(shown.type(keys)), shown.text
        assert clock.search(shown._do(partial(shown.shell.say, "A long notice. " * 40))), shown.text
        shown.type(ESCAPE)
    assert clock.search(shown.type("."))
    assert clock.search(opened(shown, Question("Who?", [Action(str(n), str(n)) for n in range(200)])))


def test_a_window_too_small_to_play_in_tells_the_turn_and_the_time(stage):
    shown = stage(table_at("play", turn_seconds=600), size=(20, 3))
    assert re.search(r"\d\d\d s · Your turn", shown.text)
    shown.seat = 1
    assert re.search(r"\d\d\d s · Ann is\s+playing", shown.show(table_at("play", turn_seconds=600)))


def test_keys_that_do_not_fit_are_a_key_or_a_click_away(stage):
    shown = stage(size=SMALLEST)
    assert ("Settings" in shown.text, shown.text.endswith("Esc Quit")) == (False, True)
    assert "o Settings" in shown.type(".")
    assert "o Settings" not in shown.type(".")
    shown.click("Keys")
    assert "Language" in shown.click("Settings")


@pytest.mark.parametrize("size", [SMALLEST, (80, 24)], ids=str)
@pytest.mark.parametrize(
    ("keys", "number"), [(DOWN * 30 + UP, 29), (END, 199), ("z", 150)], ids=["arrows", "end", "letter"]
)
def test_any_of_200_answers_can_be_picked(stage, size, keys, number):
    shown, picked = stage(size=size), []
    names = ["Zed" if n == 150 else f"Guest {n}" for n in range(200)]
    opened(shown, Question("Who?", [Action(name, name, partial(picked.append, name)) for name in names]))
    for key in re.findall(r"\x1b\[.|.", keys):
        shown.type(key)
    assert f"▶ {names[number]} ◀" in shown.text
    shown.type(ENTER)
    assert picked == [names[number]]


def test_a_player_called_no_is_not_picked_by_the_key_for_no(stage):
    shown, picked = stage(), []
    opened(
        shown, Question("Who?", [Action(name, name, partial(picked.append, name)) for name in ("Bo", "No")])
    )
    assert ("Who?" in shown.type("n"), picked) == (True, [])


def test_a_long_question_scrolls_and_a_long_answer_wraps(stage):
    shown, answer = stage(size=SMALLEST), "Give my seat to a bot, and leave the table for good"
    assert answer.replace(" ", "") in squeezed(
        opened(shown, Question("word " * 100 + "last", [Action("no", answer)]))
    )
    assert "last" in shown.type(PAGE_DOWN)


def test_the_last_row_of_a_long_form_can_be_changed(stage):
    shown = stage(size=SMALLEST)
    shown.type("o")
    shown.type(END)
    shown.type(" " + ENTER)
    assert shown.player.settings.level != "expert"


@pytest.mark.parametrize("size", [SMALLEST, (80, 24)], ids=str)
def test_more_buttons_than_fit_a_row_all_show(stage, monkeypatch, size):
    steps = [Action("rematch", f"A further step, number {n}", keys=("g",)) for n in range(4)]
    monkeypatch.setattr(controls, "steps", lambda player: steps)
    pair = ["Swap seats", "Ask to leave"]
    monkeypatch.setattr(seating, "_chair_actions", lambda view, n: [Action(f"{x}{n}", x) for x in pair])
    shown = stage(table_at("waiting"), size=size)
    assert [shown.text.count(label) for label in pair] == [4, 4]
    assert shown.show(table_at("over")).count("A further step") == 4


def test_the_scores_and_the_review_keep_their_figures(stage):
    table = table_at("scored")
    shown, score = stage(table, size=SMALLEST), table.game.sheet[0]
    bid = ReviewedBid(0, 330, "H", Forecast(200, 360, 410, 460, 400, (1, 2, 1)))
    shown.wire.replies[requests.Sheet] = {"hands": [score]}
    shown.wire.replies[requests.Review] = replies.Review((bid,), ("Ann", "Bo", "Cy", "Di"), score, 450)
    assert re.search(r"Us[\s\S]*\+450 240\+210[\s\S]*total +450", shown.type("b"))
    assert re.search(r"Ann +330 ♥ +200 +410 +100%", shown.type("br"))


def test_cards_are_passed_in_the_smallest_window(stage):
    table = table_at("trump", rules=replace(DEFAULT, pass_cards=4))
    shown = stage(make(table, moves.read("H")), seat=2, size=SMALLEST)
    assert "4 of 4 marked" in shown.type((RIGHT + " ") * 4)
    shown.click("Pass cards")
    assert [len(move.cards) for move in shown.moves] == [4]


def test_the_menu_the_history_and_a_replay_in_the_smallest_window(server, pinochle):
    pinochle(size=SMALLEST).see(r"Your name[\s\S]*4 Join[\s\S]*Play with bots")
    play(server.table())
    terminal = pinochle("join", server.address, size=SMALLEST)
    terminal.see("Lobby")
    terminal.type("h")
    terminal.see(r"Won: p0 & p2[\s\S]*p1 & p3")
    terminal.type(ENTER)
    terminal.see("p0 +♠AQ ♥A10KQJ9 ♣A9 ♦J9")
    terminal.type(RIGHT * 60)
    terminal.see(r"53/53[\s\S]*bid made")


def test_a_wide_table_is_split_by_columns():
    lines = lines_of([grid([["Ann", 3, 1]], ["name", "games", "wins"])], 12)
    texts = ["".join(part for _style, part in line or ()).split() for line in lines]
    assert texts == [["name", "games"], ["Ann", "3"], [], ["name", "wins"], ["Ann", "1"]]
