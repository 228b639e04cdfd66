"""The list of tables, kept packed so that asking for it costs other players nothing."""

from bisect import bisect_right
from itertools import accumulate

import trio
from msgspec import to_builtins

from pinochle_protocol import pushes, replies
from pinochle_protocol.framing import SERVER_FRAME_LIMIT, joined_frame, pack, packed_list_map
from pinochle_protocol.house import version_needed
from pinochle_server.engine.crowd_writer import FLUSHED_AT_ONCE
from pinochle_server.engine.link import Link
from pinochle_server.table.table import Table
from pinochle_server.table.views import listing

PUSH_SECONDS = 0.25
PUSH_BYTES = 32 * 1024
LIST_BYTES = SERVER_FRAME_LIMIT - 1024


class TableList:
    def __init__(self) -> None:
        self._entries: dict[str, tuple[bytes, int]] = {}  # each with the version that can read it
        self._open: set[str] = set()
        self._packed: dict[tuple[int, int], tuple[bytes, int]] = {}
        self._changed = trio.Event()
        self._followers: set[Link] = set()

    def follow(self, link: Link, wanted: bool | None) -> None:
        """Start or stop sending the list to a reader as it changes; None leaves that as it is."""
        if wanted:
            self._followers.add(link)
        elif wanted is not None:
            self._followers.discard(link)

    def update(self, table_id: str, before: Table | None, after: Table | None) -> None:
        if (either := after or before) and not either.is_listed:
            return
        if before and after and _as_listed(before) == _as_listed(after):
            return
        self._open.discard(table_id)
        if after is None:
            self._entries.pop(table_id, None)
        else:
            self._entries[table_id] = pack(listing(after)), version_needed(after.options.rules)
            if not all(after.seats):
                self._open.add(table_id)
        self._packed.clear()
        self._changed.set()

    def reply_frame(self, link: Link, request_id: int | None, players: int) -> bytes:
        return self._frame(link, replies.TableList((), players=players), LIST_BYTES, id=request_id)

    def _fitting(self, version: int, room: int) -> tuple[bytes, int]:
        """As many tables as fit, those with a free seat first; and how many do not."""
        keys = sorted(self._entries, key=lambda each: each not in self._open)
        readable = [entry for entry, needed in map(self._entries.__getitem__, keys) if needed <= version]
        count = bisect_right([*accumulate(map(len, readable))], room)
        return packed_list_map("tables", readable[:count]), len(readable) - count

    def _frame(
        self, link: Link, empty: replies.TableList | pushes.Lobby, room: int, **envelope: int | None
    ) -> bytes:
        if (key := (link.version, room)) not in self._packed:
            self._packed[key] = self._fitting(*key)
        tables, omitted = self._packed[key]
        fields = {**to_builtins(empty), **envelope, "omitted": omitted}
        del fields["tables"]
        return joined_frame(tables, fields)

    async def push(self) -> None:
        while True:
            await self._changed.wait()
            self._changed = trio.Event()
            for count, link in enumerate(list(self._followers), 1):
                if link in self._followers:
                    link.send(self._frame(link, pushes.Lobby(()), PUSH_BYTES), "lobby")
                    link.flush()
                if count % FLUSHED_AT_ONCE == 0:
                    await trio.lowlevel.checkpoint()
            await trio.sleep(PUSH_SECONDS)


def _as_listed(table: Table) -> tuple[object, ...]:
    sheet = table.game.sheet if table.game and not table.round else None  # quicker to compare than its sums
    return table.phase, table.seats, table.away, table.options, table.play_now, sheet, table.paused
