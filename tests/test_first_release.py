"""The first release, taken from the history of this repository, playing with today's code."""

import os
import re
import subprocess
import sys

import pytest
from filelock import FileLock

from tests.support.release import COMMIT, unpack
from tests.support.remote import play
from tests.support.terminal import ENTER, home_environment

PLAIN_SIZE = (400, 50)


@pytest.fixture(scope="session")
def release(tmp_path_factory, worker_id):
    """The environment variables under which Python runs the release instead of today's code."""
    own = tmp_path_factory.getbasetemp()
    root = (own.parent if worker_id != "master" else own) / "release"  # shared, so that it is compiled once
    try:
        with FileLock(root.with_suffix(".lock")):
            return {"PYTHONPATH": os.pathsep.join(unpack(root))}
    except (FileNotFoundError, subprocess.CalledProcessError):
        pytest.skip(f"needs git, and a clone whose history has commit {COMMIT[:7]}")


@pytest.fixture
def released_server(start_server, release):
    server = start_server("--deals", "demo", env={**os.environ, **release})
    assert server.join("probe").refused("reference") == "malformed", "this is not the release's server"
    return server


def join_in_plain_mode(pinochle, server, **environment):
    terminal = pinochle("--plain", "join", server.address, "--name", "Ann", size=PLAIN_SIZE, **environment)
    terminal.see("Type help for the commands")
    return terminal


def play_to_the_end(terminal):
    """Answer each prompt with a modest move."""
    prompt = re.compile(
        rb"You may play (?P<suit>\w+): (?P<rank>\w+)|Type a number, (?P<forced>\d+) or more\."
        rb"|(?P<bid>or pass\.|Type pass\.)|(?P<trump>Type clubs)|(?P<over>Type rematch)"
    )
    read = 0
    while not (asked := terminal.until(lambda _text, at=read: prompt.search(terminal.output, at)))["over"]:
        read = asked.end()
        if asked["suit"]:
            line = f"{asked['rank'].decode()} of {asked['suit'].decode()}"
        else:
            line = "hearts" if asked["trump"] else (asked["forced"] or b"pass").decode()
        terminal.type(line + ENTER)


def play_a_whole_game_and_read_the_history(terminal, server):
    terminal.type(ENTER.join(["new", "bot easy", "bot easy", "bot normal", "start", ""]))
    play_to_the_end(terminal)
    [game] = server.join("reader", versions=[1]).do("history")["games"]
    assert game["result"]["reason"] == "score"
    terminal.type("history" + ENTER)
    terminal.see(game["game"])
    terminal.type(f"replay {game['game']}{ENTER}")
    terminal.until(lambda _text: terminal.output.count(b"Hand 1.") == 2)
    terminal.type("quit" + ENTER)
    assert terminal.finish() == 0
    return game["game"]


def test_its_client_on_todays_server(pinochle, server, release):
    terminal = join_in_plain_mode(pinochle, server, **release)
    terminal.type("play" + ENTER)
    terminal.see("That is not a move or a command")  # so it is not today's client
    game = play_a_whole_game_and_read_the_history(terminal, server)
    pinochle("history", server.address, size=PLAIN_SIZE, **release).see(rf"{game}.*Ann")


def test_its_client_makes_up_a_play_now_table(pinochle, server, release):
    for name in ("Bo", "Cy", "Di"):
        table = server.join(name).do("play_now")["table"]
    terminal = join_in_plain_mode(pinochle, server, **release)
    terminal.type(f"sit {table}{ENTER}")
    terminal.see("Your hand:")


def test_todays_client_says_that_its_server_is_too_old_and_can_stop_it(released_server, command):
    assert "The server is older than this client" in command("join", released_server.address)
    assert "The server is older than this client" in command(
        "admin", "status", "--data", released_server.data
    )
    assert command("admin", "stop", "--data", released_server.data) == "Done.\n"


def test_its_client_beside_games_of_every_form(pinochle, server, release, command):
    for preset in ("double-deck", "three-handed"):
        play(server.table(f"{preset[0]}-done", rules={"preset": preset, "target": 100}))
        table = server.table(preset[0], rules={"preset": preset})[0].view["table"]
    command("admin", "--data", server.data, "tournament", "open", "--rules", "double-deck")
    full_screen = pinochle("join", server.address, "--name", "Bo", **release)
    full_screen.see("No tables yet")
    terminal = join_in_plain_mode(pinochle, server, **release)
    terminal.type(f"watch {table}{ENTER}")
    terminal.see("upgrade")
    game = play_a_whole_game_and_read_the_history(terminal, server)
    full_screen.see("No tables yet|Ann")
    assert b"done" not in terminal.output
    theirs = subprocess.run(
        [sys.executable, "-m", "pinochle_client", "history", server.address, "--export", game],
        env={**home_environment(server.data.parent / "reader"), **release},
        capture_output=True,
    )
    assert command("history", server.address, "--export", game) == theirs.stdout.decode()
