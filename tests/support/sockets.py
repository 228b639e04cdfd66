"""Real sockets into a server that runs in this process, on the mock clock."""

import socket
from contextlib import suppress

import msgpack
import trio

from tests.support.remote import framed

HELLO = {"type": "hello", "versions": [1], "name": "ann"}


def dial_into(acceptor, cleanup, address="127.0.0.1"):
    """The far end of a connection that the server takes to come from this address."""
    near, far = map(cleanup, socket.socketpair())
    far.setblocking(False)
    acceptor.receive(near, address)
    return far


async def heard(room, sock, message=None, seconds=0):
    """The code or type of each message that has arrived, and "closed" at the end of them."""
    if message:
        sock.send(message if isinstance(message, bytes) else framed(message))
    await trio.testing.wait_all_tasks_blocked()
    await room.wait(seconds)
    kinds = []
    with suppress(BlockingIOError):
        while header := sock.recv(4):
            reply = msgpack.unpackb(sock.recv(int.from_bytes(header, "big")))
            kinds.append(reply.get("code", reply["type"]))
        kinds.append("closed")
    return kinds
