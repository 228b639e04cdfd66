"""Many tables of scripted players, on one thread, for a server or the floor alike."""

import heapq
import select
import socket
import subprocess
import sys
import time
from itertools import count
from pathlib import Path

import msgpack

from tests.support.remote import framed, server_command, simple_move

_names = count()


class Subject:
    """A server, or with no data folder the floor, timed from its launch to its first hello answered."""

    def __init__(self, data=None, *flags):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        floor = [sys.executable, str(Path(__file__).with_name("floor.py")), str(self.port)]
        began, quiet = time.perf_counter(), subprocess.DEVNULL
        command = server_command(data, *flags, port=self.port) if data else floor
        self.process = subprocess.Popen(command, stdout=quiet, stderr=quiet)
        self.pid = self.process.pid
        while True:
            assert self.process.poll() is None and time.perf_counter() < began + 60
            try:
                Seat(self.port).socket.close()
                break
            except ConnectionRefusedError:
                time.sleep(0.002)
        self.launch_seconds = time.perf_counter() - began

    def close(self):
        self.process.terminate()
        self.process.wait()


class Seat:
    def __init__(self, port, **hello):
        self.socket = socket.create_connection(("127.0.0.1", port))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.buffer, self.view = b"", None
        self.ask("hello", versions=[1], name=f"player {next(_names)}", **hello)

    def send(self, kind, **fields):
        self.socket.sendall(framed({"type": kind, "id": 1, **fields}))

    def read(self):
        """The bodies of the frames that have come."""
        data = self.socket.recv(1 << 16)
        assert data, "the server hung up"
        self.buffer, bodies = self.buffer + data, []
        while len(self.buffer) >= (end := 4 + int.from_bytes(self.buffer[:4], "big")):
            bodies.append(self.buffer[4:end])
            self.buffer = self.buffer[end:]
        return bodies

    def ask(self, kind, **fields):
        self.send(kind, **fields)
        while True:
            for message in map(msgpack.unpackb, self.read()):
                assert message["type"] != "error", message
                if message["type"] == "ok":
                    return message


class Table:
    def __init__(self, port, bots=None, **options):
        """With a level for `bots`, its one person watches them."""
        self.seats = [Seat(port) for _ in range(1 if bots else 4)]
        table = self.seats[0].ask("create", turn_seconds=3600, **options)["table"]
        for number in range(4):
            self.seats[0].ask("add_bot", level=bots) if bots else self.seats[number].ask("sit", table=table)
        for seat in self.seats:
            seat.ask("ping")  # so that no view is left to read
        self.bots, self.unread, self.sent_at = bots, 0, 0

    def move(self):
        self.unread, self.sent_at = len(self.seats), time.perf_counter()
        view = self.seats[0].view and msgpack.unpackb(self.seats[0].view)
        if not view or view["result"]:
            self.seats[0].send("start")
        elif not self.bots:
            actor = self.seats[view["to_act"]]
            actor.send(**simple_move(msgpack.unpackb(actor.view)))

    @property
    def over(self):
        return bool(msgpack.unpackb(self.seats[0].view)["result"])

    def close(self):
        for seat in self.seats:
            seat.socket.close()


def drive(tables, seconds=3600, every=0, stop=lambda table: False):
    """Each table moves once its last move's views are read, but only so often. Gives each move's delay."""
    poller, owners, delays, start = select.epoll(), {}, [], time.perf_counter()
    for table in tables:
        for seat in table.seats:
            poller.register(seat.socket, select.EPOLLIN)
            owners[seat.socket.fileno()] = table, seat
    due, moving = [(start + every * n / len(tables), n, table) for n, table in enumerate(tables)], 0
    numbers = count(len(tables))
    while due or moving:
        while due and due[0][0] <= time.perf_counter():
            heapq.heappop(due)[2].move()
            moving += 1
        ready = poller.poll(max(0, due[0][0] - time.perf_counter()) if due else 60)
        assert ready or due, "the server has stopped answering"
        for descriptor, _events in ready:
            table, seat = owners[descriptor]
            views = [body for body in seat.read() if b"\xa4view" in body or _refused(body)]
            if views:
                seat.view, table.unread = views[-1], table.unread - 1
            if views and not table.unread:
                now, moving = time.perf_counter(), moving - 1
                delays += [] if table.bots else [now - table.sent_at]
                if (
                    when := max(now, table.sent_at + (0 if table.bots else every))
                ) < start + seconds and not stop(table):
                    heapq.heappush(due, (when, next(numbers), table))
    poller.close()
    return sorted(delays)


def _refused(body):
    assert b"\xa5error" not in body, body
