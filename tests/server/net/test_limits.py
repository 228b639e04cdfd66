"""Each limit, over real sockets. Those of time run in this process, on the mock clock."""

import socket
import sys
import threading
from contextlib import suppress
from functools import partial

import pytest

from pinochle_server.net import addresses, limits
from pinochle_server.net.listening import Acceptor
from pinochle_server.net.login import Login
from pinochle_server.requests import player
from tests.support.remote import framed, play
from tests.support.sockets import HELLO, dial_into, heard

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


@pytest.fixture
async def dial(room, nursery, cleanup):
    """Gives the far end of a connection that the server takes to come from this address."""
    await room.join("someone")
    acceptor = Acceptor(Login(room.engine, "sesame"), nursery)
    nursery.start_soon(acceptor.close_silent_links)
    return partial(dial_into, acceptor, cleanup)


async def test_ten_seconds_to_say_hello(room, dial):
    sock = dial()
    assert await heard(room, sock, seconds=9.9) == []
    assert await heard(room, sock, seconds=0.1) == ["limit", "closed"]


async def test_a_quiet_client_stays_but_half_a_frame_gets_ten_seconds(room, dial):
    sock = dial()
    assert await heard(room, sock, {**HELLO, "password": "sesame"}, seconds=500) == ["ok"]
    assert await heard(room, sock, b"\0\0", seconds=9) == []
    assert await heard(room, sock, b"\0", seconds=1) == ["limit", "closed"]


async def test_a_client_that_promised_heartbeats_is_dropped_within_15_seconds(room, dial):
    sock = dial()
    assert await heard(room, sock, {**HELLO, "password": "sesame", "heartbeat": True}, seconds=11) == ["ok"]
    assert await heard(room, sock, seconds=4) == ["closed"]


async def test_a_burst_of_200_and_then_50_a_second(room, dial):
    sock = dial()
    await heard(room, sock, {**HELLO, "password": "sesame"}, seconds=1)
    ping = framed({"type": "ping"})
    assert [await heard(room, sock, ping * 100) for _ in range(2)] == [["ok"] * 100] * 2
    assert await heard(room, sock, ping, seconds=1) == ["limit"]
    assert await heard(room, sock, ping * 51) == ["ok"] * 50 + ["limit"]


async def test_wrong_passwords_are_slowed_for_that_address_alone(room, dial):
    async def attempt(address, password):
        return (await heard(room, dial(address), {**HELLO, "name": address, "password": password}))[0]

    assert [await attempt("192.0.2.1", "x") for _ in range(31)] == ["password"] * 30 + ["limit"]
    assert (await attempt("192.0.2.1", "sesame"), await attempt("192.0.2.2", "sesame")) == ("limit", "ok")
    await room.wait(2)
    assert await attempt("192.0.2.1", "sesame") == "ok"


@pytest.mark.parametrize(("address", "expected"), [("192.0.2.1", ["limit", "closed"]), ("127.0.0.1", [])])
async def test_the_connections_from_one_address(room, dial, monkeypatch, address, expected):
    monkeypatch.setattr(limits, "CONNECTIONS_PER_ADDRESS", 64)
    *allowed, extra = [dial(address) for _ in range(limits.CONNECTIONS_PER_ADDRESS + 1)]
    assert (await heard(room, allowed[-1]), await heard(room, extra)) == ([], expected)


async def test_a_party_behind_one_address_gets_in_though_some_mistype_the_password(room, dial):
    for number in range(100):
        hello = {**HELLO, "name": f"guest {number}"}
        if number % 5 == 0:
            assert await heard(room, dial("192.0.2.1"), {**hello, "password": "x"}) == ["password", "closed"]
        assert await heard(room, dial("192.0.2.1"), {**hello, "password": "sesame"}) == ["ok"]


async def test_this_machine_has_no_limit_at_an_address_other_than_loopback(room, dial, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS_PER_ADDRESS", 1)
    monkeypatch.setattr(addresses, "is_loopback", lambda host: False)
    dial("127.0.0.1")
    assert await heard(room, dial("127.0.0.1"), {**HELLO, "password": "sesame"}) == ["ok"]


async def test_the_number_of_tables(room, monkeypatch):
    monkeypatch.setattr(player, "TABLE_LIMIT", 1)
    await (await room.join("ann")).do("create")
    assert await (await room.join("bo")).refused("create") == "limit"


@linux_only
def test_it_survives_running_out_of_descriptors(start_server):
    import resource

    server = start_server(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (48, 48)))
    players = server.table()
    assert [server.connect() for _ in range(60)][-1].read()["code"] == "limit"
    assert play(players)["result"]["reason"] == "score"


@linux_only
def test_beside_a_flood_that_never_reads_a_game_goes_on_in_flat_memory(server):
    play(server.table("warm"))
    players, before, over = server.table(), server.resident_kb(), threading.Event()
    floods = []

    def flood():
        while not over.is_set() and len(floods) < 2000:
            floods.append(client := server.join(f"flood{len(floods)}"))
            client.do("watch", table=players[0].view["table"])
            client.socket.settimeout(0.2)
            with suppress(OSError):
                for _ in range(20):
                    client.socket.sendall(framed({"type": "list"}) * 5000)

    (thread := threading.Thread(target=flood)).start()
    try:
        assert play(players)["result"]["reason"] == "score"
    finally:
        over.set()
        thread.join()
    assert floods
    assert server.resident_kb() - before < 4000


def test_a_reader_that_lags_gets_the_newest_view(server):
    players, watcher = server.table(), server.join("watcher")
    watcher.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    watcher.do("watch", table=players[0].view["table"])
    for _ in range(5):
        play(players)
        players[0].do("start")
        turn = players[0].wait(lambda view: not view["result"])["turn"]
    watcher.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 20)
    watcher.wait(lambda view: view["turn"] == turn)
    assert len(watcher.heard) < turn / 2
