"""A change of name or of device, whichever front shows it."""

import pytest

from tests.support import fronts
from tests.support.terminal import ENTER


@pytest.mark.parametrize("kind", [fronts.FullScreen, fronts.Plain, fronts.Browser])
def test_that_is_me_gets_the_seat_once_a_neighbour_confirms(kind, request, pinochle, server):
    players = server.table(turn_seconds=600)
    players[0].close()
    players[1].wait(lambda view: not view["seats"][0]["connected"])
    if kind is fronts.Browser:
        ann = request.getfixturevalue("new_page")().join("p0")
        ann.see("That is me")
        ann.join("p0", that_is_me="")
    else:
        ann = kind(pinochle, "join", server.address, "--name", "p0")
        ann.see("That is me")
        ann.terminal.type(f"2{ENTER}") if kind is fronts.Plain else ann.terminal.click("That is me")
    [device] = players[1].next("new_devices")["devices"]
    ann.see(f"to confirm code {device['code']}")
    players[1].do("confirm_device", name="p0", code=device["code"])
    ann.see("Your turn: bid")


def test_a_neighbour_confirms_with_one_answer(front, server):
    bo = server.join("Bo")
    table = bo.do("create")["table"]
    bo.do("sit", table=table)
    ann = front(table)
    bo.wait(lambda view: view["seats"][1])
    bo.close()
    ann.see("away")
    welcome = server.connect().do("hello", versions=[2], name="Bo", that_is_me=True)
    ann.see(f"Is Bo on a new device that shows code {welcome['unconfirmed']['code']}?")
    ann.answer(yes=True)
    ann.see("Done.")
    assert server.join("Bo", token=welcome["token"]).latest()["you"]["seat"] == 0


def test_a_new_name_keeps_the_entry(front, server):
    organiser = server.organiser()
    organiser.do("open_tournament")
    ann = front()
    ann.see("Tournament" if not isinstance(ann, fronts.Plain) else "Type play")
    organiser.do("set_team", name="Ann")
    ann.rename("Annie")
    ann.see("You are now Annie.")
    assert [each["name"] for each in organiser.do("standings")["standings"]["entrants"]] == ["Annie"]
