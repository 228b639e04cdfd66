"""A whole evening through real sockets, with a terminal, an ssh guest and a phone among the players."""

import select
import shutil
import time

import pytest

from tests.support.browser import Phone, WebGateway, chromium
from tests.support.gateway import Gateway
from tests.support.remote import PATIENCE, simple_move
from tests.support.terminal import ENTER, RIGHT

pytestmark = pytest.mark.skipif(not shutil.which("ssh"), reason="needs OpenSSH's client")


def move_on_a_socket(client):
    client.do("ping")
    if client.view and client.view["you"]["legal"]:
        client.ask(**simple_move(client.view))


def move_in_a_terminal(terminal):
    """Only when the text changes, as with each tick: keys that never pause are ignored as stray."""
    while terminal.read(0):
        pass
    text = terminal.text
    if text != getattr(terminal, "answered", "") and ("Your turn" in text or "Choose trump" in text):
        terminal.answered = text
        terminal.type("p" if "press p to pass" in text else RIGHT + ENTER)


def move_on_a_phone(phone):
    """In one call to the browser, since this is tried many times a second."""
    on_turn = 'html:not([data-alert=""]) body.online:not(.settling)'
    starts = ("pass", "bid", "more to bid", "trump", "pick", "play ", "lift")
    selectors = [f'{on_turn} [data-action^="{start}"]:not(.dimmed)' for start in starts]
    click_the_first = "all => all.map((each) => document.querySelector(each)).find(Boolean)?.click()"
    phone.page.evaluate(click_the_first, selectors)


class Room:
    def __init__(self, server):
        self.server, self.sockets, self.terminals, self.phones = server, [], [], []
        self.organiser = server.organiser()

    @property
    def standings(self):
        return self.organiser.do("standings")["standings"]

    def play(self, until):
        give_up = time.monotonic() + 6 * PATIENCE
        while not until():
            assert time.monotonic() < give_up, "\n".join(each.text for each in self.terminals)
            for move, players in [
                (move_on_a_socket, self.sockets),
                (move_in_a_terminal, self.terminals),
                (move_on_a_phone, self.phones),
            ]:
                for player in players:
                    move(player)
            self.wait_for_news()

    def wait_for_news(self):
        """A change at the phone's table shows at a socket's, or else a moment later."""
        links = [each.socket for each in self.sockets] + [each.master for each in self.terminals]
        select.select(links, [], [], 0.05)

    def kill_the_server(self):
        self.server.restart()
        self.organiser, self.sockets = self.server.organiser(), [*map(self.server.rejoin, self.sockets)]


@pytest.fixture
def browser():
    with chromium() as browser:
        yield browser


def by_ssh(gateway, name):
    guest = gateway.guest(name)
    guest.see("Your code")
    guest.type(ENTER)
    guest.see("Lobby")
    return guest


@pytest.mark.long
def test_an_evening(browser, server, pinochle, command, cleanup, tmp_path):
    def admin(*words):
        return command("admin", "--data", server.data, *words)

    def may_come_in(name):
        return server.connect().ask("hello", versions=[1], name=name)["type"] == "ok"

    room, ssh = Room(server), cleanup(Gateway(server, tmp_path))
    ann, sam = pinochle("join", server.address, "--name", "Ann"), by_ssh(ssh, "Sam")
    bea = Phone(browser, cleanup(WebGateway(server, tmp_path)), lifelike=False, reduced_motion="reduce")
    bea.hurried().join("Bea")
    cy, di, ed, _pest = map(server.join, ("Cy", "Di", "Ed", "Pest"))
    room.sockets, room.terminals, room.phones = [cy, di, ed], [ann, sam], [bea]
    ann.see("Lobby")

    admin("ban", "Pest")
    assert not may_come_in("Pest")

    terms = "--teams 4 --rounds 1 --deals 2 --level easy --turn-seconds 600 --grace-seconds 1"
    admin("tournament", "open", *terms.split())
    for team in (("Ann", "Sam"), ("Bea", "Cy"), ("Di", "Ed")):
        admin("tournament", "team", *team)
    admin("tournament", "start")

    room.sockets.append(lu := server.join("Lu"))
    lu.do("ask_to_join")
    admin("tournament", "admit", "Lu")

    room.sockets.remove(ed)
    ed.close()
    room.play(until=lambda: "Last trick" in sam.text)

    ssh.terminals.pop().close()  # Sam's laptop dies, and with it the code
    room.terminals[1] = by_ssh(ssh, "Sammy")
    admin("give", "Sammy", "--seat-of", "Sam")
    room.play(until=lambda: room.standings["deals_finished"])

    room.kill_the_server()
    assert not may_come_in("Pest")
    room.play(until=lambda: room.standings["stage"] == "finished")

    teams = [each["team"] for each in room.standings["teams"]]
    assert {"Ann", "Sammy"} in map(set, teams)
    assert {"Bea", "Cy", "Di", "Ed", "Lu"} < {name for team in teams for name in team}
    results = [each for deal in (1, 2) for each in room.organiser.do("deal_results", deal=deal)["results"]]
    assert [each["score"] is not None for each in results] == [True] * 4, "nobody forfeited"
    for terminal in room.terminals:
        terminal.see(teams[0][0])
    bea.see(teams[0][0])
    assert not bea.complaints
    assert "Traceback" not in server.log
