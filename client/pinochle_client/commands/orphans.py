"""Parts whose supervisor is gone. It has left a record of each, from which another can take over."""

import asyncio
import json
import os
from contextlib import suppress
from pathlib import Path

import msgspec
import psutil

from pinochle_client.commands.children import STOP_SECONDS, WATCH_SECONDS
from pinochle_client.gateway.process_locks import port_of, supervisor_of
from pinochle_client.profile.files import write_private
from pinochle_protocol import ORGANISER_FILE


class Launch(msgspec.Struct, frozen=True):
    """How a part is started. It holds no password."""

    flags: list[str]
    port: int = 0
    folder: str = msgspec.field(default_factory=os.getcwd)  # to which paths in the flags are relative


class Record(msgspec.Struct, frozen=True):
    launch: Launch
    pid: int
    command: list[str]  # since a pid is used again. A process's start time would move with the clock.
    ends_with_supervisor: bool


def record(data: Path, kind: str, launch: Launch, pid: int, ends_with_supervisor: bool) -> None:
    with suppress(psutil.Error):
        made = Record(launch, pid, psutil.Process(pid).cmdline(), ends_with_supervisor)
        # msgspec refuses a path that is not UTF-8
        write_private(data / f"{kind}.process", json.dumps(msgspec.to_builtins(made)).encode())


class Orphan:
    """It is watched and stopped as a `Child` is."""

    def __init__(self, data: Path, found: Record) -> None:
        self.record = found
        self._data = data
        self._process = psutil.Process(found.pid)

    def is_running(self) -> bool:
        with suppress(psutil.Error):
            return self._process.status() != psutil.STATUS_ZOMBIE and (
                self._process.cmdline() == self.record.command
            )
        return False

    def kill(self) -> None:
        with suppress(psutil.Error):
            self._process.kill()

    async def ended(self) -> int:
        """Only a parent learns the status. A server that stops in good order deletes its key."""
        while self.is_running():  # noqa: ASYNC110
            await asyncio.sleep(WATCH_SECONDS)
        return int((self._data / ORGANISER_FILE).exists())

    async def stop(self, patience: float = 0) -> None:
        for seconds, next_step in ((patience, self._process.terminate), (STOP_SECONDS, self.kill)):
            with suppress(TimeoutError):
                await asyncio.wait_for(self.ended(), seconds)
            with suppress(psutil.Error):
                next_step()
        await self.ended()


def find(data: Path, kind: str) -> Orphan | None:
    if port_of(data, supervisor_of(kind)) is None:
        with suppress(OSError, ValueError, psutil.Error):
            found = msgspec.convert(json.loads((data / f"{kind}.process").read_bytes()), Record)
            if (orphan := Orphan(data, found)).is_running():
                return orphan
    return None
