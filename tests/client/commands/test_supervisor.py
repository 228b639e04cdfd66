"""`pinochle host` keeps its parts running, with or without a client, and ends them together."""

import asyncio
import re
import signal
import socket
import sys
from argparse import Namespace
from contextlib import suppress

import psutil
import pytest

from pinochle_client.commands import arguments, host_plan, supervisor
from pinochle_client.gateway.process_locks import port_of
from pinochle_client.net.organiser import read_key
from pinochle_protocol.address import parse_address
from tests.support.hosting import SUPERVISOR, Hosting, eventually, free_port
from tests.support.processes import ends, needs_signals
from tests.support.remote import PATIENCE, Client
from tests.support.terminal import home_environment


@pytest.fixture
def host(tmp_path, cleanup):
    return lambda *flags, **how: cleanup(Hosting(tmp_path, "--port", 0, *flags, **how))


@pytest.fixture(params=["ssh", "web"])
def kind(request):
    pytest.importorskip({"ssh": "asyncssh", "web": "aiohttp"}[request.param], exc_type=ImportError)
    return request.param


def port_of_server(hosting):
    return parse_address(read_key(hosting.data).address).port


def listens(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


def comes_back(hosting, module, port):
    hosting.kill(module)
    return eventually(lambda: hosting.parts(module) and listens(port))


@pytest.mark.parametrize("mode", ["--headless", "--plain"])
def test_a_dead_server_is_back_on_its_port_until_it_is_stopped(host, command, cleanup, mode):
    hosting = host(mode).invited()
    port = port_of_server(hosting)
    token = cleanup(Client(port)).hello("Bo").token
    if mode == "--plain":
        assert "still running" in hosting.quit("quit\n1\n")
    for _death in range(2):
        key = read_key(hosting.data)
        assert comes_back(hosting, "pinochle_server", port)
        assert cleanup(Client(port)).do("hello", versions=[1], name="Bo", token=token)["token"] == token
        assert read_key(hosting.data) != key
    assert "Done" in command("admin", "stop", "--data", hosting.data)
    assert hosting.process.wait(PATIENCE) == 0
    assert hosting.all_end()


def test_a_dead_gateway_is_back_on_its_port(host, command, kind):
    hosting = host("--headless", f"--{kind}", port := free_port()).invited()
    assert comes_back(hosting, f"pinochle_client.{kind}", port)
    command("admin", "stop", "--data", hosting.data)
    assert hosting.process.wait(PATIENCE) == 0
    assert hosting.all_end()


@needs_signals
@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT", "SIGHUP"])
def test_a_signal_stops_all_in_good_order(host, name):
    pytest.importorskip("asyncssh", exc_type=ImportError)
    hosting = host("--headless", "--ssh", free_port()).invited()
    hosting.process.send_signal(getattr(signal, name))
    assert "stopped; every game is saved" in hosting.process.stdout.read()
    assert (hosting.process.wait(PATIENCE), hosting.all_end(), read_key(hosting.data)) == (0, True, None)


def test_the_parts_do_not_outlive_a_headless_host_that_is_killed(host):
    hosting = host("--headless").invited()
    hosting.kill_host()
    assert (hosting.all_end(), read_key(hosting.data)) == (True, None)


def is_locked(hosting, cleanup):
    reply = cleanup(Client(port_of_server(hosting))).ask("hello", versions=[1], name="Eve")
    return reply.get("code") == "password"


def set_password(hosting, cleanup):
    organiser = cleanup(Client(port_of_server(hosting)))
    organiser.do("organise", secret=read_key(hosting.data).secret)
    organiser.do("set_password", password="sesame")


@needs_signals
def test_the_organisers_password_outlasts_a_kill_and_a_failed_start_but_not_a_stop(host, cleanup):
    first = host("--headless").invited()
    set_password(first, cleanup)
    first.kill_host()
    with socket.create_server(("127.0.0.1", 0)) as busy:
        assert "gateway did not start" in host("--headless", "--web", busy.getsockname()[1]).quit("")
    second = host("--headless").invited()
    assert is_locked(second, cleanup)
    second.process.terminate()
    assert second.all_end()
    assert not is_locked(host("--headless").invited(), cleanup)


@needs_signals
def test_hosting_again_before_the_old_gateway_has_ended_still_gives_a_gateway(host, kind):
    first = host("--headless", f"--{kind}", port := free_port()).invited()
    [old] = first.parts(f"pinochle_client.{kind}")
    old.suspend()  # so that it is still there, however slow the next start
    first.kill_host()
    second = host("--headless", f"--{kind}", port).invited()
    old.kill()
    assert ends(old)
    eventually(lambda: second.parts(f"pinochle_client.{kind}") and listens(port))


@pytest.mark.parametrize("mode", ["--headless", "--plain"])
def test_a_second_host_takes_over_from_one_that_is_gone(host, command, cleanup, mode):
    first = host("--plain", "--password", "sesame", "--web", web_port := free_port()).invited()
    port = port_of_server(first)
    first.kill_host()
    first.kill(SUPERVISOR)
    second = host(mode, *(["--password", "sesame"] if mode == "--plain" else []))
    second.read_until("takes over")
    for module, its_port in (("pinochle_server", port), ("pinochle_client.web", web_port)):
        first.kill(module)
        eventually(lambda module=module, its_port=its_port: second.parts(module) and listens(its_port))
    assert is_locked(second, cleanup)
    assert "Done" in command("admin", "stop", "--data", first.data)
    second.quit()
    assert second.all_end()


def test_a_second_host_with_nothing_to_do_says_so(host):
    host("--headless").invited()
    said = host("--headless").quit("")
    assert "still watches it" in said and "ends here" in said


def test_a_server_that_was_started_by_hand_is_not_taken_over(server):
    plan = asyncio.run(host_plan.make(arguments.parse(["host"]), server.data, "Ann"))
    assert plan.orphans == []
    assert "cannot restart it" in host_plan.news(plan, supervisor.Report({}, going_on=True))[1]


@needs_signals
def test_parts_that_are_alive_but_deaf_are_started_again(host):
    hosting = host(
        "--headless", "--web", web_port := free_port(), module="tests.support.impatient_host"
    ).invited()
    ports = port_of_server(hosting), web_port
    parts = [*hosting.parts("pinochle_server"), *hosting.parts("pinochle_client.web")]
    for part in parts:
        part.suspend()
    assert [ends(part) for part in parts] == [True, True]
    hosting.read_until("does not answer")
    eventually(lambda: hosting.parts("pinochle_server") and all(map(listens, ports)))


@pytest.mark.long
def test_a_server_that_cannot_come_back_is_tried_ever_more_slowly(host, command):
    hosting = host("--headless").invited()
    port = port_of_server(hosting)

    def take_the_port():
        with suppress(OSError):
            return socket.create_server(("127.0.0.1", port))

    supervising = psutil.Process(hosting.process.pid)
    supervising.suspend()  # or it might win the race for the port
    hosting.kill("pinochle_server")
    with eventually(take_the_port):
        supervising.resume()
        waits = [re.search(r"after (\S+) s", hosting.read_until("starting it again"))[1] for _try in range(3)]
    assert waits == ["0.25", "0.5", "1"]
    assert "Done" in command("admin", "stop", "--data", hosting.data)
    assert (hosting.process.wait(PATIENCE), hosting.all_end()) == (0, True)


def test_a_gateway_is_added_to_a_running_server_and_kept_running(host, command, kind):
    first = host("--plain").invited()
    second = host("--plain", f"--{kind}", port := free_port()).invited()
    assert str(port) in second.said
    assert second.parts("pinochle_server") == []
    assert comes_back(second, f"pinochle_client.{kind}", port)
    command("admin", "stop", "--data", first.data)
    first.quit()
    second.quit()
    assert (first.all_end(), second.all_end()) == (True, True)


@pytest.mark.parametrize("mode", ["--headless", "--plain"])
def test_a_gateway_that_was_asked_for_must_start(host, kind, mode):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        hosting = host(mode, f"--{kind}", port := busy.getsockname()[1])
        said = hosting.quit("")
    assert re.search(f"The {kind} gateway did not start.*{port}", said)
    assert (hosting.process.returncode, read_key(hosting.data)) == (1, None)


@pytest.mark.parametrize("mode", ["--headless", "--plain"])
def test_a_server_that_cannot_start_is_not_tried_again(host, mode):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        hosting = host(mode, "--port", busy.getsockname()[1])
        assert re.search("server did not start.*(in use|cannot listen)", hosting.quit(""))
    assert hosting.process.returncode == 1


def test_the_menu_asks_for_every_gateway_that_is_installed(tmp_path, monkeypatch):
    given = Namespace(**vars(arguments.parse(["host"])), from_menu=True)
    monkeypatch.setitem(sys.modules, "asyncssh", None)
    plan = asyncio.run(host_plan.make(given, tmp_path, "Ann"))
    assert (plan.gateways, plan.gateways_optional) == ({"web": 7468}, True)


def test_hosting_goes_on_without_an_optional_gateway(tmp_path, command, monkeypatch, kind):
    data = tmp_path / "data"
    monkeypatch.setattr(supervisor, "log_file", lambda name: (tmp_path / "log").open("a+b"))
    monkeypatch.setattr("os.environ", home_environment(tmp_path / "home"))
    with socket.create_server(("127.0.0.1", 0)) as busy:
        where, gateways = ["--host=127.0.0.1"], {kind: busy.getsockname()[1]}
        plan = supervisor.Plan(str(data), [*where, "--port=0", f"--data={data}"], gateways, where, True)
        report = asyncio.run(supervisor.in_background(plan, None))
    assert "Done" in command("admin", "stop", "--data", data)
    [line] = host_plan.news(plan, report)
    assert (line.startswith(f"The {kind} gateway did not start"), port_of(data, kind)) == (True, None)
