"""The first release, taken from the history of this repository, playing with today's code."""

import os
import re
import subprocess
import sys

import pytest

from tests.support.release import COMMIT, unpack
from tests.support.remote import play
from tests.support.terminal import ENTER, ESCAPE, RIGHT, UP, home_environment

PLAIN_SIZE = (400, 50)


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    """The environment variables under which Python runs the release instead of today's code."""
    try:
        return {"PYTHONPATH": os.pathsep.join(unpack(tmp_path_factory.mktemp("release")))}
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


def test_todays_plain_mode_on_its_server(pinochle, released_server, command):
    terminal = join_in_plain_mode(pinochle, released_server)
    terminal.type(f"play{ENTER}rules{ENTER}")
    terminal.see("too old for Play now")
    game = play_a_whole_game_and_read_the_history(terminal, released_server)
    assert game in command("history", released_server.address)


def test_todays_full_screen_on_its_server(pinochle, released_server):
    terminal = pinochle("join", released_server.address, "--name", "Ann")
    terminal.see("No tables yet")
    assert "Play now" not in terminal.text
    terminal.type("n")
    terminal.see("Racehorse")
    assert "Double deck" not in terminal.text
    terminal.type(ENTER * 2)
    table = terminal.see(r"Table (\w{4})")[1]
    terminal.see("Wait for friends")
    others = [released_server.join(name) for name in ("Bo", "Cy", "Di")]
    for other in others:
        other.do("sit", table=table)
    terminal.see("Everyone is seated")
    terminal.type(ENTER)
    terminal.see("Your turn: bid")
    terminal.type("?")
    terminal.see("Close")
    terminal.type(ESCAPE)
    terminal.until(lambda text: "Close" not in text)
    terminal.type(UP + ENTER)
    for seat, other in enumerate(others, 1):
        other.do("pass", turn=other.wait(lambda view, seat=seat: view["to_act"] == seat)["turn"])
    terminal.see("Choose trump")
    terminal.type("h" + ENTER)
    terminal.see("lead any card")
    terminal.type(RIGHT + ENTER)
    view = others[0].wait(lambda view: view["trick"])
    assert (view["bids"][0], view["trump"], view["trick"][0][0]) == ([0, 10], "H", 0)


def test_the_arrows_raise_a_bid_on_its_server_too(pinochle, released_server):
    bo, cy, di = [released_server.join(name) for name in ("Bo", "Cy", "Di")]
    table = bo.do("create", turn_seconds=600)["table"]
    bo.do("sit", table=table)
    terminal = pinochle("join", released_server.address, "--name", "Ann", "--table", table)
    bo.wait(lambda view: view["seats"][1])
    for other in (cy, di):
        other.do("sit", table=table)
    bo.do("start")
    bo.do("bid", amount=250, turn=bo.wait(lambda view: view["to_act"] == 0)["turn"])
    terminal.see("Your turn: bid")
    terminal.type(UP * 3 + ENTER)
    assert cy.wait(lambda view: len(view["bids"]) == 2)["bids"][1] == [1, 280]


def test_its_server_is_not_asked_for_past_tournaments(pinochle, released_server):
    pinochle("standings", released_server.address, "--list").see("too old to keep past tournaments")
    pinochle("--plain", "standings", released_server.address).see("There is no tournament")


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
