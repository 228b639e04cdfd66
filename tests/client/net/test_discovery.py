"""Finding servers. Every announcement and search here stays inside the test's own network namespaces."""

import subprocess
import sys

import pytest

from tests.support.lan import Lan
from tests.support.terminal import DOWN, ENTER, home_environment


@pytest.fixture
def lan(tmp_path, cleanup):
    lan = cleanup(Lan(tmp_path))
    try:
        lan.host, lan.guest = lan.machine(), lan.machine()
    except (OSError, subprocess.CalledProcessError) as error:
        pytest.skip(f"network namespaces need Linux, iproute2 and root ({error})")
    return lan


def test_a_guest_finds_the_one_server_and_is_in_its_lobby(lan, pinochle, command):
    lan.cable(lan.host, lan.guest, "192.0.2.")
    lan.server(lan.host, "--name", "Zoë's attic")
    lan.server(lan.host, "--port", "7000", "--no-announce", until="games are kept")
    assert command("find", within=lan.guest) == "192.0.2.1:7466  Zoë's attic\n"
    pinochle("join", within=lan.guest).see("Lobby · 192.0.2.1:7466")


def test_two_of_one_name_a_dead_one_and_several_interfaces(lan, pinochle, command):
    lan.cable(lan.host, lan.machine(), "192.0.2.")  # the guest cannot reach this one
    lan.cable(lan.host, lan.guest, "198.51.100.")
    lan.cable(lan.host, lan.guest, "fd00::")
    servers = [lan.server(lan.host, "--name", "語" * 40, "--port", port) for port in ("7001", "7002", "7003")]
    servers[0].kill()
    found = command("find", within=lan.guest).splitlines()
    assert found == [f"198.51.100.1:{port}  {'語' * 40}" for port in (7002, 7003)]
    terminal = pinochle(within=lan.guest)
    terminal.click("Join")
    terminal.see("Which server")
    terminal.type(DOWN + ENTER)
    terminal.see("Lobby · 198.51.100.1:7003")
    pinochle("join", "[fd00::1]:7002", within=lan.guest).see("Lobby")


def test_a_network_with_only_ipv6(lan, command):
    lan.cable(lan.host, lan.guest, "fd00::")
    lan.server(lan.host, "--name", "six")
    assert command("find", within=lan.guest) == "[fd00::1]:7466  six\n"


def test_with_no_network_the_server_runs_and_the_search_says_what_to_try(lan, command, pinochle):
    lan.server(lan.host, until="cannot announce")
    advice = command("find", within=lan.guest)
    assert all(word in advice for word in ("ADDRESS", "firewall", "client isolation"))
    terminal = pinochle(within=lan.host)
    terminal.click("Join")
    terminal.see("No server was found")
    terminal.type("localhost" + ENTER)
    terminal.see("Lobby · 127.0.0.1:7466")


LIKE_MACOS = """
import errno, runpy, socket, sys

def setsockopt(sock, level, *rest, real=socket.socket.setsockopt):
    if sock.family == socket.AF_INET6 and level == socket.IPPROTO_IP:
        raise OSError(errno.EINVAL, "Invalid argument")
    real(sock, level, *rest)

socket.socket.setsockopt = setsockopt
sys.argv = ["pinochle", "find"]
runpy.run_module("pinochle_client", run_name="__main__")
"""


def test_where_an_ipv6_socket_cannot_take_ipv4_multicast(lan, tmp_path):
    lan.cable(lan.host, lan.guest, "192.0.2.")
    lan.server(lan.host, "--name", "attic")
    words = [*lan.guest, sys.executable, "-c", LIKE_MACOS]
    found = subprocess.check_output(words, env=home_environment(tmp_path), text=True)
    assert found == "192.0.2.1:7466  attic\n"


def test_friends_get_the_lan_that_is_up_and_then_the_alternatives(lan, pinochle, command, tmp_path):
    lan.unplug(neighbour := lan.machine(), lan.cable(lan.host, neighbour, "10.0.0."))
    lan.cable(lan.host, lan.guest, "192.0.2.", link="vboxnet0")
    wifi = lan.cable(lan.host, lan.guest, "198.51.100.")
    try:
        terminal = pinochle("host", "--data", tmp_path / "data", within=lan.host)
        terminal.see(r"pinochle join 198.51.100.1:7466 +\(or at 192.0.2.1:7466\)")
        assert command("find", within=lan.guest).split()[0] == "198.51.100.1:7466"
        lan.unplug(lan.guest, wifi)
        terminal.see("pinochle join 192.0.2.1:7466 *\n")
    finally:
        command("admin", "stop", "--data", tmp_path / "data", within=lan.host)
