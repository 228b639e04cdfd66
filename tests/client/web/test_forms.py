"""A form takes what it shows."""

import pytest

from tests.support import sleeping

SECONDS = "[data-entry=turn_seconds]"


@pytest.fixture
def host(new_phone, server):
    """Ann at a new table of her own, and Bo watching it."""
    ann, bo = new_phone().join("Ann"), server.join("Bo")
    for action in ("new", "default", "standard"):
        ann.tap(action)
    ann.offers("options")
    bo.do("watch", table=bo.do("list")["tables"][0]["table"])
    return ann, bo


def test_a_bad_number_is_explained_beside_its_field_and_not_stored(host):
    ann, bo = host
    for keys in (["Backspace"] * 2, ["Backspace"] * 2 + [*"1.5"], [*"00", "0"]):
        ann.tap("options")
        ann.page.focus(SECONDS)
        for key in ("End", *keys):
            ann.page.keyboard.press(key)
        typed = ann.page.input_value(SECONDS)
        ann.tap("save")
        ann.see("Type a whole number from 0 to 3600.", within="#field-turn_seconds + .problem")
        assert ann.page.input_value(SECONDS) == typed
        ann.tap("close")
    assert bo.latest()["options"]["turn_seconds"] == 30


def test_what_was_typed_while_the_link_was_down_is_saved(host):
    ann, bo = host
    ann.tap("options")
    ann.shows(SECONDS)
    with sleeping.locked_screen(ann):
        ann.page.fill(SECONDS, "75")
        ann.page.select_option("[data-entry=on_timeout]", "bot")
    ann.tap("save")
    options = bo.wait(lambda view: view["options"]["turn_seconds"] != 30)["options"]
    assert (options["turn_seconds"], options["on_timeout"]) == (75, "bot")


def test_a_rule_that_is_out_of_sight_is_brought_into_it_with_its_problem(host):
    ann, bo = host
    ann.tap("rules")
    ann.page.select_option("[data-entry=show]", "bidding")
    ann.page.fill("[data-entry=min_bid]", "255")
    ann.page.check("[data-entry=marriage_for_trump]")
    ann.page.locator("#dialog .body").evaluate("body => body.scrollTop = body.scrollHeight")
    ann.tap("save")
    ann.see("Type a number from 10 to 1000, in steps of 10.", within="#field-min_bid + .problem")
    assert ann.page.locator("#dialog .problem").bounding_box()["y"] > 100
    ann.page.fill("[data-entry=min_bid]", "250")
    ann.tap("save")
    assert bo.wait(lambda view: view["options"].get("rules"))["options"]["rules"]["min_bid"] == 250
