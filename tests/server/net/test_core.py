"""The core of the protocol, over real sockets."""

import pytest

from tests.support.remote import framed, play, simple_move


def test_four_sockets_play_to_1000(server):
    players = server.table()
    view = play(players)
    assert view["result"]["reason"] == "score"
    assert view["scores"][view["result"]["winner"]] >= 1000
    phases = {message["phase"] for message in players[0].heard if message["type"] == "view"}
    assert phases == {"waiting", "bidding", "trump", "play", "over"}


def test_replies_come_in_order_and_before_their_views(server):
    client = server.connect()
    kinds = ["list", "hello", "create", "dance", "ping", "add_bot"]
    client.socket.sendall(
        b"".join(
            framed({"type": kind, "id": n, "versions": [0, 1], "name": "ann"}) for n, kind in enumerate(kinds)
        )
    )
    heard = [client.read() for _ in range(8)]
    assert [message.get("code", message["type"]) for message in heard] == [
        *("not_allowed", "ok", "ok", "view", "malformed", "ok", "ok", "view")
    ]
    assert [message["id"] for message in heard if "id" in message] == list(range(6))


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"versions": [3], "name": None}, "version"),
        ({"password": "wrong"}, "password"),
        ({"password": None}, "password"),
        ({"token": "made.up"}, "token"),
        ({"name": "ANN"}, "name"),
        ({"name": ""}, "name"),
        ({"versions": [True]}, "malformed"),
    ],
)
def test_a_refused_hello_gets_its_error_and_a_close(start_server, fields, code):
    server = start_server("--password", "sesame")
    server.join("ann", password="sesame")
    client = server.connect()
    reply = client.ask("hello", **{"versions": [1], "name": "bo", "password": "sesame", **fields})
    assert (reply["code"], reply.get("versions")) == (code, [1, 2] if code == "version" else None)
    assert client.is_closed()


def test_a_bad_frame_closes_only_its_own_connection(server):
    players = server.table()
    for data in (b"\xff" * 100_000, b"\0\0\0\1\x90", b"\0\0\0\0", b"GET / HTTP/1.1\r\n\r\n"):
        client = server.connect()
        client.socket.sendall(data)
        assert client.read()["code"] == "malformed"
        assert client.is_closed()
    players[0].do(**simple_move(players[0].view))


def test_a_refused_move_changes_nothing(server):
    players = server.table()
    watcher = server.join("watcher")
    watcher.do("watch", table=players[0].view["table"])
    before, turn = players[1].latest(), players[1].view["turn"]
    assert players[0].refused("bid", turn=turn + 1, amount=10) == "stale"
    assert players[0].refused("bid", turn=turn, amount=2**64 - 1) == "illegal"
    assert players[0].refused("pass", turn=turn) == "illegal"
    assert players[0].refused("play", turn=turn, card="AH") == "not_allowed"
    assert players[1].refused("bid", turn=turn, amount=10) == "not_allowed"
    assert watcher.refused("bid", turn=turn, amount=10) == "not_allowed"
    assert players[1].latest() is before
    players[0].do("bid", turn=turn, amount=10)
    assert players[0].refused("bid", turn=turn, amount=10) == "stale"


def test_a_token_takes_over_from_an_older_connection(server):
    players = server.table()
    again = server.join("another name", token=players[2].token)
    assert (again.name, again.read()["you"]) == ("p2", players[2].view["you"])
    assert players[2].is_closed()
    assert players[0].latest()["seats"][2]["connected"]


def test_a_name_is_in_use_while_connected_or_seated(server):
    players = server.table()
    idle = server.join("idle")
    idle.do("watch", table=players[0].view["table"])
    idle.close()
    players[1].close()
    players[0].wait(lambda view: not view["seats"][1]["connected"] and not view["watchers"])
    assert server.connect().refused("hello", versions=[1], name="P1") == "name"
    server.join("idle")
    assert server.connect().refused("hello", versions=[1], name="idle", token=idle.token) == "name"
    assert server.join("idler", token=idle.token).name == "idler"


def test_the_list_of_tables(server):
    ann = server.join("ann")
    table = ann.do("create", name="Kitchen")["table"]
    ann.do("add_bot", seat=1, level="easy")
    [entry] = ann.do("list")["tables"]
    assert (entry["table"], entry["name"], entry["phase"]) == (table, "Kitchen", "waiting")
    assert entry["seats"] == [None, {"name": "Acorn", "bot": "easy", "connected": True}, None, None]
