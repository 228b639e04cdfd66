"""Real servers that are killed, suspended, and given files that they must not touch."""

import os
import random
import shutil
import signal
import sqlite3
import stat
import sys
from contextlib import closing
from pathlib import Path

import filelock
import pytest

from pinochle_server.net.waking_clock import WakingClock
from pinochle_server.storage import schema
from pinochle_server.storage.store import FILE_NAME
from tests.support.kills import kill_repeatedly
from tests.support.processes import needs_signals
from tests.support.remote import Server, failure, play, simple_move

FIXTURES = Path(__file__).with_name("fixtures")


def test_kills_at_random_moments_lose_no_acknowledged_move(start_server):
    assert kill_repeatedly(start_server(), 8, random.Random(1)) > 100


def test_a_restored_game_is_paused_until_its_people_are_back(server):
    players = server.table()
    before = play(players, until=lambda view: view["last_hand"] and len(view["trick"]) == 2)
    server.restart()
    first = server.rejoin(players[3])
    view = first.wait(lambda view: True)
    assert (view["pause"]["reason"], view["to_act"], view["clock_ms"]) == ("restart", None, None)
    for player in players[:3]:
        server.rejoin(player)
    assert {**first.wait(lambda view: not view["pause"]), "clock_ms": 0} == {**before, "clock_ms": 0}


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX file modes")
def test_the_folder_is_private_and_holds_no_token(server):
    token = server.join("ann").token
    assert stat.S_IMODE(server.data.stat().st_mode) == 0o700
    assert not any(token.split(".")[1].encode() in file.read_bytes() for file in server.data.iterdir())


@pytest.mark.parametrize(("days", "reply"), [(29, "ok"), (31, "error")])
def test_a_token_is_forgotten_after_30_days(server, days, reply):
    token = server.join("ann").token
    server.kill()
    with closing(sqlite3.connect(server.data / FILE_NAME)) as db, db:
        db.execute("UPDATE players SET last_seen = last_seen - ?", (days * 86400,))
    server.start()
    assert server.connect().ask("hello", versions=[1], name="ann", token=token)["type"] == reply


def test_a_folder_in_use_is_refused(server):
    assert "another server is using" in failure(server.data)


def test_a_locked_folder_is_refused_untouched(tmp_path):
    with filelock.FileLock(tmp_path / "lock"):
        assert "another server is using" in failure(tmp_path)
        assert os.listdir(tmp_path) == ["lock"]


def _newer(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (_newer, "newer pinochle-lan"),
        (lambda path: path.write_bytes(b"my notes" * 999), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
    ],
)
def test_a_file_that_cannot_be_used_is_left_untouched(tmp_path, spoil, message):
    path = Path(shutil.copy(FIXTURES / "format-1.sqlite3", tmp_path / FILE_NAME))
    spoil(path)
    before = path.read_bytes()
    assert message in failure(tmp_path)
    assert (path.read_bytes(), set(os.listdir(tmp_path)) - {"lock"}) == (before, {FILE_NAME})


@pytest.mark.parametrize("version", range(1, schema.FORMAT + 1))
def test_a_file_of_each_format_opens_and_plays_on(tmp_path, cleanup, version):
    (data := tmp_path / "data").mkdir()
    shutil.copy(FIXTURES / f"format-{version}.sqlite3", data / FILE_NAME)
    server = cleanup(Server(data))
    tokens = (FIXTURES / f"format-{version}.tokens").read_text().split()
    players = [server.join("anyone", token=token) for token in tokens]
    view = players[0].wait(lambda view: not view["pause"])
    assert (view["hand_number"], len(view["trick"]), view["seats"][3]["name"]) == (2, 2, "p3")
    assert view["scores"] == view["last_hand"]["change"] != [0, 0]
    assert play(players)["result"]["reason"] == "score"
    record = {each["name"]: each for each in players[0].do("tallies")["players"]}
    assert record["done0"]["games"] == 1
    if version > 1:
        assert players[0].do("tallies", form="double-deck")["players"][0]["name"] == "double0"
        assert [0, 1, 2] in [table["sides"] for table in players[0].do("list")["tables"]]


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_when_the_disk_fills_play_waits_and_goes_on(server):
    import resource

    players = server.table()
    room = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, room[1]))
    assert players[0].refused(**simple_move(players[0].view)) == "unavailable"
    assert players[1].wait(lambda view: view["pause"])["pause"]["reason"] == "storage"
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, room)
    assert players[1].wait(lambda view: not view["pause"])["bids"] == []
    players[0].do("bid", turn=1, amount=100)


def test_time_stands_still_while_the_process_does():
    readings = iter([100, 100.5, 101, 5000, 5000.25])
    clock = WakingClock(lambda: next(readings))
    assert [clock.current_time() for _ in range(4)] == [0.5, 1, 1, 1.25]


@needs_signals
def test_nobody_forfeits_while_the_server_is_suspended(server, start_server):
    timer = start_server("--deals", "demo")
    players = server.table(turn_seconds=2)
    os.kill(server.process.pid, signal.SIGSTOP)
    timer.table(turn_seconds=3)[0].wait(
        lambda view: view["result"]
    )  # a running server's clock is the stopwatch
    os.kill(server.process.pid, signal.SIGCONT)
    players[0].do("bid", turn=1, amount=100)
