"""Requests that take time, or could: they cost nobody else anything, nor the asker their turn."""

import json
import unicodedata
from contextlib import nullcontext

import pytest
import trio

from pinochle_protocol.errors import Refusal
from pinochle_protocol.text import checked_name
from pinochle_server.bots import worker_process
from pinochle_server.net.listening import Acceptor
from pinochle_server.net.login import Login
from pinochle_server.storage import deals_file
from tests.support.remote import play
from tests.support.sockets import HELLO, dial_into, heard

MARKS = "a" + "\u0315" * 4000 + "\u0316" * 4000


@pytest.fixture
def normalised(monkeypatch):
    """The length of each text that is normalised."""
    lengths, normalise = [], unicodedata.normalize
    monkeypatch.setattr(
        unicodedata, "normalize", lambda form, text: lengths.append(len(text)) or normalise(form, text)
    )
    return lengths


async def test_no_long_text_is_normalised(room, normalised):
    ann = await room.join("ann")
    await room.order("open_tournament")
    assert await ann.refused("create", name=MARKS) == await ann.refused("sign_up", partner=MARKS) == "name"
    with pytest.raises(Refusal, match="Nobody here"):
        await room.order("remove_player", name=MARKS)
    with pytest.raises(deals_file.BadDeals, match="line 2: it has more than 1000"):
        deals_file.parse(f"# {MARKS}\n{MARKS}".encode())
    assert max(normalised) < 200


def test_the_longest_name_may_still_be_typed_in_parts():
    assert checked_name(name := unicodedata.normalize("NFD", "ᾂ" * 20)) == name


@pytest.fixture
def thinking(monkeypatch):
    """Each question that reaches the expert, which answers none."""
    asked = []

    async def never(process, question, effort):
        asked.append(question)
        await trio.sleep_forever()

    monkeypatch.setattr(worker_process, "exchange", never)
    monkeypatch.setattr(worker_process, "running", nullcontext)
    return asked


async def test_a_table_shares_one_review(room, thinking, nursery):
    players = await room.table()
    await room.play(players, until=lambda view: view["last_hand"])
    for player in players:
        nursery.start_soon(player.ask, "review")
    await room.wait(0)
    [answer] = room.engine.workers._answers.values()
    assert (len(thinking), answer.askers) == (1, 4)


async def test_the_link_lives_and_a_move_goes_ahead_while_the_expert_thinks(room, thinking, nursery, cleanup):
    await room.join("someone")
    sock = dial_into(Acceptor(Login(room.engine, None), nursery), cleanup)
    await heard(room, sock, {**HELLO, "heartbeat": True})
    await heard(room, sock, {"type": "create", "hints": True})
    [table] = room.state.tables
    for request in ({"type": "sit", "table": table}, *[{"type": "add_bot"}] * 3, {"type": "start"}):
        await heard(room, sock, request)
    assert await heard(room, sock, {"type": "forecast"}, seconds=3) == ["probe"]
    assert await heard(room, sock, {"type": "ping"}, seconds=1) == []
    replies = await heard(room, sock, {"type": "bid", "turn": 1, "amount": 100})
    assert replies[:4] == ["unavailable", "ok", "ok", "view"]


def test_a_replay_gives_many_steps_at_once(server):
    players = server.table()
    game = play(players, until=lambda view: view["last_hand"])["game"]
    many = players[0].do("replay", game=game, step=40, count=64)["positions"]
    assert many == [players[0].do("replay", game=game, step=step)["position"] for step in range(40, 54)]


def test_a_gateway_that_proves_itself_passes_on_its_guests_address(start_server):
    server = start_server("--password", "sesame")
    secret = json.loads((server.data / "organiser.json").read_text())["gateway"]
    guesses = [
        server.connect().refused(
            "hello", versions=[1], name="x", password=password, gateway=secret, address="192.0.2.9"
        )
        for password in [None] * 10 + ["wrong"] * 6
    ]
    assert guesses[:15] == ["password"] * 15
    server.join("ann", password="sesame", gateway=secret, address="192.0.2.1")
    server.join("liar", password="sesame", gateway="guess", address="192.0.2.2")
    listed = {each["name"]: each["address"] for each in server.organiser().do("players")["players"]}
    assert listed == {"ann": "192.0.2.1", "liar": "127.0.0.1"}
    assert server.connect().refused("organise", secret=secret) == "password"
