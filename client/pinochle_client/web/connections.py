"""Listening, with a limit on connections from one address. aiohttp has none, and they need send nothing."""

import asyncio

from aiohttp import web

from pinochle_protocol.address import is_loopback

CONNECTIONS_PER_ADDRESS = 64  # a browser keeps up to six, and a socket


def _host_of(transport: asyncio.BaseTransport | None) -> str:
    peer = transport.get_extra_info("peername") if transport else None
    return str(peer[0]) if peer else ""


class _Admission(asyncio.Protocol):
    def __init__(self, server: web.Server) -> None:
        self._server = server

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        host = _host_of(transport)
        from_there = sum(_host_of(each.transport) == host for each in self._server.connections)
        if from_there >= CONNECTIONS_PER_ADDRESS and not is_loopback(host):
            transport.close()
        else:
            transport.set_protocol(handler := self._server())
            handler.connection_made(transport)


async def listen(runner: web.BaseRunner, host: str, port: int) -> asyncio.Server:
    server = runner.server
    assert server
    return await asyncio.get_running_loop().create_server(lambda: _Admission(server), host or None, port)
