"""Plain mode explains a bad number in the player's words."""

from tests.support.terminal import ENTER


def test_in_the_organisers_form(pinochle, server):
    console = pinochle("--plain", "admin", "--data", server.data, size=(300, 100))
    console.type(ENTER.join(["open", "rounds", "0", "turn_seconds", "1.5", "save", ""]))
    console.see(r"Rounds: 0 \(Type a whole number from 1 to 31\.\)")
    console.see(r"Seconds a turn: 1\.5 \(Type a whole number from 1 to 3600\.\)")
    console.type(ENTER.join(["rounds", "2", "turn_seconds", "45", "save", ""]))
    console.see("45 s a turn")
    assert server.organiser().do("standings")["standings"]["rounds"] == 2


def test_in_a_command(pinochle, server):
    host = pinochle("--plain", "join", server.address, size=(300, 100))
    host.type(ENTER.join(["new", "clock 4000", "house target 1.5", "house deck 7", ""]))
    host.see(r"Type a whole number from 0 to 3600\.")
    host.see("Points to win: Type a whole number from 100 to 10000")
    host.see("That is not how the command is written")
    assert "Bad request" not in host.text
