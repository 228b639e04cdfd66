"""The one task that changes anything: it runs the waiting jobs, saves them together, then tells everyone.

Requests, dropped connections, bots and clocks all come in as jobs, so there are no locks, and a job
that fails or cannot be saved is simply taken back.
"""

import heapq
import math
from collections import deque
from collections.abc import Callable
from functools import partial
from operator import itemgetter
from typing import TypeVar

import trio

from pinochle_protocol.errors import Refusal
from pinochle_protocol.messages import error_frame, ok_frame
from pinochle_server.bots.worker_pool import Workers
from pinochle_server.engine import event_log, saving
from pinochle_server.engine.crowd_writer import FLUSHED_AT_ONCE, CrowdWriter
from pinochle_server.engine.event_log import log
from pinochle_server.engine.job import Job
from pinochle_server.engine.job_result import Step
from pinochle_server.engine.state import State
from pinochle_server.engine.table_list import TableList
from pinochle_server.engine.table_waits import TableWaits
from pinochle_server.storage.folder import StorageError
from pinochle_server.storage.store import Store
from pinochle_server.table.alarms import next_alarm
from pinochle_server.table.table import Table, cannot_save
from pinochle_server.table.views import view_frames

BATCH = 256
RETRY_SECONDS = 1
FAULT_SECONDS = 30
SLOW_SAVE_SECONDS = 0.25
CLOCK_SLACK = 1e-6  # the time left is a float, and may miss zero by a rounding error

T = TypeVar("T")


class Engine:
    def __init__(self, state: State, store: Store, after_each_job: Callable[[State], None]) -> None:
        """What `after_each_job` changes is part of that job: saved with it, or taken back with it."""
        self.state = state
        self.store = store
        self.crowd_writer = CrowdWriter()
        self.table_list = TableList()
        self._after_each_job = after_each_job
        self._jobs: deque[Job] = deque()
        self._alarms: list[tuple[float, str]] = []
        self._due: dict[str, float] = {}
        self._idle = trio.CancelScope()
        self._saving_works = True
        for table in state.tables.values():
            self.table_list.update(table.id, None, table)
            self._set_alarm(table.id)

    def submit(self, job: Job) -> None:
        if not self._jobs:
            self._idle.cancel()
        self._jobs.append(job)

    async def read(self, look: Callable[[], T]) -> T:
        """Read something off the state, and have it once all that it rests on is saved."""
        seen: list[T] = []
        self.submit(job := Job(lambda: seen.append(look())))
        await job.done.wait()
        if job.refusal:
            raise job.refusal
        return seen[-1]

    async def run(self) -> None:
        async with trio.open_nursery() as self._nursery:
            self._nursery.start_soon(self.table_list.push)
            self._nursery.start_soon(self.crowd_writer.run)
            self.workers = Workers(self._nursery)
            self._table_waits = TableWaits(self.state, self.workers, self.submit, self._nursery)
            for table in self.state.tables.values():
                self._table_waits.follow(None, table)
            while True:
                await self._wait()
                batch = [self._jobs.popleft() for _ in range(min(BATCH, len(self._jobs)))]
                steps = [(job, self._attempt(job)) for job in batch]
                if await self._save(steps):
                    self.state.journal.keep()
                else:
                    self.state.journal.undo()
                    steps = self._refuse_unsaved(steps)
                self._publish(steps)

    async def _wait(self) -> None:
        if self._jobs:
            await trio.lowlevel.checkpoint()
        else:
            with trio.move_on_at(self._alarms[0][0] if self._alarms else math.inf) as self._idle:
                await trio.sleep_forever()
        now = trio.current_time()
        while self._alarms and self._alarms[0][0] <= now:
            when, table_id = heapq.heappop(self._alarms)
            if self._due.get(table_id) == when:
                del self._due[table_id]
                self._jobs.append(Job(partial(self._ring, table_id), table=table_id))

    def _set_alarm(self, table_id: str) -> None:
        """An alarm that has moved later is left to ring early, which is cheaper than moving it."""
        table = self.state.tables.get(table_id)
        if table is None:
            self._due.pop(table_id, None)
        elif (alarm := next_alarm(table)) and alarm[0] < self._due.get(table_id, math.inf):
            self._due[table_id] = alarm[0]
            heapq.heappush(self._alarms, (alarm[0], table_id))
            if len(self._alarms) > 2 * len(self._due) + 100:
                self._alarms = sorted((when, each) for each, when in self._due.items())

    def _ring(self, table_id: str) -> None:
        if table_id not in self.state.tables:
            return
        table = self.state.table(table_id)
        if (alarm := next_alarm(table)) and alarm[0] <= table.now + CLOCK_SLACK:
            if changed := alarm[1](table):
                self.state.put(changed)
            else:
                self.state.close_and_tell(table, "abandoned")

    def _attempt(self, job: Job) -> Step:
        state = self.state
        mark = state.journal.mark()
        step = state.step = Step(job.now)
        job.refusal = None
        try:
            reply = job.run()
            self._after_each_job(state)
            if job.link and reply:
                step.frames.insert(0, (job.link, ok_frame(reply, job.request_id), None))
            for table_id, before in step.before.items():
                self._follow_change(step, table_id, before, state.tables.get(table_id))
        except Refusal as refusal:
            state.journal.undo(mark)
            if not job.table:
                return self._refuse(job, refusal)
        except Exception:
            state.journal.undo(mark)
            log.exception("a fault was contained, and changed nothing")
        else:
            return step
        if job.table:
            self._hold(job.table, FAULT_SECONDS)
        return self._refuse(job, Refusal("unavailable", "The server could not do that. Try again."))

    def _follow_change(self, step: Step, table_id: str, before: Table | None, after: Table | None) -> None:
        step.writes += saving.writes(before, after)
        if after:
            links = self.state.people.links
            step.frames += [(links[player], view, "view") for player, view in view_frames(after)]
        step.afterwards.append(partial(self._changed, table_id, before, after))

    def _changed(self, table_id: str, before: Table | None, after: Table | None) -> None:
        self._set_alarm(table_id)
        self.table_list.update(table_id, before, after)
        event_log.report(before, after)
        if after:
            self._table_waits.follow(before, after)

    def _refuse(self, job: Job, refusal: Refusal) -> Step:
        job.refusal = refusal
        step = Step(job.now)
        if job.link:
            step.frames.append((job.link, error_frame(refusal, job.request_id), None))
        return step

    async def _save(self, steps: list[tuple[Job, Step]]) -> bool:
        writes = [write for _, step in steps for write in step.writes]
        if not writes:
            return True
        began = trio.current_time()
        try:
            await self.store.save(writes)
        except StorageError as error:
            if self._saving_works:
                log.error("cannot save (%s); games pause until saving works again", error)
            self._saving_works = False
            return False
        if not self._saving_works:
            log.info("saving works again")
        self._saving_works = True
        if (ended := trio.current_time()) - began > SLOW_SAVE_SECONDS:
            # Nobody has seen these turns begin yet, so their clocks start now.
            for table_id, before in (each for _, step in steps for each in step.before.items()):
                after = self.state.tables.get(table_id)
                if before and after and (before.turn, before.to_act) != (after.turn, after.to_act):
                    self.state.restart_clock(after, ended)
        return True

    def _refuse_unsaved(self, steps: list[tuple[Job, Step]]) -> list[tuple[Job, Step]]:
        """Jobs that wrote nothing run again, since what they saw has been taken back."""
        self._jobs.extendleft(reversed([job for job, step in steps if not step.writes]))
        unsaved = [(job, step) for job, step in steps if step.writes]
        for job, step in unsaved:
            if job.until_saved:
                self._nursery.start_soon(self._try_again, job)
            for table_id, before in step.before.items():
                if before and (before.live or job.table):
                    self._hold(table_id, RETRY_SECONDS)
        return [(job, self._refuse(job, cannot_save())) for job, _ in unsaved]

    async def _try_again(self, job: Job) -> None:
        await trio.sleep(RETRY_SECONDS)
        self.submit(Job(job.run, until_saved=True))

    def _hold(self, table_id: str, seconds: float) -> None:
        """Pause a table that cannot go on, until it is time to try again."""

        def hold() -> None:
            if table_id in self.state.tables:
                table = self.state.table(table_id)
                self.state.put(table.with_hold(retry_at=table.now + seconds))

        self._jobs.appendleft(Job(hold))

    def _publish(self, steps: list[tuple[Job, Step]]) -> None:
        for _, step in steps:
            for link, data, topic in step.frames:
                link.send(data, topic)
        for link in {link for _, step in steps for link, _data, _topic in step.frames[:FLUSHED_AT_ONCE]}:
            link.flush()
        for _, step in steps:
            if len(step.frames) > FLUSHED_AT_ONCE:
                self.crowd_writer.flush_soon(map(itemgetter(0), step.frames[FLUSHED_AT_ONCE:]))
            for crowd, data in step.broadcasts:
                self.crowd_writer.broadcast(crowd, data)
        for job, step in steps:
            for effect in step.afterwards:
                try:
                    effect()
                except Exception:
                    log.exception("a fault was contained")
            if job.table and not job.refusal:
                self._set_alarm(job.table)
            job.done.set()
