"""One behaviour, whichever front shows it."""

from tests.support.hosting import eventually
from tests.support.remote import simple_move


def others_move(game):
    for seat, other in enumerate(game.others, 1):
        other.do(**simple_move(other.wait(lambda view, seat=seat: view["to_act"] == seat)))


def test_play_now_says_whom_it_waits_for_and_starts_with_bots(front, server):
    bo, cy = server.join("Bo"), server.join("Cy")
    for other in (bo, cy):
        other.do("play_now")
    cy.close()
    ann = front()
    ann.play_now()
    ann.see("Waiting for 1 more. Here: Bo, Ann. Waiting for Cy to come back.")
    ann.start_with_bots()
    assert bo.wait(lambda view: view["phase"] == "bidding")["seats"][3]["bot"] == "expert"


def test_play_now_offers_a_later_arrival_a_bots_seat(front, server):
    bo = server.join("Bo")
    bo.do("play_now")
    bo.do("start_with_bots")
    ann = front()
    ann.play_now()
    ann.see("A game is under way with Bo.")
    ann.take_the_bots_seat()
    ann.see("You watch this deal, and play from the next.")
    bo.do("hand_over")
    ann.see("If a turn takes you over 30 s, your team loses the whole game.")
    assert bo.wait(lambda view: view["turn"] and not view["seats"][2]["bot"])["seats"][2]["name"] == "Ann"


def test_a_new_player_is_warned_seated_at_a_learning_table_and_taught(front, server, tmp_path):
    ann = front()
    ann.play_as_beginner()
    ann.see("If a turn takes you over 60 s, a bot plays for you.")
    others = [server.join(name) for name in ("Bo", "Cy", "Di")]
    for other in others:
        other.do("play_now", learning=True)
    first = others[0].wait(lambda view: view["to_act"] is not None)["to_act"]
    for seat in range(first or 4, 4):
        other = others[seat - 1]
        other.do(**simple_move(other.wait(lambda view, seat=seat: view["to_act"] == seat)))
    ann.see("promises")
    ann.stop_explaining()
    eventually(lambda: any('"lessons": false' in each.read_text() for each in tmp_path.rglob("*.json")))


def test_a_new_table_is_of_the_kind_chosen(front, server):
    ann = front()
    ann.new_learning_table()
    ann.see("a bot plays for you.")
    [table] = server.join("Bo").do("list")["tables"]
    assert [table["options"][key] for key in ("turn_seconds", "on_timeout", "hints")] == [60, "bot", True]


def test_after_a_game_people_change_partners_at_the_same_table(game):
    game = game()
    game.ann.bid(250)
    game.bo.wait(lambda view: view["bids"])
    game.others[2].do("leave")
    game.ann.see("left")
    game.ann.reseat()
    game.bo.wait(lambda view: view["phase"] == "waiting")
    game.bo.do("swap", seat=0)
    game.ann.see("Bo asks to swap seats with you.")
    game.ann.answer(yes=True)
    game.bo.wait(lambda view: view["you"]["seat"] == 0)
    game.bo.do("dismiss", seat=1)
    game.ann.see("The table's host has asked you to leave it.")


def test_a_bold_bid_is_asked_about_and_the_turn_rings(game):
    game = game()
    game.ann.rings(1)
    game.ann.bid(900)
    game.ann.see("Bid 900? If your team makes less")
    game.ann.answer(yes=True)
    assert game.bo.wait(lambda view: view["bids"])["bids"] == [[0, 900]]


def test_a_contract_is_won_and_an_only_card_plays_itself(game):
    game = game(auto_play=True)
    game.ann.bid(300)
    others_move(game)
    game.ann.see("choose trump")
    game.ann.name_trump("hearts")
    game.ann.see("lead any card")
    game.ann.play("9c")
    game.bo.wait(lambda view: view["trick"])
    for other, card in zip([*game.others, game.bo], ["AC", "TC", "KC", "KC"], strict=True):
        other.do("play", card=card, turn=other.latest()["turn"])
    for other in game.others[1:]:
        other.do(**simple_move(other.latest()))
    assert game.bo.wait(lambda view: [0, "AC"] in view["last_trick"]["cards"])


def test_a_hint_gives_its_reason(game, server):
    server.kill()
    server.start("tests.support.patient_server")
    game = game(hints=True)
    game.ann.hint()
    game.ann.see("as trump, the chance of making")


def test_another_players_question_and_the_way_out_of_a_pause(game):
    game = game()
    game.bo.do("pause")
    game.others[1].do("pause")
    game.ann.see("Bo asks for a pause. Agree?")
    game.ann.answer(yes=True)
    game.ann.see("Paused, as Bo asked.")
    game.ann.resume()
    assert game.bo.wait(lambda view: view["pause"] and view["pause"]["ends_ms"])


def test_leaving_warns_of_the_forfeit_and_offers_a_bot(game):
    game = game()
    game.ann.leave()
    game.ann.see("your team may forfeit")
    game.ann.choose_the_bot()
    assert game.bo.wait(lambda view: view["seats"][0]["bot"])["result"] is None


def test_no_forfeit_is_threatened_where_a_bot_would_step_in(game):
    game = game(on_timeout="bot")
    game.ann.leave()
    game.ann.see("The game is not over. Go anyway?")


def test_a_forfeit_is_explained_and_a_rematch_asked_for(game):
    game = game()
    game.bo.do("leave")
    game.ann.see("Bo left the game, so that team forfeits.")
    game.ann.rematch()
    assert game.others[1].wait(lambda view: view["phase"] == "waiting" and view["turn"])


def test_a_new_table_starts_with_its_form(front, server):
    ann, bo = front(), server.join("Bo")
    ann.new_table("three-handed")
    ann.see("Three-handed")
    [table] = bo.do("list")["tables"]
    assert (table["sides"], table["options"]["turn_seconds"]) == ([0, 1, 2], 0)


def test_the_declarer_takes_the_kitty_and_buries(game, server):
    server.flags = ("--deals", "demo-three-handed")
    server.restart()
    game = game(rules={"preset": "three-handed", "dealer_last": False})
    game.ann.bid(250)
    others_move(game)
    game.ann.see("and the kitty")
    kitty = game.bo.wait(lambda view: view["kitty"])["kitty"]
    game.ann.name_trump("hearts")
    game.ann.see("bury 3 cards")
    game.ann.part_with(" ".join(kitty).lower())
    assert len(game.bo.wait(lambda view: view["melds"])["melds"]) == 3
    game.ann.see("lead any card")


def test_short_scores_are_read_and_typed_short_and_a_jump_says_what_it_shows(game, server):
    server.flags = ("--deals", "demo-double-deck")
    server.restart()
    game = game(rules={"preset": "double-deck", "dealer_last": False}, hints=True)
    game.ann.bid(63)
    game.ann.see("Above 60, a bid must be a multiple of 5.")
    game.ann.bid(53)
    assert game.bo.wait(lambda view: view["bids"])["bids"] == [[0, 530]]
    game.ann.see("shows 30 in melds")
