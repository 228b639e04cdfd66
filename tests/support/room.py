"""The hall with no sockets and no threads, for tests on trio's mock clock."""

from functools import partial

import msgpack
import trio
import trio.testing

from pinochle_protocol import requests
from pinochle_protocol.errors import Refusal
from pinochle_protocol.framing import pack
from pinochle_server.engine import restoring
from pinochle_server.engine.job import Job
from pinochle_server.engine.loop import Engine
from pinochle_server.engine.state import State
from pinochle_server.requests.organiser_requests import ORDERS
from pinochle_server.requests.player_requests import answer
from pinochle_server.requests.queries import QUERIES
from pinochle_server.storage.folder import StorageError
from pinochle_server.storage.players import Person
from pinochle_server.storage.store import Store
from tests.support.remote import simple_move


class InstantStore(Store):
    full = False
    slow_seconds = 0

    def after_commit(self):
        pass

    async def save(self, writes):
        await trio.sleep(self.slow_seconds)
        if self.full:
            raise StorageError("database or disk is full")
        self._writer.execute("PRAGMA synchronous = OFF")
        self.commit(writes)
        self.after_commit()

    async def read(self, query):
        return query(self.reader)


class Player:
    """Stands where a connection would."""

    origin = "127.0.0.1"
    moves = frozenset({"give"})

    def __init__(self, engine, name):
        self.engine, self.person = engine, Person(name, name)
        self.heard = []
        self.view = None
        self.dead_for = 0

    def send(self, frame, topic=None):
        self.heard.append(message := msgpack.unpackb(frame[4:]))
        if message["type"] == "view":
            self.view = message

    def flush(self):
        pass

    def close(self):
        pass

    async def probe(self):
        if self.dead_for:
            await self.drop()
        return not self.dead_for

    def dead_seconds(self):
        return self.dead_for

    async def _run(self, work, link=None):
        self.engine.submit(job := Job(work, link, insists=link is None))
        await job.done.wait()

    async def connect(self):
        await self._run(partial(self.engine.state.connect, self, self.person))
        return self

    async def drop(self):
        await self._run(partial(self.engine.state.disconnect, self))

    async def ask(self, kind, **fields):
        request = requests.parse({"type": kind, **fields})
        if query := QUERIES.get(type(request)):
            try:
                return msgpack.unpackb(pack({"type": "ok", **await query(self.engine, self, request)}))
            except Refusal as refusal:
                return refusal.reply(None)
        await self._run(partial(answer, self.engine.state, self, request), self)
        return next(message for message in reversed(self.heard) if message["type"] in ("ok", "error"))

    async def do(self, kind, **fields):
        reply = await self.ask(kind, **fields)
        assert reply["type"] == "ok", reply
        return reply

    async def refused(self, kind, **fields):
        reply = await self.ask(kind, **fields)
        assert reply["type"] == "error", reply
        return reply["code"]


class Room(trio.abc.Clock):
    """Also trio's mock clock, since pytest-trio runs a test on whichever clock is among its arguments."""

    faults_expected = False

    def __init__(self, data):
        self.store = InstantStore(data)
        self.state = State(0, ())
        self.clock = trio.testing.MockClock()
        self.engine = None

    def start_clock(self):
        self.clock.start_clock()

    def current_time(self):
        return self.clock.current_time()

    def deadline_to_sleep_time(self, deadline):
        return self.clock.deadline_to_sleep_time(deadline)

    async def wait(self, seconds):
        """Let time pass, with every alarm ringing at its own instant."""
        end = self.current_time() + seconds + 1e-9
        while True:
            await trio.testing.wait_all_tasks_blocked()
            if not seconds or self.current_time() >= end:
                return
            to_alarm = trio.lowlevel.current_statistics().seconds_to_next_deadline
            self.clock.jump(max(1e-9, min(to_alarm, end - self.current_time())))

    def restored(self):
        """A hall as a new server would have it, not yet running."""
        engine = Engine(State(self.state.pace, self.state.presets), self.store)
        engine.restore(
            restoring.load(self.state.pace, self.state.presets, self.store.reader, self.current_time())
        )
        return engine

    async def _start(self, engine):
        async def run(life):
            with life:
                await engine.run()

        self.engine, self.state, self._life = engine, engine.state, trio.CancelScope()
        trio.lowlevel.spawn_system_task(run, self._life)

    async def restart(self):
        """Everyone must `join` again."""
        self._life.cancel()
        await self.wait(0)
        await self._start(self.restored())
        await self.wait(0)

    async def join(self, name):
        if self.engine is None:
            await self._start(Engine(self.state, self.store))
        return await Player(self.engine, name).connect()

    async def order(self, kind, **fields):
        request = requests.parse({"type": kind, **fields})
        await self.engine.look(lambda: ORDERS[type(request)](self.state, request))

    async def table(self, people=(0, 1, 2, 3), prefix="p", start=True, **options):
        """People in these seats and bots in the others. Seat 0 deals if the lobby has preset deals."""
        players = {seat: await self.join(f"{prefix}{seat}") for seat in people}
        host = players[people[0]]
        table = (await host.do("create", **options))["table"]
        for seat in range(4):
            await (
                players[seat].do("sit", table=table, seat=seat)
                if seat in players
                else host.do("add_bot", seat=seat)
            )
        if start:
            await host.do("start")
            await self.wait(0)
        return [players.get(seat) for seat in range(4)]

    async def play(self, players, until=lambda view: False):
        watcher = next(player for player in players if player)
        while not (watcher.view["result"] or until(watcher.view)):
            actor = next((each for each in players if each and each.view["you"]["legal"]), None)
            await (actor.do(**simple_move(actor.view)) if actor else self.wait(0.1))
        return watcher.view
