"""The server from its dispatch inwards, with no sockets and no threads, for tests on trio's mock clock."""

import math
from itertools import count

import msgpack
import trio
import trio.testing

from pinochle_protocol import VERSION, VERSIONS
from pinochle_protocol.errors import Refusal
from pinochle_protocol.house import parse_rules
from pinochle_server.engine import restoring
from pinochle_server.net.dispatch import Dispatcher
from pinochle_server.net.login import Login
from pinochle_server.storage.folder import StorageError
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
    """A client to the test, and a connection to the server's dispatch."""

    origin = "127.0.0.1"
    moves = frozenset()

    def __init__(self, room, name, versions=VERSIONS):
        self.versions, self.version = list(versions), VERSION
        self.name, self._room, self._login = name, room, room.login
        self.heard = []
        self.view = None
        self.dead_for = 0
        self._ids, self._awaited = count(), {}

    async def receive(self, deadline=math.inf):
        return await self._arriving.receive()

    def send(self, frame, topic=None):
        self.heard.append(message := msgpack.unpackb(frame[4:]))
        if message["type"] == "view":
            self.view = message
        elif "id" in message:
            self._awaited.pop(message["id"]).send_nowait(message)

    def flush(self):
        pass

    def close(self):
        self._scope.cancel()

    async def probe(self):
        if self.dead_for:
            await self.drop()
        return not self.dead_for

    def dead_seconds(self):
        return self.dead_for

    def open(self):
        async def serve():
            with self._scope:
                await Dispatcher(self, self._login).run()
            self._sending.close()
            self._login.log_out(self)
            self._ended.set()

        self._sending, self._arriving = trio.open_memory_channel(math.inf)
        self._scope, self._ended = trio.CancelScope(), trio.Event()
        trio.lowlevel.spawn_system_task(serve)
        return self

    async def connect(self):
        """As whoever last had this name, unless the server has forgotten them."""
        tokens, hello = self._room.tokens, {"versions": self.versions, "name": self.name, "moves": ["give"]}
        hello["keep_name"] = True
        welcome = await self.open().ask("hello", token=tokens.get(self.name), **hello)
        if welcome.get("code") == "token":
            await self.drop()
            welcome = await self.open().do("hello", **hello)
        assert welcome["type"] != "error", welcome
        tokens[self.name] = welcome["token"]
        return self

    async def drop(self):
        self.close()
        await self._ended.wait()
        await self._login.engine.read(lambda: None)

    async def ask(self, kind, **fields):
        request_id = next(self._ids)
        self._awaited[request_id], reply = trio.open_memory_channel(1)
        self._sending.send_nowait(msgpack.unpackb(msgpack.packb({"type": kind, "id": request_id, **fields})))
        return await reply.receive()

    async def do(self, kind, **fields):
        reply = await self.ask(kind, **fields)
        assert reply["type"] == "ok", reply
        return reply

    def pushes(self, kind):
        return [message for message in self.heard if message["type"] == kind]

    async def refused(self, kind, **fields):
        reply = await self.ask(kind, **fields)
        assert reply["type"] == "error", reply
        return reply["code"]


class Room(trio.abc.Clock):
    """Also trio's mock clock, since pytest-trio runs a test on whichever clock is among its arguments."""

    faults_expected = False

    def __init__(self, data):
        self.store = InstantStore(data)
        self.pace, self.presets = 0, ()  # for the next start, as the server's flags are
        self.tokens = {}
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
        """An engine as a new server would have it, not yet running."""
        saved = restoring.load(self.pace, self.presets, self.store.reader, self.current_time())
        return restoring.restored_engine(self.pace, self.presets, saved, self.store)

    def _start(self):
        async def run(engine, login, life):
            with life:
                async with trio.open_nursery() as nursery:
                    nursery.start_soon(login.forget_what_is_old)
                    await engine.run()

        self.engine, self._life = self.restored(), trio.CancelScope()
        self.state, self.login = self.engine.state, Login(self.engine, None)
        trio.lowlevel.spawn_system_task(run, self.engine, self.login, self._life)

    async def restart(self):
        """Everyone must `join` again."""
        self._life.cancel()
        await self.wait(0)
        self._start()
        await self.wait(0)

    async def join(self, name, versions=VERSIONS):
        if self.engine is None:
            self._start()
        return await Player(self, name, versions).connect()

    async def order(self, kind, **fields):
        organiser = Player(self, "organiser").open()
        await organiser.do("organise", secret=self.login.organiser_secret, versions=[*VERSIONS])
        reply = await organiser.ask(kind, **fields)
        organiser.close()
        if reply["type"] == "error":
            raise Refusal(reply["code"], "{message}", message=reply["message"])
        return reply

    async def table(self, people=(0, 1, 2, 3), prefix="p", start=True, **options):
        """People in these seats and bots in the others. Seat 0 deals if there are preset deals."""
        players = {seat: await self.join(f"{prefix}{seat}") for seat in people}
        host = players[people[0]]
        table = (await host.do("create", **options))["table"]
        seats = range(parse_rules(options.get("rules", {})).players)
        for seat in seats:
            await (
                players[seat].do("sit", table=table, seat=seat)
                if seat in players
                else host.do("add_bot", seat=seat)
            )
        if start:
            await host.do("start")
            await self.wait(0)
        return [players.get(seat) for seat in seats]

    async def play(self, players, until=lambda view: False):
        watcher = next(player for player in players if player)
        while not (watcher.view["result"] or until(watcher.view)):
            actor = next((each for each in players if each and each.view["you"]["legal"]), None)
            await (actor.do(**simple_move(actor.view)) if actor else self.wait(0.1))
        return watcher.view
