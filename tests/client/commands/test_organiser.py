"""The organiser's newer orders and the console, and what guests of each kind then meet."""

import asyncio
import shutil

import pytest

from tests.support.gateway import Gateway
from tests.support.hosting import Hosting, eventually, free_port
from tests.support.remote import Client
from tests.support.terminal import DOWN, ENTER, ESCAPE

BANNED = "The organiser has banned you from this server."


def test_bans_seats_and_settings_by_command(admin, server, command):
    server.table(turn_seconds=600)
    spare = server.join("p1 again")
    assert admin("give", "p1", "again", "--seat-of", "p1") == admin("ban", "p2") == "Done.\n"
    assert spare.latest()["you"]["seat"] == 1
    assert command("join", server.address, "--name", "p2").strip() == BANNED
    admin("play-now", "--turn-seconds", 45, "--on-timeout", "bot", "--hints")
    assert admin("play-now") == "45 s a turn, then a bot plays · hints on\n"
    assert "No password was given" in admin("password")
    admin("password", "new word")
    status = admin("status")
    assert all(each in status for each in ("Waiting for:", "Banned:\n  p2\n", "A password is needed"))
    admin("password", "--none")
    admin("unban", "p2")
    server.join("p2")


def test_a_tournament_by_command(admin, server):
    ann, _bo, cy, late, later = map(server.join, ("Ann", "Bo", "Cy", "Di Di", "Ed"))
    admin("tournament", "open", "--on-timeout", "bot", "--level", "easy")
    admin("tournament", "team", "ann", "bo")
    cy.do("sign_up", partner="Ann")
    assert admin("tournament", "show").splitlines()[1:] == [
        "30 s a turn, then a bot plays",
        "Team: Ann and Bo",
        "Cy has invited Ann, who has not answered.",
        "Not signed up: Di Di, Ed",
    ]
    assert "the other steps take none" in admin("tournament", "start", "now")
    assert admin("tournament", "start").splitlines() == ["Done.", "Not signed up: Di Di, Ed"]
    late.do("ask_to_join")
    later.do("ask_to_join")
    assert "They play from the next deal" in admin("tournament", "admit", "di", "di")
    admin("tournament", "turn-away", "Ed")
    assert later.next("latecomer")["when"] == "never"
    assert {"Cy", "Di Di"} in [set(each["team"]) for each in ann.do("standings")["standings"]["teams"]]


def test_the_console_bans_from_a_list_and_outlives_the_server(server, pinochle):
    server.join("Ann")
    console = pinochle("admin", "--data", server.data)
    console.see("In the lobby: Ann")
    server.restart()
    eve = server.join("Eve")
    console.see("In the lobby: Eve")
    console.type(ENTER)
    console.click("Ban a player")
    console.see("Ban whom")
    console.type(ENTER)
    console.see("Ban Eve")
    console.type(DOWN + ENTER)
    assert eve.next("bye") == {"type": "bye", "reason": "removed", "banned": True}
    console.see("Banned")
    console.type(ESCAPE)
    assert console.finish() == 0


def test_the_hosts_console_closes_when_their_turn_comes(pinochle, command, cleanup, tmp_path):
    data = tmp_path / "data"
    try:
        host = pinochle("host", "--host", "127.0.0.1", "--port", 0, "--data", data, "--deals", "demo")
        friend = cleanup(Client(int(host.see(r"pinochle join 127.0.0.1:(\d+)")[1]))).hello("Bo")
        host.type("!")
        host.see("In the lobby: .*Bo")
        host.type(ESCAPE)
        table = friend.do("create", turn_seconds=0)["table"]
        friend.do("sit", table=table, seat=0)
        host.click("Sit")
        friend.wait(lambda view: view["seats"][1])
        friend.do("add_bot")
        friend.do("add_bot")
        friend.do("start")
        view = friend.wait(lambda view: view["you"]["legal"])
        host.see("Melds")
        host.type("!")
        host.see("Waiting for\\b.*\n.*Bo")
        host.type(ENTER)
        host.see("Which order")
        friend.do("bid", turn=view["turn"], amount=view["you"]["legal"]["min_bid"])
        host.until(
            lambda text: "Your bid" in text and "Which order" not in text and "Waiting for" not in text
        )
    finally:
        command("admin", "stop", "--data", data)


def test_the_host_is_told_of_a_latecomer(pinochle, command, cleanup, tmp_path):
    data = tmp_path / "data"
    try:
        host = pinochle("host", "--host", "127.0.0.1", "--port", 0, "--data", data)
        port = int(host.see(r"pinochle join 127.0.0.1:(\d+)")[1])
        command("admin", "tournament", "open", "--level", "easy", "--data", data)
        cleanup(Client(port)).hello("Bo").do("sign_up")
        command("admin", "tournament", "start", "--data", data)
        cleanup(Client(port)).hello("Di").do("ask_to_join")
        host.see("Asking for a tournament place: Di")
    finally:
        command("admin", "stop", "--data", data)


def test_a_long_console_scrolls(server, pinochle):
    organiser = server.organiser()
    for number in range(30):
        organiser.do("ban", name=f"p{number}")
    console = pinochle("admin", "--data", server.data, size=(80, 24))
    console.see("PgDn More")
    assert "Settings" not in console.text
    console.type(DOWN * 40)
    console.see("Settings")


def test_the_hosts_console_in_plain_mode(tmp_path, cleanup):
    hosting = cleanup(Hosting(tmp_path, "--plain", "--port", 0)).invited()
    lines = ["admin", "play-now", "turn_seconds", "75", "hints", "on", "save", "quit", "admin", "stop", "yes"]
    said = hosting.quit("\n".join([*lines, ""]))
    assert "Play now: 75 s a turn" in said
    assert all(each in said for each in ("hints on", "The console has closed.", "The server has stopped"))


def test_a_new_password_outlives_a_crash_but_not_a_stop(tmp_path, cleanup, command):
    flags = ("--headless", "--port", port := free_port(), "--password", "old")
    hosting = cleanup(Hosting(tmp_path, *flags)).invited()

    def lets_in(password):
        reply = cleanup(Client(port)).ask("hello", versions=[1], name=password, password=password)
        return reply["type"] == "ok"

    command("admin", "password", "new", "--data", hosting.data)
    hosting.kill("pinochle_server")
    eventually(lambda: "A password is needed" in command("admin", "status", "--data", hosting.data))
    assert (lets_in("old"), lets_in("new")) == (False, True)
    command("admin", "stop", "--data", hosting.data)
    assert hosting.all_end()
    cleanup(Hosting(tmp_path, *flags)).invited()
    assert (lets_in("old"), lets_in("new")) == (True, False)


@pytest.mark.skipif(not shutil.which("ssh"), reason="needs OpenSSH's client")
def test_an_ssh_guest_has_no_console_outlasts_a_new_password_and_is_told_of_a_ban(server, tmp_path, cleanup):
    pytest.importorskip("asyncssh", exc_type=ImportError)
    gateway = cleanup(Gateway(server, tmp_path))
    guest = gateway.guest("Eve")
    guest.see("Your code is")
    guest.type(ENTER)
    guest.until(lambda text: "Lobby" in text and "OK" not in text)
    guest.type("!n")
    guest.see("Which game")
    assert "Organiser" not in guest.text
    server.organiser().do("set_password", password="new")
    server.restart()
    organiser = server.organiser()
    eventually(lambda: any(each["address"] for each in organiser.do("players")["players"]))
    organiser.do("ban", name="Eve")
    guest.see(BANNED)
    again = gateway.guest("Eve")
    again.see("Been here before")
    again.type(ENTER)
    again.see(BANNED)


def test_a_browser_guest_outlasts_a_new_password_and_is_told_of_a_ban(server, web):
    from tests.support.pages import Page

    async def evening():
        async with Page(web.port) as page:
            await page.join("Eve")
            await page.see("Play now")
            assert not page.offers("admin")
            server.organiser().do("set_password", password="new")
            await page.open()
            await page.see("Play now")
            server.organiser().do("ban", name="Eve")
            await page.see(BANNED)
            await page.open()
            await page.see(BANNED)
            assert BANNED in (await page.post("/join", name="Eve", password="new"))[1]

    asyncio.run(evening())


def test_the_console_runs_a_tournament_line_by_line(server, pinochle):
    ann, _bo, _cy = map(server.join, ("Ann", "Bo", "Cy"))
    console = pinochle("admin", "--plain", "--data", server.data, size=(100, 400))

    def answer(*lines):
        console.type("".join(line + ENTER for line in lines))

    answer("open", "level", "easy", "turn_seconds", "600", "save", "team", "Ann", "Bo", "start", "yes")
    console.see("Not signed up: Cy\\s+Type\\s+yes")
    ann.wait(lambda view: view["round"])
    server.join("Di").do("ask_to_join")
    console.see("Asking for a place: Di")
    answer("", "admit", "1", "give", "Cy", "Ann", "y", "password", "a word", "quit")
    assert console.finish() == 0
    assert ann.next("closed")["reason"] == "replaced"
    assert {"Cy", "Bo"} in [set(each["team"]) for each in ann.do("standings")["standings"]["teams"]]
    assert "Done. They play from the next deal" in console.text
    server.join("Ed", password="a word")


def test_the_password_is_asked_for_without_echo(server, pinochle):
    terminal = pinochle("admin", "password", "--data", server.data)
    terminal.see("The new password:")
    terminal.type("hush" + ENTER)
    assert (terminal.finish(), "hush" in terminal.text) == (0, False)
    assert server.connect().refused("hello", versions=[1], name="Ann") == "password"
    server.join("Ann", password="hush")
