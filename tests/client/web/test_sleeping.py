"""A phone goes, and comes back to its seat with nothing to type."""

import pytest

from tests.support import sleeping
from tests.support.remote import simple_move


def ann_is(connected):
    return lambda view: view["seats"][0]["connected"] == connected


@pytest.mark.parametrize("way", ["reload", "locked_screen", "frozen_page", "lost_wifi", "gateway_restart"])
def test_a_sleeper_is_away_with_grace_running_and_wakes_in_the_seat(deal, new_phone, web, cleanup, way):
    game = deal(new_phone(cleanup(sleeping.WiFi(web)) if way == "lost_wifi" else web), grace_seconds=100)
    with getattr(sleeping, way)(game.ann):
        game.bo.wait(ann_is(connected=False))
        game.others[1].do("pause")  # for a later view, which the page must catch up with
        grace_ms = game.bo.wait(lambda view: view.get("pause_asked"))["seats"][0]["grace_ms"]
        # A silent page is charged from its last answer, so none can have been given for it.
        assert grace_ms < (96_000 if way in ("frozen_page", "lost_wifi") else 100_000)
    game.bo.wait(ann_is(connected=True))
    game.ann.see("pause", within="#panel")
    game.ann.bid()
    assert game.bo.wait(lambda view: view["bids"])["bids"] == [[0, 10]]


def test_a_move_made_while_the_server_is_down_counts_once(deal, server):
    game = deal()
    with sleeping.server_restart(game.ann):
        game.ann.see("The connection is lost")
        game.ann.bid()
    others = [server.rejoin(each) for each in game.others]
    for seat, other in enumerate(others, 1):
        other.do(
            "bid",
            amount=10 + 10 * seat,
            turn=other.wait(lambda v, s=seat: v["to_act"] == s and v["you"]["legal"])["turn"],
        )
    game.ann.see("40", within="#main")
    game.ann.tap("more")
    game.ann.offers("bid 50")
    assert others[0].latest()["bids"] == [[0, 10], [1, 20], [2, 30], [3, 40]]


def test_a_tap_that_was_lost_with_the_wifi_is_not_made_later(deal, new_phone, web, cleanup):
    game = deal(new_phone(cleanup(sleeping.WiFi(web))))
    game.ann.tap("more")
    game.ann.offers("bid 10")
    with sleeping.lost_wifi(game.ann):
        game.ann.tap("bid 10")
        game.ann.shows("body:not(.online)")
    game.ann.tap("more")
    game.ann.tap("bid 20")
    assert game.bo.wait(lambda view: view["bids"])["bids"] == [[0, 20]]


def test_a_second_tab_takes_over_and_the_first_can_take_back(deal):
    game = deal()
    first, second = game.ann.page, game.ann.new_tab()
    second.goto(game.ann.gateway.address)
    game.ann.see("You are now playing in another tab")
    second.wait_for_selector("#hand .card")
    assert not first.locator("#hand .card").count()
    first.get_by_text("Play here").tap()
    second.get_by_text("another tab").first.wait_for()
    game.ann.bid()
    game.bo.do(**simple_move(game.bo.wait(lambda view: view["to_act"] == 1)))
    assert game.bo.latest()["bids"] == [[0, 10], [1, None]]


def test_one_who_sleeps_too_long_is_told_of_the_forfeit(deal):
    game = deal(turn_seconds=3, grace_seconds=0)
    with sleeping.locked_screen(game.ann):
        game.bo.wait(lambda view: view["result"])
    game.ann.see("forfeit", within="#main")
    game.ann.offers("rematch")


def test_a_few_seconds_of_poor_wifi_keep_the_stream(deal, new_phone, web, cleanup):
    ann, streams = new_phone(cleanup(sleeping.WiFi(web))), []
    ann.page.on("request", lambda request: "/stream" in request.url and streams.append(request))
    game = deal(ann)
    with sleeping.poor_wifi(ann):
        ann.page.wait_for_timeout(2500)  # the length of the outage
    ann.bid()
    view = game.bo.wait(lambda view: view["bids"] or not view["seats"][0]["connected"])
    assert view["bids"] == [[0, 10]]
    assert len(streams) == 1


@pytest.mark.parametrize("way", ["locked_screen", "lost_wifi"])
def test_the_dialog_half_typed_text_and_chat_outlast_the_stream(deal, new_phone, web, cleanup, way):
    game = deal(new_phone(cleanup(sleeping.WiFi(web))))
    ann = game.ann
    game.bo.do("chat", text="said before")
    ann.tap("chat")
    ann.page.fill("[name=text]", "half ")
    with getattr(sleeping, way)(ann):
        game.bo.wait(ann_is(connected=False))
    game.bo.wait(ann_is(connected=True))
    game.bo.do("chat", text="said after")
    ann.see("Bo said before Bo said after", within="#dialog")
    ann.page.keyboard.type("and half\n")
    ann.see("Ann half and half", within="#dialog")


def test_a_notice_that_came_while_the_page_was_silent_is_seen(deal, new_phone, web, server, cleanup):
    game = deal(new_phone(cleanup(sleeping.WiFi(web))))
    with sleeping.lost_wifi(game.ann):
        for text in ("Pizza", "Cake"):
            server.organiser().do("notice", text=text)
        game.bo.wait(ann_is(connected=False))
    for text in ("Pizza", "Cake"):
        game.ann.see(text, within="#notice")
    game.ann.tap("more")
    game.ann.lacks(".toast")


def test_a_language_chosen_after_waking_holds_for_what_the_server_sends(new_phone, server):
    ann = new_phone().join("Ann")
    with sleeping.locked_screen(ann):
        ann.shows("body:not(.online)")
    ann.tap("settings")
    ann.page.select_option("[data-entry=language]", "ar")
    ann.tap("save")
    ann.until("document.dir === 'rtl'")
    server.organiser().do("notice", text="Pizza")
    ann.see("Pizza", within="#notice")
    assert "organiser" not in ann.page.inner_text("#notice")
