"""Listening sockets, and accepting connections within the limits."""

import errno
import socket
from collections import Counter
from contextlib import suppress

import trio

from pinochle_protocol.errors import Refusal
from pinochle_protocol.messages import error_frame
from pinochle_server.engine.event_log import log
from pinochle_server.net import addresses, limits, tcp
from pinochle_server.net.connection import Connection
from pinochle_server.net.dispatch import Dispatcher
from pinochle_server.net.login import Login

SWEEP_SECONDS = 2

_NO_SUCH_FAMILY = (errno.EAFNOSUPPORT, errno.EADDRNOTAVAIL, errno.EPROTONOSUPPORT)


def listen(host: str | None, port: int) -> list[socket.socket]:
    """A socket for each address of the host, all on one port even when the system picks it."""
    found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE)
    sockets: list[socket.socket] = []
    for family, address in sorted({(entry[0], entry[4]) for entry in found}):
        try:
            sock = socket.create_server((address[0], port, *address[2:]), family=family, backlog=1024)
        except OSError as error:
            if error.errno not in _NO_SUCH_FAMILY:
                raise
            continue
        sock.setblocking(False)
        sockets.append(sock)
        port = sock.getsockname()[1]
    if not sockets:
        raise OSError(errno.EADDRNOTAVAIL, "no such address on this machine")
    return sockets


class Acceptor:
    def __init__(self, login: Login, nursery: trio.Nursery) -> None:
        self._login = login
        self._nursery = nursery
        self.connections: set[Connection] = set()
        self._by_address: Counter[str] = Counter()
        spare = limits.SPARE_DESCRIPTORS
        self._room = tcp.raise_descriptor_limit(limits.CONNECTIONS + spare) - spare
        if self._room < limits.CONNECTIONS:
            log.info("the limit on open files leaves room for %d connections", self._room)

    async def close_silent_links(self) -> None:
        while True:
            await trio.sleep(SWEEP_SECONDS)
            now = trio.current_time()
            for connection in self.connections:
                connection.close_if_silent(now)

    async def accept(self, listener: socket.socket) -> None:
        while True:
            await trio.lowlevel.wait_readable(listener)
            try:
                for _ in range(64):
                    sock, (address, *_) = listener.accept()
                    self.receive(sock, address)
            except (BlockingIOError, ConnectionError):
                pass
            except OSError as error:
                log.error("cannot accept a connection (%s)", error.strerror)
                await trio.sleep(1)

    def receive(self, sock: socket.socket, address: str) -> None:
        sock.setblocking(False)
        crowded = self._by_address[address] >= limits.CONNECTIONS_PER_ADDRESS
        # The gateways and the organiser call from this machine, and with --host not from loopback.
        if (crowded and not addresses.is_this_machine(address)) or len(self.connections) >= self._room:
            with sock, suppress(OSError):
                sock.send(error_frame(Refusal("limit", "The server has too many connections."), None))
                sock.recv(4096)  # unread input would turn the close into a reset
            return
        tcp.tune(sock)
        connection = Connection(sock, address, self._nursery)
        self.connections.add(connection)
        self._by_address[address] += 1
        self._nursery.start_soon(self._serve, connection)

    async def _serve(self, connection: Connection) -> None:
        try:
            try:
                with connection.scope:
                    await Dispatcher(connection, self._login).run()
            finally:
                connection.close()
                self._login.log_out(connection)
            await connection.linger()
        except EOFError:
            pass
        except Exception:
            log.exception("a fault ended one connection")
        finally:
            connection.release()
            self.connections.remove(connection)
            self._by_address[connection.address] -= 1
            if not self._by_address[connection.address]:
                del self._by_address[connection.address]
