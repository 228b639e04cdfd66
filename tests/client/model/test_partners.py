"""An invitation to be someone's tournament partner, whichever front shows it."""

from tests.support import fronts


def test_it_waits_for_her_to_connect_and_she_is_asked_before_her_pair_is_split(front, server):
    server.organiser().do("open_tournament")
    bo, cy = server.join("Bo"), server.join("Cy")
    bo.do("sign_up", partner="Ann")
    ann = front()
    ann.see("Bo asks to be your tournament partner.")
    ann.answer(yes=True)
    assert bo.next("partner")["news"] == "accepts"
    cy.do("sign_up", partner="Ann")
    ann.see("Leave Bo, and be Cy's tournament partner?")
    ann.answer(yes=False)
    assert cy.next("partner")["news"] == "declines"
    bo.do("withdraw")
    ann.see("Bo is no longer your partner.")


def test_in_a_game_it_does_not_catch_the_keys_of_a_move(front, server):
    bo, eve = server.join("Bo"), server.join("Eve")
    table = bo.do("create", turn_seconds=600)["table"]
    ann = front(table)
    bo.wait(lambda view: view["seats"][0])
    for player in (bo, server.join("Cy"), server.join("Di")):
        player.do("sit", table=table)
    bo.do("start")
    ann.see("Your turn: bid")
    server.organiser().do("open_tournament")
    eve.do("sign_up", partner="Ann")
    if isinstance(ann, fronts.Browser):
        ann.see("Eve asks to be your tournament partner.")
    ann.bid(30)
    assert bo.wait(lambda view: view["bids"])["bids"] == [[0, 30]]
    ann.see("Eve asks to be your tournament partner.")
    ann.answer(yes=True)
    assert eve.next("partner")["news"] == "accepts"
