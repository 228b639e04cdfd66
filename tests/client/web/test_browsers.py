"""Back, sound and old versions: what browsers do by themselves."""

from pinochle_client.web import drawing
from tests.support import sleeping
from tests.support.remote import simple_move

_NOTE_AUDIO = "window.AudioContext = class extends AudioContext { constructor() { window.audio = super(); } }"


def test_back_closes_a_dialog_and_returns_to_no_form_or_link(new_phone, server, web):
    bo = server.join("Bo")
    table = bo.do("create")["table"]
    bo.do("sit", table=table)
    ann = new_phone()
    page = ann.page
    page.goto(f"{web.address}/t/{table}?earlier")
    ann.join("Bo", path=f"/t/{table}")
    ann.see("Choose another name")
    page.fill("input[name=name]:visible", "Ann")
    page.keyboard.press("Enter")
    ann.tap("leave")
    for action in ("new", "default", "standard", "options"):
        ann.tap(action)
    page.wait_for_selector("[role=dialog] .field")
    own_table = page.inner_text("#top")
    page.go_back()
    page.wait_for_selector("[role=dialog]", state="detached")
    while page.evaluate("history.state"):
        page.go_back()
    page.go_back()  # to the link as it was first opened
    ann.tap("options")
    page.wait_for_selector("[role=dialog] .field")
    assert page.inner_text("#top") == own_table
    assert bo.latest()["seats"][1] is None


def test_a_form_from_the_page_cache_gives_way_to_the_game(new_phone, web):
    ann = new_phone()
    cached = ann.new_tab()
    cached.goto(web.address)
    ann.join("Ann")
    cached.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")
    cached.wait_for_selector("body.play.online")


def test_a_new_device_waits_to_be_confirmed_and_then_plays(new_phone, server):
    players = server.table(turn_seconds=600)
    players[0].close()
    players[1].wait(lambda view: not view["seats"][0]["connected"])
    ann = new_phone().join("p0")
    ann.page.click("[name=that_is_me]")
    [device] = players[1].next("new_devices")["devices"]
    ann.see(f"to confirm code {device['code']}")
    players[1].do("confirm_device", name="p0", code=device["code"])
    ann.see("Your turn: bid")


def test_the_first_turn_rings_and_so_does_one_after_a_lock(deal, new_phone):
    ann = new_phone(lifelike=True)
    ann.context.add_init_script(_NOTE_AUDIO)
    game = deal(ann)
    ann.until("audio.state === 'running' && tones.length > 0")
    ann.bid()
    game.bo.wait(lambda view: view["bids"])
    with sleeping.locked_screen(ann):
        ann.page.evaluate("tones.length = 0, audio.suspend()")
    ann.until("audio.state === 'running'")
    for other in game.others:
        other.do(**simple_move(other.latest()))
    ann.until("tones.length > 0")


def test_an_old_browser_is_told_so_and_one_without_inert_keeps_to_its_dialog(new_phone):
    ann = new_phone(size="laptop").join("Ann")
    page = ann.page
    assert page.locator(".too-old").is_hidden()
    ann.tap("history")
    page.wait_for_selector("[role=dialog]")
    page.evaluate(
        "document.querySelector('#main button').dispatchEvent(new Event('focusin', { bubbles: true }))"
    )
    assert page.evaluate("document.activeElement.role") == "dialog"
    sheet = drawing.assets()["old-browsers.css"].body.replace(b"aspect-ratio", b"unknown-here")
    page.route("**/old-browsers.css", lambda route: route.fulfill(body=sheet, content_type="text/css"))
    page.reload()
    ann.see("This browser is too old", within=".too-old")
