"""The console inside the host's own client."""

import pytest

from pinochle_client.model import table_input
from tests.support.tables import table_at
from tests.support.terminal import DOWN, ENTER


@pytest.mark.parametrize("phase", ["bidding", "trump"])
def test_keys_meant_for_the_console_make_no_move(stage, monkeypatch, tmp_path, phase):
    now = [0.0]
    monkeypatch.setattr(table_input, "monotonic", lambda: now[0])
    shown = stage(table_at("trick"))
    shown.session.server_data = tmp_path
    shown.type("!")
    assert "Give an order" in shown.text
    shown.show(table_at(phase))
    now[0] = 0.7
    shown.type(DOWN + ENTER)
    assert (shown.moves, "Give an order" in shown.text) == ([], False)
    now[0] = 2
    shown.type(DOWN + ENTER)
    assert len(shown.moves) == 1
