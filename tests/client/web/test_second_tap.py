"""No confirmation or move appears where its opener was."""

import json

import pytest

from tests.client.web.test_playing import win_the_contract
from tests.support.browser import SIZES, control
from tests.support.remote import simple_move

every_size = pytest.mark.parametrize("size", SIZES)


_BOXES = """selector => [...document.querySelectorAll(selector)]
    .map((each) => ({ ...each.getBoundingClientRect().toJSON(), label: each.innerText }))"""


def boxes(phone, selector):
    """Measured in the same instant in which they are found, since a redraw may follow."""
    quoted = json.dumps(selector)
    return phone.until(f"phone.shows({quoted}) && ({_BOXES})({quoted})")


def tap_and_measure(phone, action):
    box = boxes(phone, control(action))[0]
    phone.tap(action)
    return box


def lying_on(box, phone, selector):
    """The labels of those of these buttons that overlap the box."""

    def overlaps(other):
        sides = (("x", "width"), ("y", "height"))
        return all(
            box[at] < other[at] + other[size] and other[at] < box[at] + box[size] for at, size in sides
        )

    return [each["label"] for each in boxes(phone, selector) if overlaps(each)]


def assert_answers_are_elsewhere(phone, opener, words):
    box = tap_and_measure(phone, opener)
    phone.see(words, within="#dialog")
    assert lying_on(box, phone, "#dialog .stack button") == []
    phone.tap("no")
    phone.lacks("[role=dialog]")


@every_size
def test_no_answer_lies_where_its_question_was_opened(deal, new_phone, size):
    game = deal(new_phone(size=size), rules={"throw_in": True})
    ann = game.ann
    ann.page.keyboard.type("900")
    assert_answers_are_elsewhere(ann, "bid 900", "900")
    win_the_contract(game)
    assert_answers_are_elsewhere(ann, "give_up", "Give up this hand?")
    for opener in ("leave", "quit"):
        ann.tap("menu")
        assert_answers_are_elsewhere(ann, opener, "Go anyway?")


@every_size
def test_go_on_is_not_where_the_moves_are(start_server, start_web, new_phone, size):
    ann = new_phone(start_web(start_server()), size=size).join("Ann")
    ann.tap("tutorial")
    ann.tap("close")
    ann.see("promises")
    moves = [tap_and_measure(ann, "bid 300")]
    ann.tap("pick H")
    moves.append(tap_and_measure(ann, "trump H"))
    assert [lying_on(box, ann, "[data-action=ready]") for box in moves] == [[], []]


def stop_the_clock(page):
    now = page.evaluate("Date.now()") / 1000
    page.clock.set_fixed_time(now)  # or it would pass that moment before it could be paused there
    page.clock.pause_at(now)
    page.clock.set_system_time(now)


def test_a_move_with_nowhere_else_to_go_takes_no_second_tap(deal, new_phone):
    ann = new_phone()
    ann.page.clock.install()
    game = deal(ann)
    ann.tap("more")
    ann.offers("bid 10")
    ann.shows("body:not(.settling)")
    stop_the_clock(ann.page)
    box = tap_and_measure(ann, "bid 10")
    game.bo.do("bid", amount=20, turn=game.bo.wait(lambda view: view["bids"])["turn"])
    for other in game.others[1:]:
        other.do(**simple_move(other.latest()))
    ann.offers("pass")
    ann.page.keyboard.type("30")
    assert lying_on(box, ann, control("bid 30")) == ["Bid 30"]
    ann.page.clock.run_for(730)
    [raised] = boxes(ann, control("bid 30"))
    ann.page.touchscreen.tap(raised["x"] + raised["width"] / 2, raised["y"] + raised["height"] / 2)
    ann.page.clock.resume()
    ann.tap("more")
    ann.tap("bid 40")
    assert game.bo.wait(lambda view: len(view["bids"]) > 4)["bids"][4] == [0, 40]


class TestAtATableThatRests:
    @pytest.fixture
    def server(self, start_server):
        return start_server("--deals", "demo", "--pace", "10")

    @pytest.mark.parametrize("size", ["phone", "sideways"])
    def test_go_on_and_pass_cards_are_in_different_places(self, deal, new_phone, size):
        game = deal(new_phone(size=size).hurried(), rules={"pass_cards": 3})
        ann, partner = game.ann, game.others[1]
        win_the_contract(game)
        view = partner.wait(lambda view: view["you"]["legal"] and view["you"]["legal"].get("give"))
        partner.do("give", cards=view["you"]["hand"][:3], turn=view["turn"])
        ann.see("0 of 3 marked")
        for place in (0, 4, 9):
            ann.press("#hand [data-action]", place)
        box = tap_and_measure(ann, "give")
        assert lying_on(box, ann, "[data-action=ready]") == []
