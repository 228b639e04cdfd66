"""`pinochle admin` and `pinochle host`, on loopback."""

import signal
import stat
import sys

import pytest

from pinochle_protocol import ORGANISER_FILE
from tests.support.hosting import SUPERVISOR, Hosting, eventually, free_port
from tests.support.processes import ends, needs_signals
from tests.support.remote import PATIENCE, Client
from tests.support.terminal import CTRL_C, ENTER


def test_orders_need_the_secret_even_on_loopback(server):
    assert (
        server.join("ann").refused("notice", text="hi") == server.connect().refused("stop") == "not_allowed"
    )
    guesser = server.connect()
    assert (guesser.refused("organise", secret=""), guesser.is_closed()) == ("password", True)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX file modes")
def test_only_its_owner_can_read_the_secret(server):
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
    terminal.see("The evening is over")
    assert server.process.wait(30) == 0
    assert "No server is running" in admin("players")


def test_the_host_is_asked_whether_to_leave_the_server_running(pinochle, command, cleanup, tmp_path):
    flags = ("host", "--host", "127.0.0.1", "--port", "0", "--data", tmp_path / "data")
    try:
        first = pinochle(*flags)
        port = int(first.see(r"pinochle join 127.0.0.1:(\d+)")[1])
        friend = Client(port).hello("Bo")
        friend.close()  # his phone locks
        first.type(CTRL_C)
        first.see("Others are still playing")
        first.type(ENTER)
        assert first.finish() == 0
        friend = cleanup(Client(port)).hello("Bo", token=friend.token)
        again = pinochle(*flags)
        again.see("already running")
        again.type(CTRL_C)
        again.click("Stop the server")
        assert (again.finish(), friend.is_closed()) == (0, True)
    finally:
        command("admin", "stop", "--data", tmp_path / "data")


@pytest.fixture
def host(tmp_path, cleanup):
    return lambda *flags: cleanup(Hosting(tmp_path, "--plain", "--port", 0, *flags)).invited()


def test_the_host_is_told_that_its_server_was_stopped(host, command, tmp_path):
    hosting = host()
    command("admin", "stop", "--data", hosting.data)
    assert all(map(ends, hosting.parts("pinochle_server")))
    said = hosting.quit()
    assert f'games are saved. To go on: pinochle host --data "{hosting.data}"' in said
    assert "still running" not in said


@needs_signals
def test_ctrl_c_in_plain_mode_stops_a_server_that_nobody_else_is_on(host):
    hosting = host()
    hosting.process.send_signal(signal.SIGINT)
    assert hosting.process.wait(PATIENCE) == 0
    assert hosting.all_end()


def test_a_gateway_that_outlived_its_server_and_supervisor_is_used_again(host):
    pytest.importorskip("asyncssh", exc_type=ImportError)
    flags = ("--port", free_port(), "--ssh", ssh_port := free_port())
    first = host(*flags)
    assert f"ssh -p {ssh_port} NAME@127.0.0.1" in first.said
    first.kill(SUPERVISOR)
    first.kill("pinochle_server")
    assert "The server has stopped" in first.quit()
    again = host(*flags)
    assert (again.said, again.parts("pinochle_client.ssh")) == (first.said, [])
    assert host().said == first.said


def test_the_start_of_a_tournament_names_whoever_is_away_and_asks(admin, server):
    organiser, ann = server.organiser(), server.join("Ann")
    organiser.do("open_tournament")
    ann.do("sign_up")
    ann.close()
    eventually(lambda: organiser.do("standings")["standings"]["away"])
    assert "Signed up, but away: Ann." in admin("tournament", "start")
    assert organiser.do("standings")["standings"]["stage"] == "sign_up"
    admin("tournament", "start", "--yes")
    assert organiser.do("standings")["standings"]["stage"] == "playing"


def test_play_now_takes_the_grace_and_what_happens_to_a_sleeper(admin, server):
    admin("play-now", "--on-away", "forfeit", "--grace-seconds", "5")
    options = server.organiser().do("overview")["play_now"]
    assert (options["on_away"], options["grace_seconds"]) == ("forfeit", 5)


def test_names_stay_whole_in_a_pipe(admin, server):
    server.join("علي")
    assert "علي" in admin("players")
