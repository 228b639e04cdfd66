"""Whom the gateways accept, in this process."""

import asyncio
import importlib
from argparse import Namespace
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress

import pytest

from pinochle_client.gateway import arguments, listening, program
from pinochle_protocol.address import Address
from tests.support.remote import PATIENCE


@pytest.fixture
def serving(tmp_path, monkeypatch):
    """Runs a gateway that does not spare loopback its limits, and gives its port."""
    monkeypatch.setattr(program, "is_loopback", lambda host: False)

    @asynccontextmanager
    async def serving(kind, max_guests=arguments.MAX_GUESTS):
        ready = asyncio.Future()

        async def until_stopped(kind, given, link, port, *rest):
            ready.set_result(port)
            await asyncio.Event().wait()

        monkeypatch.setattr(program, "until_stopped", until_stopped)
        place = {"server": Address("127.0.0.1", 0), "server_data": tmp_path, "data": tmp_path}
        given = Namespace(**place, host="127.0.0.1", port=0, max_guests=max_guests)
        task = asyncio.create_task(importlib.import_module(f"pinochle_client.{kind}.gateway").serve(given))
        async with asyncio.timeout(PATIENCE):
            yield await ready
        task.cancel()
        await asyncio.wait([task])

    return serving


@pytest.fixture
def log_in():
    asyncssh = pytest.importorskip("asyncssh", exc_type=ImportError)
    options = {"username": "ann", "known_hosts": None, "client_keys": None, "config": None, "password": ""}
    return lambda port: asyncssh.connect("127.0.0.1", port, **options)


@pytest.mark.parametrize(
    ("kind", "library", "greeting"), [("web", "aiohttp", b"HTTP/"), ("ssh", "asyncssh", b"SSH-2")]
)
def test_it_listens_again_when_asyncio_closes_its_socket(serving, monkeypatch, kind, library, greeting):
    pytest.importorskip(library, exc_type=ImportError)
    monkeypatch.setattr(listening, "LOOK_SECONDS", 0.01)

    async def check():
        loop = asyncio.get_running_loop()
        sockets = asyncio.Queue()
        start, stop = loop._start_serving, loop._stop_serving

        def note(factory, sock, *rest):
            start(factory, sock, *rest)
            sockets.put_nowait(sock)

        def stop_even_if_closed(sock):  # as Windows' loop does
            with suppress(ValueError):
                stop(sock)

        loop._start_serving = note
        loop._stop_serving = stop_even_if_closed
        async with serving(kind) as port:
            sock = await sockets.get()
            for _failure in range(2):
                stop(sock)  # the socket is closed, and its server is not told
                sock = await sockets.get()
                reader, writer = await asyncio.open_connection("127.0.0.1", port)
                with closing(writer):
                    writer.write(b"GET /alive HTTP/1.0\r\n\r\n")
                    assert await reader.readexactly(5) == greeting

    asyncio.run(check())


def test_a_party_behind_one_address_gets_in_by_ssh(serving, log_in):
    async def check():
        async with serving("ssh") as port, AsyncExitStack() as stack:
            guests = [await stack.enter_async_context(log_in(port)) for _ in range(80)]
            assert not any(each.is_closed() for each in guests)

    asyncio.run(check())


def test_a_flood_on_a_full_ssh_gateway_is_cut_off(serving, log_in, monkeypatch):
    monkeypatch.setattr("pinochle_client.ssh.gateway.MOST_TURNED_AWAY", 1)

    async def check():
        async with serving("ssh", max_guests=1) as port, log_in(port), AsyncExitStack() as stack:
            for greeting in (b"SSH-2", b""):
                reader, writer = await asyncio.open_connection("127.0.0.1", port)
                stack.callback(writer.close)
                assert await reader.read(5) == greeting

    asyncio.run(check())
