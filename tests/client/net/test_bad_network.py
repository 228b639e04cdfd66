"""The client's own session, through a relay that misbehaves."""

import asyncio
import random

import msgspec
import pytest

from pinochle_client.net import connection, session
from pinochle_client.net.session import Session
from pinochle_client.text.trouble import Trouble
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
    player = Session(Address("127.0.0.1", port), client.name, token=client.token)

    def move():
        if player.view and player.view.you.legal and not player.move:
            view = msgspec.to_builtins(player.view)
            view["you"]["legal"] = {k: v for k, v in view["you"]["legal"].items() if v != ()}
            fields = simple_move(view)
            player.make(requests.parse({"type": fields.pop("kind"), **fields}))

    while not player.online:
        try:
            await player.connect()
        except Trouble:
            continue
    keeping_up = asyncio.create_task(player.keep_up())
    player.listeners.append(move)
    move()
    while not player.view.result:  # the relay is slow, so patience is for each turn
        await until(player, lambda turn=player.view.turn: player.view.result or player.view.turn > turn)
    keeping_up.cancel()
    player.close()
    return player.view


@pytest.mark.long
def test_cuts_stalls_and_single_bytes_never_change_the_outcome(start_server, monkeypatch):
    monkeypatch.setattr(session, "RETRY_SECONDS", (0,))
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
            player = Session(Address("127.0.0.1", relay.port), "Ann")
            await player.connect()
            token, keeping_up = player.token, asyncio.create_task(player.keep_up())
            relay.silent = True
            await until(player, lambda: not player.online)
            relay.silent = False
            await until(player, lambda: player.online)
            keeping_up.cancel()
            player.close()
            assert player.token == token

    asyncio.run(visit())
