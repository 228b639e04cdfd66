"""Plain mode tells what the other fronts show."""

from pinochle_protocol import RELEASE
from tests.support import fronts


def test_a_tournament_opening_a_bot_playing_and_the_winners(server, pinochle):
    ann = fronts.Plain(pinochle, "join", server.address, "--name", "Ann")
    ann.see("Type play")
    organiser = server.organiser()
    organiser.do("open_tournament", rounds=1, deals=1, level="easy", turn_seconds=600)
    ann.see("Tournament: sign up now.")
    organiser.do("set_team", name="Ann")
    organiser.do("start_tournament")
    ann.see("Your turn")
    ann.terminal.type("handover\r")
    ann.see("A bot is playing for you.")
    ann.see("Winners:")


def test_the_version(command):
    assert command("--version") == f"pinochle-lan {RELEASE}\n"
