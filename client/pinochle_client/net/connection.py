"""One TCP connection to a server: requests out, replies and pushes in."""

import asyncio
import socket
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from pinochle_client.net import decoding
from pinochle_client.text.errors import ExplainedError, Unreachable
from pinochle_client.text.i18n import _
from pinochle_protocol import HEARTBEAT_SECONDS
from pinochle_protocol.address import Address
from pinochle_protocol.framing import SERVER_FRAME_LIMIT, BadFrame, Decoder, Message, frame
from pinochle_protocol.messages import Ok, R_co, Request
from pinochle_protocol.requests import Ping

CONNECT_SECONDS = 5
SILENT_SECONDS = 10


class Connection(asyncio.Protocol):
    def __init__(self, on_message: Callable[[Message], None]) -> None:
        self._on_message = on_message
        self._decoder = Decoder(SERVER_FRAME_LIMIT)
        self._awaited: deque[asyncio.Future[Message | None]] = deque()  # replies come in order
        self._loop = asyncio.get_running_loop()
        self.heard_at = self._loop.time()
        self.closed = asyncio.Event()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.WriteTransport)
        self._transport = transport

    def data_received(self, data: bytes) -> None:
        self.heard_at = self._loop.time()
        self._decoder.feed(data)
        try:
            while (message := self._decoder.next()) is not None:
                if message.get("type") not in ("ok", "error"):
                    self._on_message(message)
                elif self._awaited and not (reply := self._awaited.popleft()).done():
                    reply.set_result(message)
        except BadFrame:
            self.close()

    def connection_lost(self, exc: Exception | None) -> None:
        self.closed.set()
        for reply in self._awaited:
            if not reply.done():
                reply.set_result(None)

    def send(self, request: Request[Ok]) -> "asyncio.Future[Message | None]":
        """The future holds the reply, or None if the connection is lost first."""
        reply = self._loop.create_future()
        if self._transport.is_closing():
            reply.set_result(None)
        else:
            try:
                self._transport.write(frame(request))
            except UnicodeEncodeError:
                raise ExplainedError(
                    _("That text is not valid UTF-8. Check the terminal's encoding.")
                ) from None
            self._awaited.append(reply)
        return reply

    async def ask(self, request: Request[R_co]) -> R_co:
        return decoding.reply(request, await self.send(request))

    def beat(self) -> None:
        """Ping, or close the link if the server has fallen silent."""
        if self._loop.time() - self.heard_at > SILENT_SECONDS:
            self.close()
        self.send(Ping())

    async def keep_alive(self) -> None:
        while not self.closed.is_set():
            self.beat()
            with suppress(TimeoutError):
                await asyncio.wait_for(self.closed.wait(), HEARTBEAT_SECONDS)

    def close(self) -> None:
        self._transport.abort()


async def dial(address: Address, on_message: Callable[[Message], None] = lambda push: None) -> Connection:
    loop = asyncio.get_running_loop()
    try:
        async with asyncio.timeout(CONNECT_SECONDS):
            made = partial(Connection, on_message)
            opened = await loop.create_connection(made, *address, happy_eyeballs_delay=0.25)
    except (socket.gaierror, UnicodeError):
        text = _(
            "No machine is called {host}. Check the spelling, or use its numeric address.", host=address.host
        )
        raise Unreachable(text) from None
    except OSError:
        raise Unreachable(
            _(
                "No server answers at {address}. Check the address, and ask the host whether "
                "pinochle-server is running and let through the firewall.",
                address=address,
            )
        ) from None
    return opened[1]
