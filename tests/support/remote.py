"""A real server process, and blocking clients that speak to it in plain msgpack."""

import itertools
import json
import os
import re
import socket
import subprocess
import sys
import time
from pathlib import Path

import msgpack

from pinochle_protocol.house import parse_rules
from tests.support import launching

PATIENCE = float(os.environ.get("PATIENCE", 30))  # only a failing test waits this long


def framed(message):
    body = msgpack.packb(message)
    return len(body).to_bytes(4, "big") + body


def server_command(data, *flags, port=0, module="pinochle_server"):
    place = ["--host", "127.0.0.1", "--port", str(port), "--data", str(data)]
    return [sys.executable, "-m", module, *place, "--pace", "0", *map(str, flags)]


def failure(*arguments, **options):
    """The one line with which a server refuses to start."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    done = launching.run(server_command(*arguments, **options), timeout=30, **pipes)
    assert done.returncode == 1
    [line] = done.stderr.splitlines()
    return line


class Server:
    def __init__(self, data, *flags, **popen):
        self.data, self.flags, self.popen = Path(data), flags, popen
        self.log_path = self.data.with_name(self.data.name + ".log")
        self.port = 0
        self.clients = []
        # By turns, or a restart would keep the hash seed, and so the order of every set.
        self._fork_servers = itertools.cycle(launching.FORK_SERVERS)
        self.start()

    def start(self, module="pinochle_server"):
        command = server_command(self.data, *self.flags, "--exit-with-stdin", port=self.port, module=module)
        with self.log_path.open("a") as log:
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": log}
            self.process = launching.launch(command, fork=next(self._fork_servers), **pipes, **self.popen)
        self.banner = self.process.stdout.readline() + self.process.stdout.readline()
        assert self.banner, self.log
        self.port = int(re.search(r":(\d+)$", self.banner)[1])

    @property
    def log(self):
        return self.log_path.read_text()

    @property
    def address(self):
        return f"127.0.0.1:{self.port}"

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def restart(self):
        self.kill()
        self.start()

    def close(self):
        if not self.process.stdout.closed:
            self.kill()
        for client in self.clients:
            client.close()

    def resident_kb(self):
        return (
            int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1])
            * os.sysconf("SC_PAGESIZE")
            // 1024
        )

    def connect(self, port=None):
        self.clients.append(Client(port or self.port))
        return self.clients[-1]

    def join(self, name, **fields):
        return self.connect().hello(name, **fields)

    def organiser(self, **fields):
        client = self.connect()
        client.do(
            "organise", secret=json.loads((self.data / "organiser.json").read_text())["secret"], **fields
        )
        return client

    def rejoin(self, client):
        return self.join(client.name, token=client.token)

    def table(self, prefix="p", start=True, **options):
        """New players, in seat order, at a table of their own."""
        seats = range(parse_rules(options.get("rules", {})).players)
        players = [
            self.join(f"{prefix}{seat}", moves=["give"] if "rules" in options else []) for seat in seats
        ]
        table = players[0].do("create", **options)["table"]
        for seat, player in enumerate(players):
            player.do("sit", table=table, seat=seat)
        if start:
            players[0].do("start")
            for player in players:
                player.wait(lambda view: view["phase"] == "bidding")
        return players


class Client:
    def __init__(self, port):
        self.socket = socket.create_connection(("127.0.0.1", port), PATIENCE)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.stream = self.socket.makefile("rb")
        self.view = None
        self.heard = []

    def close(self):
        self.stream.close()
        self.socket.close()

    def read(self):
        size = int.from_bytes(self.stream.read(4), "big")
        body = self.stream.read(size)
        if not size or len(body) < size:
            raise EOFError
        self.heard.append(message := msgpack.unpackb(body))
        if message["type"] == "view":
            self.view = message
        return message

    def next(self, *kinds):
        while (message := self.read())["type"] not in kinds:
            pass
        return message

    def send(self, kind, **fields):
        self.socket.sendall(framed({"type": kind, **fields}))

    def ask(self, kind, **fields):
        self.send(kind, **fields)
        return self.next("ok", "error")

    def do(self, kind, **fields):
        """On a busy machine the expert may load too late for its first question, so that is put again."""
        give_up = time.monotonic() + (PATIENCE if kind in ("forecast", "hint", "review") else 0)
        while (reply := self.ask(kind, **fields)).get("code") == "unavailable" and time.monotonic() < give_up:
            pass
        assert reply["type"] == "ok", reply
        return reply

    def refused(self, kind, **fields):
        reply = self.ask(kind, **fields)
        assert reply["type"] == "error", reply
        return reply["code"]

    def hello(self, name, **fields):
        welcome = self.do("hello", name=name, **{"versions": [1, 2], **fields})
        self.name, self.token = welcome["name"], welcome["token"]
        return self

    def wait(self, wanted):
        while not (self.view and wanted(self.view)):
            self.read()
        return self.view

    def latest(self):
        """The view once all that the server has already done has arrived."""
        self.do("ping")
        return self.view

    def is_closed(self):
        try:
            self.next("ok", "error")
        except (EOFError, ConnectionError):
            return True
        return False


def simple_move(view):
    """A legal move that depends on the view alone."""
    legal, turn, hand = view["you"]["legal"], view["turn"], view["you"].get("hand")
    if "cards" in legal:
        return {"kind": "play", "turn": turn, "card": legal["cards"][0]}
    if "suits" in legal:
        return {
            "kind": "trump",
            "turn": turn,
            "suit": next(card[1] for card in hand if card[1] in legal["suits"]),
        }
    for kind in filter(legal.get, ("give", "bury")):
        return {"kind": kind, "turn": turn, "cards": hand[: legal[kind]]}
    if legal["can_pass"]:
        return {"kind": "pass", "turn": turn}
    return {"kind": "bid", "turn": turn, "amount": legal["min_bid"]}


def play(players, until=lambda view: False):
    """Make simple moves for four clients, up to a wanted view or the game's end."""
    turn = players[0].view["turn"]
    while True:
        for player in players:
            view = player.wait(lambda v, t=turn: v["turn"] >= t and (v["to_act"] is not None or v["result"]))
        if view["result"] or until(view):
            return view
        actor = players[view["to_act"]]
        actor.do(**simple_move(actor.view))
        turn = view["turn"] + 1
