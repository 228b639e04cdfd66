"""The ssh gateway, on loopback."""

import asyncio
import shutil

import asyncssh
import pytest

from tests.support.gateway import Gateway
from tests.support.terminal import ENTER

openssh = pytest.mark.skipif(not shutil.which("ssh"), reason="needs OpenSSH's client")


@pytest.fixture
def gateway(server, tmp_path, cleanup):
    return cleanup(Gateway(server, tmp_path))


def start_a_game(terminal):
    terminal.see("Lobby")
    terminal.type("n")
    terminal.see("Wait for friends")
    terminal.type("s")
    terminal.click("Yes")
    terminal.see("Your turn: bid")


@openssh
def test_a_guest_bids_and_gets_the_seat_back_by_code_but_not_by_name(gateway, tmp_path):
    first = gateway.guest("Ann")
    code = first.see(r"Your code is (\w{6})")[1]
    first.type(ENTER)
    start_a_game(first)
    first.type("250" + ENTER)
    first.see(r"Ann +250")
    first.process.kill()
    thief = gateway.guest("Ann")
    thief.see("Been here before")
    thief.type("aaaaaa" + ENTER)
    thief.see("code is wrong")
    thief.type(ENTER)
    thief.see("already has that name")
    again = gateway.guest("ann")
    again.see("Been here before")
    again.type(code.upper() + ENTER)
    again.see(r"Ann +250")
    assert not (tmp_path / "host").exists()


@openssh
def test_a_key_gets_the_seat_back_even_from_a_new_gateway(gateway, server, tmp_path, cleanup):
    keys = [tmp_path / "one", tmp_path / "other"]
    for key in keys:
        asyncssh.generate_private_key("ssh-ed25519").write_private_key(key)
        key.chmod(0o600)
    start_a_game(gateway.guest("Ann", keys[0]))
    host_key = (tmp_path / "ssh/host_key").read_bytes()
    gateway.close()
    gateway = cleanup(Gateway(server, tmp_path))
    gateway.guest("Ann", keys[1]).see("already has that name")
    gateway.guest("Ann", keys[0]).see("Your turn: bid")
    assert (tmp_path / "ssh/host_key").read_bytes() == host_key


@openssh
def test_the_password_the_tutorial_and_the_limit_on_guests(start_server, tmp_path, cleanup):
    gateway = cleanup(Gateway(start_server("--password", "sesame"), tmp_path, "--max-guests", "1"))
    guest = gateway.guest("Ann")
    guest.see("needs a password")
    guest.type("sesame" + ENTER)
    guest.see("Your code is")
    guest.type(ENTER + "l")
    guest.see("Welcome")
    gateway.guest("Bo").see("Too many guests")


@pytest.mark.parametrize(
    "attempt",
    [
        lambda ssh, port: ssh.run("true"),
        lambda ssh, port: ssh.run("scp -t .", term_type="xterm"),
        lambda ssh, port: ssh.start_sftp_client(),
        lambda ssh, port: ssh.open_connection("127.0.0.1", port),
        lambda ssh, port: ssh.forward_remote_port("127.0.0.1", 0, "127.0.0.1", port),
    ],
    ids=["command", "scp", "sftp", "forward", "reverse forward"],
)
def test_all_but_the_game_is_refused(gateway, server, attempt):
    async def visit():
        options = {
            "username": "ann",
            "known_hosts": None,
            "client_keys": None,
            "config": None,
            "password": "",
        }
        async with asyncssh.connect("127.0.0.1", gateway.port, **options) as ssh:
            with pytest.raises((asyncssh.ChannelOpenError, asyncssh.ChannelListenError)):
                await attempt(ssh, server.port)

    asyncio.run(visit())
