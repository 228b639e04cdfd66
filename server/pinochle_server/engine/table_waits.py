"""What a table waits for outside the loop: an expert's move, or the test of a link."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import trio
from msgspec.structs import replace

from pinochle_server.bots import normal
from pinochle_server.bots.worker_pool import ANSWER_SECONDS, NoAnswer, Workers
from pinochle_server.engine.event_log import log
from pinochle_server.engine.job import Job
from pinochle_server.engine.state import State
from pinochle_server.rules.moves import Move
from pinochle_server.table import play
from pinochle_server.table.table import Table


class TableWaits:
    def __init__(
        self, state: State, workers: Workers, submit: Callable[[Job], None], nursery: trio.Nursery
    ) -> None:
        self._workers = workers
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
        elif after.rest and before and after.game is not before.game:
            self._nursery.start_soon(self._think_ahead, after)

    async def _ask(self, table: Table, seat: int) -> Move:
        seconds = min(ANSWER_SECONDS, table.options.turn_seconds / 2 or ANSWER_SECONDS)
        return await self._workers.move(table.sight(seat), seconds, with_people=bool(table.seated))

    async def _think_ahead(self, table: Table) -> None:
        """While people read the melds or the trick. The workers keep the answer until it is asked for."""
        seat = table.game.hand.board.to_act if table.game else None
        if seat is not None and table.bot_at(seat) == "expert":
            with suppress(NoAnswer):
                await self._ask(table, seat)

    async def _probe(self, table: Table) -> None:
        assert table.to_act is not None
        link = self._state.people.links.get(table.occupant(table.to_act).player or "")

        def conclude() -> None:
            if (now := self._state.tables.get(table.id)) and now.probing and now.turn == table.turn:
                self._state.put(play.link_was_alive(self._state.table(table.id)))

        if link and await link.probe():  # a dead link closes, and that draws on grace
            self._submit(Job(conclude, table=table.id))

    async def _think(self, table_id: str) -> None:
        while (table := self._state.tables.get(table_id)) and table.awaits_expert:
            assert table.to_act is not None
            move = None
            try:
                move = await self._ask(table, table.to_act)
            except NoAnswer as cause:
                if not self._workers.cannot_load:
                    log.warning("table %s: normal moves for the expert (%s)", table_id, cause)
            await trio.sleep_until(table.wait.until)
            self._submit(job := Job(partial(self._make, table, move), table=table_id))
            await job.done.wait()
        self._thinking.remove(table_id)

    def _make(self, asked: Table, move: Move | None) -> None:
        table = self._state.tables.get(asked.id)
        if table and table.game is asked.game and table.awaits_expert and table.to_act is not None:
            seat = table.to_act
            table = self._state.table(table.id)
            table = replace(
                table, failed_experts=table.failed_experts - {seat} if move else table.failed_experts | {seat}
            )
            self._state.put(play.make(table, move or normal.choose(table.sight(seat))))
