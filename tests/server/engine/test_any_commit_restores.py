"""A seeded state machine: after every commit of random requests, a restart must lose nothing."""

import os
import random
import tempfile
import threading
from contextlib import suppress
from functools import partial
from pathlib import Path
from queue import Queue
from unittest.mock import patch

import msgpack
import pytest
import trio
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from msgspec.structs import replace

from pinochle_protocol import requests
from pinochle_protocol.errors import Refusal
from pinochle_protocol.house import PRESETS
from pinochle_server.requests.handlers import ORDERS
from pinochle_server.storage import deals_file
from pinochle_server.table.after_change import settled
from pinochle_server.table.clock import Clock
from pinochle_server.table.table import Absences, Awaiting, Hold, Resting
from pinochle_server.table.views import view_frames
from tests.support.remote import simple_move
from tests.support.room import Room
from tests.support.storms import any_fields

pytestmark = pytest.mark.long

NAMES = ["p0", "p1", "p2", "q0", "q1"]
WITH_NO_STATE = {"hello", "organise", "ping", "list", "stop", "forecast", "hint", "review", "quit", "rename"}
ORDER_KINDS = sorted(name for name, kind in requests.KINDS.items() if kind in ORDERS)
PLAYER_KINDS = sorted(requests.KINDS.keys() - WITH_NO_STATE - {*ORDER_KINDS})

names, randoms = st.sampled_from(NAMES), st.integers(0, 10**6).map(random.Random)


def relied_on(table):
    """What its people find, and what awaits them, once they have all dropped and come back."""
    table = table.with_away({person.id: 0 for person in table.people})
    table = settled(table)
    # What docs/reliability.md says starts afresh: the turn's clock, and the short waits.
    table = replace(table, absences=Absences(), hold=Hold(), clock=Clock(), now=0)
    rest = table.rest
    if rest == "trick":
        rest = "scored" if table.phase == "scored" else None
    table = replace(table, wait=Resting(rest, 0) if rest else Awaiting())
    table = replace(table, pause=table.pause and replace(table.pause, ends=table.pause.ends and 1))
    views = {player: msgpack.unpackb(frame[4:]) for player, frame in view_frames(table)}
    awaiting = table.deals, table.earlier.hands, table.former_holders, table.asks.pauses, table.asks.claims
    return views, table.game, table.seats, table.host, table.round, awaiting


def everything(engine):
    state = engine.state
    people = {player: (guest.person, guest.secret_hash) for player, guest in state.people.guests.items()}
    attached = {player: each for player, each in people.items() if state.has_seat_or_entry(player)}
    return (
        [(key, relied_on(table)) for key, table in state.tables.items()],
        state.table_ids,
        attached,
        state.tournament,
        state.filling,
        state.policies.play_now,
    )


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory(dir=os.environ.get("PYTEST_DEBUG_TEMPROOT"))
        self.room, self.players, self.differences = Room(Path(self.folder.name)), {}, []
        self.room.store.after_commit = self.compare_with_a_restart
        self.seeded = patch.object(random.SystemRandom, "getrandbits", random.Random(0).getrandbits)
        self.seeded.start()
        started = Queue()

        async def serve():
            started.put((trio.lowlevel.current_trio_token(), over := trio.Event()))
            await over.wait()

        self.thread = threading.Thread(target=partial(trio.run, serve, clock=self.room))
        self.thread.start()
        self.token, self.over = started.get()

    def teardown(self):
        self.token.run_sync_soon(self.over.set)
        self.thread.join()
        self.seeded.stop()
        self.room.store.close()
        self.folder.cleanup()

    def run(self, work, *arguments, **fields):
        async def to_rest():
            with suppress(Refusal):  # an order that cannot be given now
                result = await work(*arguments, **fields)
                await self.room.wait(0)
                return result

        return trio.from_thread.run(to_rest, trio_token=self.token)

    def compare_with_a_restart(self):
        try:
            restored = self.room.restored()
            assert restored.state.set_aside == set()
            assert everything(restored) == everything(self.room.engine)
        except Exception as difference:
            self.differences.append(difference)

    def player(self, name):
        if name not in self.players or self.players[name] not in self.room.state.people.players:
            self.players[name] = self.run(self.room.join, name)
        return self.players[name]

    @initialize(
        pace=st.sampled_from([1, 0]),
        preset=st.booleans(),
        people=st.sampled_from([(0,), (0, 1), (0, 2), (0, 1, 2)]),
        on_timeout=st.sampled_from(["forfeit", "bot"]),
        tournament=st.booleans(),
        rules=st.sampled_from([*PRESETS]),
    )
    def open_a_table(self, pace, preset, people, on_timeout, tournament, rules):
        self.room.pace, self.room.presets = (
            pace,
            deals_file.load("demo") + deals_file.load("demo-three-handed") if preset else (),
        )
        entrant = self.player("q1")
        if tournament:
            self.run(self.room.order, "open_tournament", level="easy", rounds=2, deals=1)
            self.run(entrant.ask, "sign_up")
        seated = self.run(
            self.room.table, people, on_timeout=on_timeout, rules={"preset": rules, "target": 100}
        )
        self.players |= {player.name: player for player in seated if player}

    @rule(name=names, kind=st.sampled_from(PLAYER_KINDS), rng=randoms)
    def request(self, name, kind, rng):
        player = self.player(name)
        self.run(player.ask, kind, **any_fields(rng, player, list(self.room.state.tables)))

    @rule(
        name=names, kinds=st.sampled_from([["leave"], ["pause"], ["pause", "resume"], ["rematch"], ["go_on"]])
    )
    def usual_requests(self, name, kinds):
        for kind in kinds:
            self.run(self.player(name).ask, kind)

    @rule(rng=randoms)
    def claim_and_admit(self, rng):
        late, seat = self.player("q0"), rng.randrange(4)
        self.run(late.ask, "watch", table=rng.choice([*self.room.state.tables] or ["none"]))
        self.run(late.ask, "claim", seat=seat)
        self.run(self.player(rng.choice(NAMES[:3])).ask, "admit", seat=seat)

    @rule(who=st.lists(names, min_size=1, unique=True), leave=st.booleans(), bots=st.booleans())
    def play_now(self, who, leave, bots):
        for player in map(self.player, who):
            for kind in ("hand_over", "leave") if leave else ():
                self.run(player.ask, kind)
            if offer := self.run(player.ask, "play_now", offer=True).get("offer"):
                self.run(player.ask, "play_now", table=offer["table"])
        if bots:
            self.run(player.ask, "start_with_bots", level="easy")

    @rule()
    def all_leave(self):
        for name in NAMES:
            self.run(self.player(name).ask, "leave")

    @rule(kind=st.sampled_from([*ORDER_KINDS, "start_tournament"]), name=names, rng=randoms)
    def order(self, kind, name, rng):
        fields = any_fields(rng, self.player(name), list(self.room.state.tables))
        self.run(
            self.room.order, kind, **{**fields, "name": name, "rounds": 1, "deals": 1, "turn_seconds": 60}
        )
        if kind == "ban":  # any step may need that player
            self.run(self.room.order, "unban", name=name)

    @rule(turns=st.sampled_from([1, 3, 15]))
    def play(self, turns):
        for _ in range(turns):
            here = [each for each in self.players.values() if each in self.room.state.people.players]
            actor = next((each for each in here if each.view and each.view["you"]["legal"]), None)
            if actor:
                self.run(actor.ask, **simple_move(actor.view))
            self.run(self.room.wait, 2)

    @rule(name=names)
    def quit(self, name):
        self.run(self.player(name).ask, "quit")

    @rule(name=names)
    def rename_and_back(self, name):
        for each in ("someone else", name):
            self.run(self.player(name).ask, "rename", name=each)

    @rule(name=names)
    def drop(self, name):
        self.run(self.player(name).drop)

    @rule(seconds=st.sampled_from([1, 11, 130, 1900]))
    def wait(self, seconds):
        self.run(self.room.wait, seconds)

    @rule(back=st.sets(names))
    def restart_and_go_on(self, back):
        self.run(self.room.restart)
        for name in sorted(back):
            self.player(name)

    @invariant()
    def no_commit_has_differed(self):
        if self.differences:
            raise self.differences[0]


TestAnyCommitRestores = Evening.TestCase
TestAnyCommitRestores.settings = settings(
    max_examples=80,
    stateful_step_count=25,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
