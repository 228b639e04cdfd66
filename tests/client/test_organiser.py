"""`pinochle admin` and `pinochle host`, on loopback."""

import stat

import pytest

from pinochle_protocol import ORGANISER_FILE
from tests.support.remote import Client
from tests.support.terminal import CTRL_C, ENTER


@pytest.fixture
def admin(command, server):
    return lambda *words: command("admin", *words, "--data", server.data)


def test_orders_need_the_secret_even_on_loopback(server):
    assert (
        server.join("ann").refused("notice", text="hi") == server.connect().refused("stop") == "not_allowed"
    )
    guesser = server.connect()
    assert (guesser.refused("organise", secret=""), guesser.is_closed()) == ("password", True)
    assert stat.S_IMODE((server.data / ORGANISER_FILE).stat().st_mode) == 0o600


def test_listing_removing_closing_and_notices(admin, server, pinochle):
    players, terminal = server.table(), pinochle("join", server.address)
    table = players[0].view["table"]
    terminal.see("Lobby")
    assert f"p3    {table}   127.0.0.1" in admin("players")
    assert "p0, p1, p2, p3" in admin("tables")
    admin("notice", "Pizza", "is here")
    terminal.see("From the organiser: Pizza is here")
    admin("remove", "P1")
    assert players[1].next("bye")["reason"] == "removed"
    assert [players[0].latest()["result"], players[0].view["seats"][1]["bot"]] == [None, "normal"]
    assert server.connect().refused("hello", versions=[1], name="p1", token=players[1].token) == "token"
    assert "Nobody here has that name" in admin("remove", "p1")
    admin("close", table)
    assert players[0].next("closed")["table"] == table
    admin("stop")
    assert server.process.wait(30) == 0
    assert "No server is running" in admin("players")


def test_the_host_is_asked_whether_to_leave_the_server_running(pinochle, command, cleanup, tmp_path):
    flags = ("host", "--host", "127.0.0.1", "--port", "0", "--data", tmp_path / "data")
    try:
        first = pinochle(*flags)
        friend = cleanup(Client(int(first.see(r"pinochle join 127.0.0.1:(\d+)")[1]))).hello("Bo")
        first.type(CTRL_C)
        first.see("Others are still playing")
        first.type(ENTER)
        assert first.finish() == 0
        friend.do("ping")
        again = pinochle(*flags)
        again.see("already running")
        again.type(CTRL_C)
        again.click("Stop the server")
        assert (again.finish(), friend.is_closed()) == (0, True)
    finally:
        command("admin", "stop", "--data", tmp_path / "data")
