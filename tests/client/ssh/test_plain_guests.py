"""Plain mode through the ssh gateway, on loopback."""

import asyncio
import shutil
import sys

import pytest

if sys.platform == "win32":
    pytest.skip("needs POSIX terminals", allow_module_level=True)

import asyncssh

from pinochle_client.ssh.keyboard import LONGEST_PASTE, MOST_WAITING_KEYS
from pinochle_client.ssh.lines import Lines
from tests.support.gateway import Gateway
from tests.support.terminal import CTRL_C, ENTER, ESCAPE, UP

openssh = pytest.mark.skipif(not shutil.which("ssh"), reason="needs OpenSSH's client")


@pytest.fixture
def gateway(server, tmp_path, cleanup):
    return cleanup(Gateway(server, tmp_path))


def seated_with_bots(guest):
    guest.type("play" + ENTER)
    guest.see("Type start")
    guest.type("start" + ENTER)
    guest.see("Type a number")


@openssh
@pytest.mark.parametrize("how", [{"RequestTTY": "no"}, {"term": "dumb"}], ids=["no terminal", "dumb"])
def test_a_guest_plays_by_lines_and_the_code_gets_the_seat_back(gateway, how):
    first = gateway.guest("Ann", **how)
    code = first.see(r"Your code is (\w{6})")[1]
    seated_with_bots(first)
    assert b"\x1b" not in first.output
    first.process.kill()
    stranger = gateway.guest("Ann", **how)
    stranger.see("Been here before")
    stranger.type(ENTER)
    stranger.see("already has that name")
    again = gateway.guest("Ann", **how)
    again.see("Been here before")
    again.type(code + ENTER)
    again.see("Type help")
    again.type("table" + ENTER)
    again.see("Totals")


@openssh
def test_the_menu_changes_to_plain_mode_and_keeps_the_seat(gateway):
    guest = gateway.guest("Ann")
    guest.see("Your code is")
    guest.type(ENTER)
    guest.see("Plain mode")
    guest.type("p")
    guest.click("Start with bots")
    guest.see("Your turn: bid")
    guest.type(ESCAPE)
    guest.click("Plain mode")
    guest.see("Type a number, ")
    guest.type("250" + ENTER)
    guest.see("bids? 250")
    guest.type(CTRL_C)
    assert (guest.finish(), guest.restored) == (0, True)


@openssh
def test_the_lobby_changes_to_plain_mode(gateway):
    guest = gateway.guest("Ann")
    guest.click("OK")
    guest.click("Plain mode")
    guest.see("Type help")
    seated_with_bots(guest)


@openssh
def test_a_dumb_terminal_does_not_show_the_password(start_server, tmp_path, cleanup):
    guest = cleanup(Gateway(start_server("--password", "sesame"), tmp_path)).guest("Ann", term="dumb")
    guest.see("needs a password")
    guest.type("sesame" + ENTER)
    guest.see("Your code is")
    assert b"sesame" not in guest.output


def test_a_piped_script_is_answered_to_its_last_line(gateway):
    async def visit():
        options = {"known_hosts": None, "client_keys": None, "config": None, "password": ""}
        async with asyncssh.connect("127.0.0.1", gateway.port, username="ann", **options) as ssh:
            return await ssh.run(input="nonsense\nhelp")

    done = asyncio.run(visit())
    assert ("not a move" in done.stdout, "hand: Your cards" in done.stdout) == (True, True)
    assert (done.exit_status, "\r" in done.stdout) == (0, False)


def lines_of(*packets):
    async def read_all():
        shown, read = [], []
        lines = Lines(shown.append, echoes=True)
        for packet in packets:
            lines.feed(packet)
        lines.end()
        with pytest.raises(EOFError):
            while True:
                read.append(await lines.read(secret=False))
        return read, "".join(shown)

    return asyncio.run(read_all())


def test_a_line_can_be_corrected_and_control_keys_are_left_out():
    assert lines_of(f"語\x7fq{UP}\as\r", "\nno\x15\r") == (["qs", ""], "語\b \b\b \bqs\nno\b \b\b \b\n")


def test_a_flood_is_cut_short():
    (line,), _shown = lines_of(*["x" * 30_000] * 3)
    assert len(line) == min(LONGEST_PASTE, MOST_WAITING_KEYS)
