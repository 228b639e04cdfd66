"""The client's own session, through a relay that misbehaves."""

import asyncio
import random

import msgspec
import pytest

from pinochle_client.net import connection, reconnecting
from pinochle_client.net.link import Link
from pinochle_client.net.session import Session
from pinochle_client.text.errors import ExplainedError
from pinochle_protocol import requests
from pinochle_protocol.address import Address
from tests.support.relay import Relay
from tests.support.remote import PATIENCE, play, simple_move


async def until(player, wanted):
    seen = asyncio.Event()
    player.listeners.append(lambda: wanted() and seen.set())
    player.listeners[-1]()
    await asyncio.wait_for(seen.wait(), PATIENCE * 2)


async def play_through(port, client):
    player = Session(Link(Address("127.0.0.1", port), client.name, token=client.token))

    def move():
        if player.known.view and player.known.view.you.legal and not player.move:
            view = msgspec.to_builtins(player.known.view)
            view["you"]["legal"] = {k: v for k, v in view["you"]["legal"].items() if v != ()}
            fields = simple_move(view)
            player.make(requests.parse({"type": fields.pop("kind"), **fields}))

    while not player.online:
        try:
            await player.link.connect()
        except ExplainedError:
            continue
    keeping_up = asyncio.create_task(reconnecting.stay_connected(player))
    player.listeners.append(move)
    move()
    while not player.known.view.result:  # the relay is slow, so patience is for each turn
        await until(
            player,
            lambda turn=player.known.view.turn: player.known.view.result or player.known.view.turn > turn,
        )
    keeping_up.cancel()
    player.close()
    return player.known.view


@pytest.mark.long
def test_cuts_stalls_and_single_bytes_never_change_the_outcome(start_server, monkeypatch):
    monkeypatch.setattr(reconnecting, "RETRY_SECONDS", (0,))
    server = start_server("--deals", "demo")
    clean = play(server.table("clean"))
    assert clean["hand_number"] <= 4  # no shuffled deal came into it

    async def game():
        async with Relay(server.port, random.Random(3), cut_every=(500, 15_000)) as relay:
            return await asyncio.gather(
                *(play_through(relay.port, each) for each in server.table())
            ), relay.cuts

    views, cuts = asyncio.run(game())
    assert cuts > 20
    assert {(view.turn, view.scores) for view in views} == {(clean["turn"], tuple(clean["scores"]))}


def test_the_client_notices_a_silent_link_and_comes_back(server, monkeypatch):
    monkeypatch.setattr(connection, "HEARTBEAT_SECONDS", 0.05)
    monkeypatch.setattr(connection, "SILENT_SECONDS", 0.3)

    async def visit():
        async with Relay(server.port, random.Random(1), cut_every=(1e12, 1e12)) as relay:
            player = Session(Link(Address("127.0.0.1", relay.port), "Ann"))
            await player.link.connect()
            token, keeping_up = player.link.token, asyncio.create_task(reconnecting.stay_connected(player))
            relay.silent = True
            await until(player, lambda: not player.online)
            relay.silent = False
            await until(player, lambda: player.online)
            keeping_up.cancel()
            player.close()
            assert player.link.token == token

    asyncio.run(visit())
