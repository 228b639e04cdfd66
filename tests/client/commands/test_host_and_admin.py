"""`pinochle admin` and `pinochle host`, on loopback."""

import signal
import socket
import stat
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest

from pinochle_protocol import ORGANISER_FILE
from tests.support.processes import ends, needs_signals
from tests.support.remote import PATIENCE, Client
from tests.support.terminal import CTRL_C, ENTER, home_environment


@pytest.fixture
def admin(command, server):
    return lambda *words: command("admin", *words, "--data", server.data)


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


@pytest.fixture
def host(tmp_path):
    """Runs `pinochle host --plain` on pipes, up to its invitation. What it starts ends with the test."""
    started = []

    def host(*flags):
        place = ["--host", "127.0.0.1", "--data", tmp_path / "data"]
        process = subprocess.Popen(
            [sys.executable, "-m", "pinochle_client", "host", "--plain", *place, *map(str, flags)],
            env=home_environment(tmp_path / "home"),
            encoding="utf-8",
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        process.invitation = next(line for line in process.stdout if "Friends join" in line)
        process.children = psutil.Process(process.pid).children(recursive=True)
        started.extend([psutil.Process(process.pid), *process.children])
        return process

    yield host
    for process in started:
        with suppress(psutil.NoSuchProcess):
            process.kill()


def started_by(hosting, module):
    """In a Windows venv each program is two processes: a launcher, and Python."""
    return [child for child in hosting.children if module in child.cmdline()]


def kill_server(hosting):
    server = started_by(hosting, "pinochle_server")[-1]
    server.kill()
    assert ends(server)


@pytest.mark.parametrize("end", ["killed", "stopped"])
def test_the_host_is_told_that_its_server_has_gone(host, command, tmp_path, end):
    hosting = host("--port", 0)
    if end == "killed":
        kill_server(hosting)
    else:
        command("admin", "stop", "--data", tmp_path / "data")
    said = hosting.communicate("quit\n", PATIENCE)[0]
    assert f'games are saved. To go on: pinochle host --data "{tmp_path / "data"}"' in said
    assert "still running" not in said


@needs_signals
def test_ctrl_c_in_plain_mode_stops_a_server_that_nobody_else_is_on(host):
    hosting = host("--port", 0)
    [server] = started_by(hosting, "pinochle_server")
    hosting.send_signal(signal.SIGINT)
    assert hosting.wait(PATIENCE) == 0
    assert ends(server)


def test_a_gateway_that_outlived_its_server_is_used_again(host):
    pytest.importorskip("asyncssh", exc_type=ImportError)
    with socket.create_server(("127.0.0.1", 0)) as one, socket.create_server(("127.0.0.1", 0)) as other:
        port, ssh_port = one.getsockname()[1], other.getsockname()[1]
    first = host("--port", port, "--ssh", ssh_port)
    assert f"ssh -p {ssh_port} NAME@127.0.0.1" in first.invitation
    kill_server(first)
    first.communicate("quit\n", PATIENCE)
    again = host("--port", port, "--ssh", ssh_port)
    assert (again.invitation, started_by(again, "pinochle_client.ssh")) == (first.invitation, [])
    assert host().invitation == first.invitation


def test_names_stay_whole_in_a_pipe(admin, server):
    server.join("علي")
    assert "علي" in admin("players")
