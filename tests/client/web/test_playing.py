"""Games by taps, at a phone's size."""

import io
import json
import re
from collections import Counter

import pytest

from tests.support import fronts
from tests.support.games import cards_before_the_end
from tests.support.remote import simple_move
from tests.support.terminal import ENTER, RIGHT

LEGAL_CARD = '[data-action^="lift"]:not(.dimmed)'


def play_a_card(phone):
    phone.press(LEGAL_CARD)
    card = phone.until("document.querySelector('#hand .lifted')?.id")
    phone.tap("play")
    phone.until(f"!document.querySelector('#{card}.lifted, .sent')")


def win_the_contract(game):
    game.ann.bid()
    for seat, other in enumerate(game.others, 1):
        other.do(**simple_move(other.wait(lambda view, seat=seat: view["to_act"] == seat)))
    game.ann.tap("pick H")
    game.ann.tap("trump H")


def test_a_name_and_two_taps_bring_cards_outside_a_secure_context(new_phone):
    ann = new_phone(locale="ar-EG", lifelike=True).join("آن", button="[name=play]")
    ann.tap("start")
    ann.until("document.querySelectorAll('#hand .card').length === 12")
    assert ann.page.evaluate("[isSecureContext, document.cookie]") == [False, ""]
    assert ann.page.evaluate("[document.documentElement.lang, document.dir]") == ["ar", "rtl"]
    assert "Help" not in ann.page.inner_text("body")


@pytest.mark.long
def test_a_whole_game_beside_a_terminal_player(new_phone, pinochle, command, server):
    host = server.join("Host")
    table = host.do("create", turn_seconds=600, rules={"target": 100})["table"]
    ann = new_phone(lifelike=True).hurried().join("Ann", path=f"/t/{table}")
    host.wait(lambda view: view["seats"][0])
    bo = fronts.FullScreen(pinochle, "join", server.address, "--table", table, "--name", "Bo")
    host.wait(lambda view: view["seats"][1])
    for _seat in range(2):
        host.do("add_bot", level="easy")
    host.do("start")
    turn, cards, bos_turns = -1, 0, 0
    played = Counter()
    while not (view := host.wait(lambda v, t=turn: v["result"] or (v["turn"] > t and v["to_act"] in (0, 1))))[
        "result"
    ]:
        turn, phase = view["turn"], view["phase"]
        played[view["hand_number"], view["to_act"]] += phase == "play"
        if played[view["hand_number"], view["to_act"]] == 12:
            continue  # the last card plays itself
        if view["to_act"] == 1:
            bo.rings(bos_turns := bos_turns + 1)  # the words on the screen may still be the last turn's
            bo.terminal.type("p" if phase == "bidding" else RIGHT + ENTER)
            host.wait(lambda v, t=turn: v["turn"] > t)
            continue
        ann.until("document.documentElement.dataset.alert")
        if phase == "bidding":
            ann.tap("pass") if view["bids"] else ann.bid()
        elif view["trump"] is None:
            ann.tap("pick H")
            ann.tap("trump")
        else:
            play_a_card(ann)
            cards += 1
    # Every card of hers but a hand's last was tapped. A bot may have taken the rest before that.
    hands = json.loads(command("history", server.address, "--export", view["game"]))["hands"]
    assert cards == sum(cards_before_the_end(hand, bots=(2, 3)) // 4 for hand in hands) > 0
    assert not view.get("forfeit")
    bo.see("Rematch")
    ann.offers("rematch")
    assert all(str(score) in ann.page.inner_text("#top") for score in view["scores"])
    ann.tap("leave")
    ann.tap("history")
    ann.tap(view["game"])
    ann.shows("#dialog .felt")
    ann.tap("next")
    ann.see("10", within="#dialog .call")


def test_cards_are_marked_and_passed(deal):
    game = deal(rules={"pass_cards": 3})
    win_the_contract(game)
    partner = game.others[1]
    view = partner.wait(lambda view: view["you"]["legal"] and view["you"]["legal"].get("give"))
    partner.do("give", cards=view["you"]["hand"][:3], turn=view["turn"])
    game.ann.see("0 of 3 marked")
    cards = game.ann.page.locator("#hand [data-action]")
    assert cards.count() == 15
    given = [cards.nth(place).get_attribute("data-action").split()[1] for place in (0, 4, 9)]
    for place in (0, 4, 9):
        game.ann.press("#hand [data-action]", place)
    game.ann.tap("give")
    assert sorted(partner.wait(lambda view: view["you"].get("received"))["you"]["received"]) == sorted(given)


def test_a_double_tap_only_lifts_and_a_dimmed_card_names_its_rule(deal):
    game = deal()
    win_the_contract(game)
    game.ann.see("lead any card")
    # The second tap falls the instant that the card has risen.
    game.ann.page.locator(
        '[data-action^="lift"]:not([data-action*="9C"])'
    ).first.evaluate("""card => new Promise((done) => {
        new MutationObserver((_, observer) => {
            if (!card.dataset.action.startsWith("play")) return;
            observer.disconnect();
            done(card.click());
        }).observe(card, { attributes: true });
        card.click();
    })""")
    game.ann.play("9C")
    assert game.bo.wait(lambda view: view["trick"])["trick"] == [[0, "9C"]]
    for other, card in zip([*game.others, game.bo], ["AC", "TC", "KC", "KC"], strict=True):
        other.do("play", card=card, turn=other.latest()["turn"])
    for other in game.others[1:]:
        other.do(**simple_move(other.latest()))
    game.ann.press("#hand .dimmed")
    game.ann.see("must follow", within="#notice")


def one_call_before_anns_second(deal):
    game = deal()
    game.ann.bid()
    game.bo.wait(lambda view: view["bids"])
    for other in game.others[:2]:
        other.do(**simple_move(other.latest()))
    game.ann.shows("body:not(.settling)")
    return game


def test_a_finger_that_came_down_on_the_last_screen_does_nothing(deal):
    game = one_call_before_anns_second(deal)
    game.ann.page.dispatch_event("#panel", "pointerdown")
    game.others[2].do("bid", amount=20, turn=game.others[2].latest()["turn"])
    game.ann.offers("pass")
    game.ann.shows("body:not(.settling)")
    game.ann.control("pass").dispatch_event("click", {"detail": 1})
    game.ann.bid()
    assert game.bo.wait(lambda view: len(view["bids"]) > 4)["bids"][4] == [0, 30]


def test_a_tap_in_the_instant_that_a_move_appears_does_nothing(deal):
    game = one_call_before_anns_second(deal)
    game.ann.page.evaluate("""void phone.until(() => {
        const pass = document.querySelector("[data-action=pass]");
        pass?.click();
        return (window.tappedPass = Boolean(pass));
    }, 60_000)""")
    game.others[2].do("bid", amount=20, turn=game.others[2].latest()["turn"])
    game.ann.until("window.tappedPass")
    game.ann.bid()
    assert game.bo.wait(lambda view: len(view["bids"]) > 4)["bids"][4] == [0, 30]


def test_a_key_that_is_held_down_counts_once(deal, new_phone):
    game = deal(new_phone(size="laptop"))
    keyboard = game.ann.page.keyboard
    keyboard.down("3")
    keyboard.down("3")  # a repeat, since it has not come up
    keyboard.up("3")
    keyboard.type("0\n")
    assert game.bo.wait(lambda view: view["bids"])["bids"] == [[0, 30]]


def test_the_turn_and_its_last_seconds_call_and_can_be_muted(deal, new_phone):
    game = deal(new_phone(lifelike=True), turn_seconds=12)
    game.ann.tap("more")
    game.ann.until("document.title.startsWith('Hurry') && tones.includes(990)")
    game.ann.see("Your time is running out", within="#urgent[role=alert]")
    game.ann.tap("sound")
    game.ann.page.get_by_label("Turn the sound on").wait_for()
    game.ann.page.evaluate("tones.length = 0")
    game.ann.tap("bid 10")
    game.ann.until("document.title === 'Pinochle'")
    for other in game.others:
        other.do(**simple_move(other.latest()))
    game.ann.until("document.title === 'Your turn - Pinochle'")
    assert game.ann.page.evaluate("tones") == []


def test_the_terminals_keys_work_and_a_screen_reader_hears_each_event(deal, new_phone):
    game = deal(new_phone(size="laptop"), hints=True)
    ann, keyboard = game.ann, game.ann.page.keyboard
    keyboard.type("?")
    ann.see("held twice")
    keyboard.type("?mm300\n")  # faster than they can be drawn
    game.bo.wait(lambda view: view["bids"] == [[0, 300]])
    for other in game.others:
        other.do(**simple_move(other.latest()))
    ann.see("choose trump", within="#panel")
    keyboard.type("h\n")
    ann.see("lead any card", within="#panel")
    ann.tap("hint")  # by the mouse, which must not keep Enter for its button
    ann.offers("play")
    keyboard.press("Enter")
    game.bo.do(**simple_move(game.bo.wait(lambda view: view["trick"])))
    game.bo.do("chat", text="well played")
    ann.see("Bo says: well played", within="#spoken")
    heard = re.sub("[\u2068\u2069]", "", "\n".join(ann.page.locator("#spoken p").all_text_contents()))
    assert re.search(r"(?s)Your turn.*300.*Bo pass.*Cy pass.*Di pass.*[Hh]earts.*Bo play", heard), heard


def test_focus_follows_a_dialog_and_stays_in_the_hand_after_a_card(deal, new_phone):
    game = deal(new_phone(size="laptop"))
    ann, page = game.ann, game.ann.page
    ann.control("help").press("Enter")
    ann.until("document.activeElement.matches('[role=dialog] .body')")
    page.keyboard.press("PageDown")
    ann.until("document.activeElement.scrollTop > 0")
    page.keyboard.press("Escape")
    ann.until("document.activeElement.dataset.action === 'help'")
    win_the_contract(game)
    ann.see("lead any card", within="#panel")
    ann.control("lift 9C").press("Enter")
    ann.offers("play 9C")
    page.wait_for_selector("body:not(.settling)")
    page.keyboard.press("Enter")
    ann.until("document.querySelectorAll('#hand .card').length === 11")
    assert page.evaluate("document.activeElement.matches('#hand .card')")


def test_half_typed_chat_focus_and_scroll_outlast_updates(deal):
    game = deal()
    ann, page = game.ann, game.ann.page
    ann.bid()
    ann.tap("help")
    page.locator("#dialog .body").evaluate("body => body.scrollTop = 120")
    game.bo.do(**simple_move(game.bo.wait(lambda view: view["bids"])))
    ann.see("Bo pass", within="#spoken")
    assert page.locator("#dialog .body").evaluate("body => body.scrollTop") == 120
    assert page.locator("#top button:not([inert])").count() == 0
    ann.tap("close")
    ann.tap("chat")
    ann.until("document.activeElement.name === 'text'")
    page.keyboard.type("half ")
    game.bo.do("chat", text="meanwhile")
    for other in game.others[1:]:
        other.do(**simple_move(other.latest()))
    ann.see("choose trump", within="#panel")
    page.keyboard.type("and half\n")
    ann.see("Ann half and half", within="#dialog")
    assert page.input_value("[name=text]") == ""


def test_hostile_names_and_chat_stay_text(deal, new_phone):
    names, remark = ("<img src=x>", '"><b id=z>', "{{7*7}}&amp;"), "<script>alert(1)</script><i id=z>"
    game = deal(names=names, name="<i id=z>'")
    game.bo.do("chat", text=remark)
    game.ann.tap("chat")
    game.ann.see(remark, within="#dialog")
    game.ann.tap("mute")
    game.ann.see(f"Mute {names[0]}", within="#dialog")
    lobby, board = new_phone().join("Eve"), new_phone(size="laptop")
    board.page.goto(board.gateway.address + "/board")
    for phone in (game.ann, lobby, board):
        for name in names:
            phone.see(name, within="#main")
        assert phone.page.locator("img, #z, body script").count() == 0


def test_the_tutorial_to_its_end(new_page):
    ann = new_page().join("Ann")
    ann.tap("tutorial")
    ann.tap("close")
    ann.see("promises")
    for digit in "300":
        ann.send(key=digit)
    for action in ("bid 300", "pick H", "trump H"):
        ann.tap(action)
    ann.see("marriage")
    for _trick in range(12):
        ann.tap("ready")
        ann.see("Your turn")
        ann.press(lambda: ann.page.offers("lift", playable=True))
        ann.tap("play ")
        ann.see("The winner leads next")
    ann.tap("ready")
    ann.until(lambda: 'class="report' in ann.page.markup)
    ann.tap("ready")
    ann.tap("yes")
    ann.see("Lobby")


def test_a_watcher_claims_a_seat_and_is_let_in(deal, new_phone):
    game = deal()
    game.others[1].close()
    eve = new_phone().join("Eve", path=f"/t/{game.table}")
    eve.tap("watch")
    eve.see("You are watching")
    eve.tap("sit")
    eve.tap("claim 3")
    game.ann.see("Let Eve be your partner")
    game.ann.tap("yes")
    eve.see("Eve replaces Cy at the next deal")
    game.bo.do("admit", seat=2)
    eve.shows("#hand .card")
    assert game.bo.latest()["seats"][2]["name"] == "Eve"


def test_a_tournament_on_a_phone_and_on_the_board(new_phone, server):
    organiser, board = server.organiser(), new_phone(size="laptop")
    board.page.goto(board.gateway.address + "/board")
    ann, bo = new_phone().join("Ann"), server.join("Bo")
    organiser.do("open_tournament", rounds=1, deals=1, level="easy")
    ann.tap("tournament")
    ann.tap("pair")
    ann.tap("with Bo")
    assert bo.next("partner")["news"] == "invites"
    bo.do("sign_up", partner="Ann")
    board.page.locator("#main tr", has_text="Ann").filter(has_text="Bo").wait_for()
    for name in ("Cy", "Di"):
        server.join(name).do("sign_up")
    organiser.do("start_tournament")
    ann.shows("#hand .card")
    board.see("N-S")
    ann.tap("tournament")
    for phone, part in ((ann, "#dialog"), (board, "#main")):
        phone.see("Cy", within=part)


def test_the_password_and_the_board_behind_it(start_server, start_web, new_phone):
    server = start_server("--password", "sésame; ouvre")
    web, bo = start_web(server), server.join("Bo", password="sésame; ouvre")
    table = bo.do("create")["table"]
    bo.do("sit", table=table)
    ann = new_phone(web).join("Ann", "wrong", path=f"/t/{table}")
    ann.see("The password is wrong")
    ann.page.fill("[name=password]", "sésame; ouvre")
    ann.page.keyboard.press("Enter")
    assert bo.wait(lambda view: view["seats"][1])["seats"][1]["name"] == "Ann"
    board = new_phone(web, size="laptop")
    board.page.goto(web.address + "/board")
    for password, answer in (("wrong", "The password is wrong"), ("sésame; ouvre", "Ann")):
        board.see("pinochle join")
        assert "Ann" not in board.page.content()
        board.page.fill("[name=password]", password)
        board.page.keyboard.press("Enter")
        board.see(answer)


def test_the_board_shows_no_hand_and_outlasts_restarts(deal, new_phone, web, server):
    board = new_phone(size="laptop")
    board.page.goto(web.address + "/board")
    board.see("No tables yet")
    deal()
    board.see("playing")
    assert "#card-" not in board.page.inner_html("#main")
    web.close()
    board.shows("body:not(.online)")
    web.start()
    board.shows("body.online")
    server.restart()
    eve = server.join("Eve")
    eve.do("sit", table=eve.do("create")["table"])
    board.see("Eve")


def test_pictures_of_the_qr_codes_decode_to_their_links(deal, new_phone, web):
    zxing, image = pytest.importorskip("zxingcpp"), pytest.importorskip("PIL.Image")
    game = deal(new_phone(lifelike=True))
    board = new_phone(size="laptop", color_scheme="dark", lifelike=True)
    board.page.goto(web.address + "/board")
    game.ann.tap("menu")
    game.ann.tap("invite")
    for phone, link in ((board, web.address), (game.ann, f"{web.address}/t/{game.table}")):
        phone.see(link)
        picture = image.open(io.BytesIO(phone.page.screenshot(animations="disabled")))
        assert [each.text for each in zxing.read_barcodes(picture)] == [link]


def test_no_seat_of_three_covers_the_newest_remark(deal, server):
    server.flags = ("--deals", "demo-three-handed")
    server.restart()
    game = deal(names=("Bo", "Cy"), rules={"preset": "three-handed", "dealer_last": False})
    game.ann.bid()
    game.bo.do(**simple_move(game.bo.wait(lambda view: view["to_act"] == 1)))
    game.bo.do("chat", text="A remark that is long enough to fill its two lines")
    game.ann.see("A remark", within=".felt .talk")
    boxes = "all => all.map(each => each.getBoundingClientRect().toJSON())"
    [talk], seats = (game.ann.page.eval_on_selector_all(each, boxes) for each in (".felt .talk", ".seat"))
    assert len(seats) == 3
    assert all(seat["bottom"] <= talk["top"] or talk["bottom"] <= seat["top"] for seat in seats)


def test_a_mixer_is_one_tap_from_the_first_page(new_phone, server):
    organiser = server.organiser()
    organiser.do("open_tournament", mixer=True, minutes=60, level="easy")
    for name in ("Bo", "Cy", "Di"):
        server.join(name).do("sign_up")
    ann = new_phone()
    ann.page.goto(ann.gateway.address)
    ann.page.fill("[name=name]", "Ann")
    ann.page.click("[name=mixer]")
    ann.see("You are in, from the next round")
    organiser.do("start_tournament")
    ann.see("as your partner")
