"""The console inside the host's own client."""

import pytest

from pinochle_client.model.game import table_input
from pinochle_protocol import requests
from pinochle_protocol.standings import Standings
from pinochle_protocol.view import Options
from tests.support.tables import table_at
from tests.support.terminal import DOWN, ENTER, ESCAPE


@pytest.mark.parametrize("phase", ["bidding", "trump"])
def test_keys_meant_for_the_console_make_no_move(stage, monkeypatch, tmp_path, phase):
    now = [0.0]
    monkeypatch.setattr(table_input, "monotonic", lambda: now[0])
    shown = stage(table_at("trick"))
    shown.session.venue.server_data = tmp_path
    shown.type("!")
    assert "Give an order" in shown.text
    shown.show(table_at(phase))
    now[0] = 0.7
    shown.type(DOWN + ENTER)
    assert (shown.moves, "Give an order" in shown.text) == ([], False)
    now[0] = 2
    shown.type(DOWN + ENTER)
    assert len(shown.moves) == 1


def asking(shown, *names):
    event = Standings("playing", False, 1, 1, 1, 0, Options(), (), (), latecomers=names)
    shown.wire.replies[requests.Standings] = {"standings": event}
    return shown.push({"type": "standings", "stage": "playing"})


@pytest.mark.parametrize("phase", [None, "trick"])
def test_the_host_hears_once_of_each_latecomer_who_asks_while_the_console_is_closed(stage, tmp_path, phase):
    shown = stage(phase and table_at(phase))
    shown.session.venue.server_data = tmp_path
    assert "tournament place: Di." in asking(shown, "Di")
    assert "tournament place: Ed." in asking(shown, "Di", "Ed")
    shown.type("!")
    assert "tournament place" not in asking(shown, "Di", "Ed", "Flo")
    shown.type(ESCAPE)
    assert "tournament place" not in asking(shown, "Ed", "Flo")
    assert "tournament place: Di." in asking(shown, "Ed", "Flo", "Di")


def test_other_players_do_not_hear_of_latecomers(stage):
    assert "tournament place" not in asking(stage(), "Di")
