"""The lobby's buttons and keys."""

import pytest

from pinochle_protocol import requests
from tests.support.terminal import ENTER


@pytest.mark.parametrize("key", [ENTER, "p"])
def test_play_now_has_the_focus_and_a_key(stage, key):
    lobby = stage()
    lobby.type(key)
    assert requests.PlayNow(offer=True) in lobby.wire.sent


def test_someone_who_must_wait_for_the_next_deal_is_told_why(stage):
    lobby = stage()
    lobby.wire.replies |= {requests.PlayNow: {"table": "abcd", "seat": None}, requests.Ping: {}}
    assert "play from the next" in lobby.type("p")


def test_the_key_bar_fits_with_an_invitation_and_every_key_still_works(stage):
    lobby = stage()
    lobby.session.venue.web_address = "http://pi:7468"
    bar = lobby.type("n" + ENTER * 2).splitlines()[-1]
    assert ("n New table" in bar, bar.endswith("Esc Quit")) == (True, True)
    assert lobby.wire.sent.count(requests.Create(on_away="bot", rules={"preset": "default"})) == 1
