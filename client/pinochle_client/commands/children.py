"""Starting a server or a gateway as a child process."""

import asyncio
import os
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import IO, TypeVar

from pinochle_client.net.organiser import read_key
from pinochle_client.text.i18n import _
from pinochle_client.text.trouble import Trouble
from pinochle_protocol.address import Address, parse_address
from pinochle_protocol.key_file import Key

START_SECONDS = 60
STOP_SECONDS = 5
LOOK_SECONDS = 0.01

T = TypeVar("T")


class Child:
    def __init__(
        self,
        module: str,
        flags: Sequence[str],
        password: str | None,
        log: IO[bytes],
        stdin: int = subprocess.DEVNULL,
    ) -> None:
        """It is out of reach of this terminal's Ctrl-C, and of its closing."""
        self._log, self._start = log, log.seek(0, os.SEEK_END)
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", module, *flags],
            stdin=stdin,
            stdout=log,
            stderr=log,
            env={**os.environ, "PINOCHLE_PASSWORD": password or "", "PYTHONIOENCODING": "utf-8"},
            start_new_session=True,
            # A hidden console. With none at all, a venv's python.exe would open a blank one for its child.
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )

    async def until(self, ready: Callable[[], T | None]) -> T:
        """If it ends or hangs first, the last line of its log is the cause that is given."""
        for _look in range(round(START_SECONDS / LOOK_SECONDS)):
            if (sign := ready()) is not None:
                return sign
            if self.process.poll() is not None:
                break
            await asyncio.sleep(LOOK_SECONDS)
        self.process.kill()
        self._log.seek(self._start)
        cause = self._log.read().decode(errors="replace").strip().rpartition("\n")[2]
        raise Trouble(_("The game's server did not start. {cause}", cause=cause))


def new_key(data: Path) -> Callable[[], Key | None]:
    """A server is ready once it has left its key. One that was killed has left an older key."""
    older = read_key(data)
    return lambda: key if (key := read_key(data)) != older else None


@asynccontextmanager
async def private_server(
    data: Path, password: str, *flags: str, meanwhile: Callable[[], None] = lambda: None
) -> AsyncIterator[Address]:
    """The pipe to its input closes however this process ends, and the server stops with it."""
    place, ready = ["--host=127.0.0.1", "--port=0", f"--data={data}", "--exit-with-stdin"], new_key(data)
    with tempfile.TemporaryFile() as log:
        server = Child("pinochle_server", [*place, *flags], password, log, subprocess.PIPE)
        try:
            meanwhile()
            yield parse_address((await server.until(ready)).address)
        finally:
            try:
                server.process.communicate(timeout=STOP_SECONDS)
            except subprocess.TimeoutExpired:
                server.process.kill()
