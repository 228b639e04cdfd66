"""What a table waits for outside the loop: an expert's move, or the test of a link."""

from collections.abc import Callable
from functools import partial

import trio

from pinochle_server.bots import normal
from pinochle_server.bots.worker_client import ANSWER_SECONDS, NoAnswer, Worker
from pinochle_server.engine.event_log import log
from pinochle_server.engine.job import Job
from pinochle_server.engine.state import State
from pinochle_server.rules.moves import Move
from pinochle_server.table import play
from pinochle_server.table.table import Table


class Background:
    def __init__(self, state: State, submit: Callable[[Job], None], nursery: trio.Nursery) -> None:
        self.worker = Worker(nursery)
        self._state = state
        self._submit = submit
        self._nursery = nursery
        self._thinking: set[str] = set()

    def follow(self, before: Table | None, after: Table) -> None:
        if after.probing and not (before and before.probing):
            self._nursery.start_soon(self._probe, after)
        if after.awaits_expert and after.id not in self._thinking:
            self._thinking.add(after.id)
            self._nursery.start_soon(self._think, after.id)

    async def _probe(self, table: Table) -> None:
        assert table.to_act is not None
        link = self._state.links.get(table.occupant(table.to_act).player or "")

        def conclude() -> None:
            if (now := self._state.tables.get(table.id)) and now.probing and now.turn == table.turn:
                self._state.put(play.link_was_alive(self._state.table(table.id)))

        if link and await link.probe():  # a dead link closes, and that draws on grace
            self._submit(Job(conclude, table=table.id))

    async def _think(self, table_id: str) -> None:
        while (table := self._state.tables.get(table_id)) and table.awaits_expert:
            assert table.to_act is not None
            seconds, move = min(ANSWER_SECONDS, table.options.turn_seconds / 2 or ANSWER_SECONDS), None
            try:
                move = await self.worker.move(table.sight(table.to_act), seconds)
            except NoAnswer as cause:
                log.warning("table %s: normal moves for the expert (%s)", table_id, cause)
            await trio.sleep_until(table.wait.until)
            self._submit(job := Job(partial(self._make, table, move), table=table_id))
            await job.done.wait()
        self._thinking.remove(table_id)

    def _make(self, asked: Table, move: Move | None) -> None:
        table = self._state.tables.get(asked.id)
        if table and table.game is asked.game and table.awaits_expert and table.to_act is not None:
            move = move or normal.choose(table.sight(table.to_act))
            self._state.put(play.make(self._state.table(table.id), move))
