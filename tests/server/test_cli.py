import os
import signal

import pytest

from tests.support.processes import needs_signals
from tests.support.remote import failure, play


def test_it_prints_the_command_to_join(server):
    assert f"pinochle join 127.0.0.1:{server.port}" in server.banner


def test_a_busy_port_gets_one_line(server, tmp_path):
    assert f"port {server.port} is in use" in failure(tmp_path / "other", port=server.port)


def test_a_wrong_deals_file_stops_the_start(tmp_path):
    (tmp_path / "my.txt").write_text("\nAS / KS\n")
    assert "my.txt: line 2" in failure(tmp_path / "data", "--deals", tmp_path / "my.txt")


@needs_signals
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_it_stops_cleanly_in_mid_game(server, stop):
    players = server.table()
    server.process.send_signal(stop)
    assert server.process.wait(30) == 0
    assert "Traceback" not in server.log
    assert players[0].is_closed()


def test_the_log_tells_the_story_and_no_secret(start_server):
    server = start_server("--deals", "rare-melds", env={**os.environ, "PINOCHLE_PASSWORD": "sesame"})
    assert server.connect().refused("hello", versions=[1], name="x", password="barley") == "password"
    players = [server.join(f"p{seat}", password="sesame") for seat in range(4)]
    table = players[0].do("create")["table"]
    for player in players:
        player.do("sit", table=table)
    players[0].do("start")
    hands = [player.wait(lambda view: view["you"]["hand"])["you"]["hand"] for player in players]
    play(players)
    players[0].do("leave")
    for event in ("'p3' joined", "game started", "hand 1 scored", "wins"):
        assert event in server.log
    secrets = ["sesame", "barley", *(player.token for player in players), *(f" {card}" for card in hands[0])]
    assert not [secret for secret in secrets if secret in server.log + server.banner]
