"""Listening, with a limit on connections from one address. aiohttp has none, and they need send nothing."""

import asyncio
from functools import partial
from typing import cast

from aiohttp import web

from pinochle_client.web import drawing
from pinochle_protocol.address import is_loopback

CONNECTIONS_PER_ADDRESS = 1024  # a party behind one router; each browser keeps a few, and a stream
MOST_TURNED_AWAY = 64  # who are being told so; any more are cut off
TELLING_SECONDS = 2


def _host_of(transport: asyncio.BaseTransport | None) -> str:
    peer = transport.get_extra_info("peername") if transport else None
    return str(peer[0]) if peer else ""


class _Admission(asyncio.Protocol):
    def __init__(self, server: web.Server, turned_away: set["_Admission"]) -> None:
        self._server = server
        self._turned_away = turned_away

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        host = _host_of(transport)
        from_there = sum(_host_of(each.transport) == host for each in self._server.connections)
        if from_there < CONNECTIONS_PER_ADDRESS or is_loopback(host):
            transport.set_protocol(handler := self._server())
            handler.connection_made(transport)
        elif len(self._turned_away) < MOST_TURNED_AWAY:
            self._turn_away(cast(asyncio.WriteTransport, transport))
        else:
            transport.close()

    def _turn_away(self, transport: asyncio.WriteTransport) -> None:
        """The close waits, since with the request unread it would be a reset, which loses the page."""
        self._turned_away.add(self)
        head = "HTTP/1.1 429 Too Many Requests\r\nContent-Type: text/html\r\nConnection: close\r\n\r\n"
        transport.write((head + drawing.page("busy")).encode())
        transport.write_eof()
        asyncio.get_running_loop().call_later(TELLING_SECONDS, transport.abort)

    def connection_lost(self, exc: Exception | None) -> None:
        self._turned_away.discard(self)


async def listen(runner: web.BaseRunner, host: str, port: int) -> asyncio.Server:
    server = runner.server
    assert server
    admission = partial(_Admission, server, set())
    return await asyncio.get_running_loop().create_server(admission, host or None, port)
