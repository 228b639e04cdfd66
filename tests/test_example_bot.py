"""The example in the docs, run as its reader would run it."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.remote import PATIENCE

EXAMPLE = Path(__file__).parents[1] / "docs/example_bot.py"


@pytest.fixture
def start_bot(server):
    started = []

    def start(*words):
        started.append(
            subprocess.Popen([sys.executable, EXAMPLE, server.address, *words], stdout=subprocess.PIPE)
        )
        return started[-1]

    yield start
    for bot in started:
        bot.kill()
        bot.communicate()


def test_it_is_short():
    assert len(EXAMPLE.read_text().splitlines()) < 60


def test_four_play_a_game(server, start_bot):
    server.organiser(versions=[2]).do("set_play_now", rules={"preset": "racehorse", "hands": 1})
    for bot in [start_bot(f"Robbie {number}") for number in range(4)]:
        assert bot.stdout.readline().startswith(b"The game is over")
    assert server.join("Ann", versions=[2]).do("history")["games"][0]["result"]["reason"] == "score"


def test_it_plays_a_tournament(server, start_bot):
    organiser = server.organiser(versions=[2])
    organiser.do("open_tournament", rounds=2, deals=1, level="easy", rules={"kitty": True})
    ann = server.join("Ann", versions=[2])
    bot = start_bot("Robbie", "--tournament")
    ann.next("standings")
    organiser.do("start_tournament")
    assert bot.wait(PATIENCE) == 0
    results = [each for deal in (1, 2) for each in ann.do("deal_results", deal=deal)["results"]]
    assert [each["forfeited"] for each in results] == [None] * 4
