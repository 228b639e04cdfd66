"""Starting a server or a gateway as a child process."""

import asyncio
import os
import secrets
import subprocess
import sys
import tempfile
import threading
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import IO, TypeVar

from pinochle_client.gateway.process_locks import key_stamp
from pinochle_client.net.organiser import read_key
from pinochle_client.profile.files import FOLDERS
from pinochle_client.text.errors import ExplainedError
from pinochle_client.text.i18n import _
from pinochle_protocol.address import Address, parse_address
from pinochle_protocol.key_file import Key

START_SECONDS = 60
STOP_SECONDS = 5
LOOK_SECONDS = 0.01
WATCH_SECONDS = 0.1

T = TypeVar("T")


class DidNotStart(ExplainedError):
    def __init__(self, cause: str) -> None:
        super().__init__(_("The game's server did not start. {cause}", cause=cause))
        self.cause = cause


def log_file(name: str) -> IO[bytes]:
    FOLDERS.user_log_path.mkdir(mode=0o700, parents=True, exist_ok=True)
    return (FOLDERS.user_log_path / f"{name}.log").open("a+b")


class Child:
    def __init__(
        self,
        module: str,
        flags: Sequence[str],
        password: str | None,
        log: IO[bytes] | None,
        stdin: int = subprocess.DEVNULL,
        stdout: int = subprocess.DEVNULL,
        folder: str | None = None,
    ) -> None:
        """It is out of reach of this terminal's Ctrl-C, and of its closing.

        With no `log`, what it logs is copied to this process's stderr.
        """
        self._log = log
        self._start = log.seek(0, os.SEEK_END) if log else 0
        self._last_line = b""
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", module, *flags],
            cwd=folder,
            stdin=stdin,
            stdout=stdout,
            stderr=log or subprocess.PIPE,
            env={**os.environ, "PINOCHLE_PASSWORD": password or "", "PYTHONIOENCODING": "utf-8"},
            start_new_session=True,
            # A hidden console. With none at all, a venv's python.exe would open a blank one for its child.
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self._copier = threading.Thread(target=self._copy_log, daemon=True)
        if log is None:
            self._copier.start()

    def _copy_log(self) -> None:
        for line in self.process.stderr or ():
            self._last_line = line
            with suppress(OSError):
                sys.stderr.write(line.decode(errors="replace").rstrip() + "\n")

    def last_words(self) -> str:
        """The last line that it logged, once it has ended."""
        if self._log is None:
            self._copier.join(STOP_SECONDS)
            return self._last_line.decode(errors="replace").strip()
        self._log.seek(self._start)
        return self._log.read().decode(errors="replace").strip().rpartition("\n")[2]

    async def until(self, ready: Callable[[], T | None]) -> T:
        """If it ends or hangs first, the last line of its log is the cause that is given."""
        for _look in range(round(START_SECONDS / LOOK_SECONDS)):
            if (sign := ready()) is not None:
                return sign
            if self.process.poll() is not None:
                break
            await asyncio.sleep(LOOK_SECONDS)
        self.process.kill()
        self.process.wait()
        raise DidNotStart(self.last_words())

    def is_running(self) -> bool:
        return self.process.poll() is None

    def kill(self) -> None:
        self.process.kill()

    async def ended(self) -> int:
        while (status := self.process.poll()) is None:  # noqa: ASYNC110
            await asyncio.sleep(WATCH_SECONDS)
        return status

    async def stop(self, patience: float = 0) -> None:
        """Give it `patience` seconds to end by itself, then ask it to, then kill it."""
        ask = self.process.stdin.close if self.process.stdin else self.process.terminate
        for seconds, next_step in ((patience, ask), (STOP_SECONDS, self.process.kill)):
            with suppress(TimeoutError):
                await asyncio.wait_for(self.ended(), seconds)
            next_step()
        await self.ended()
        if self._log is None:
            self._copier.join(STOP_SECONDS)


def new_key(data: Path) -> Callable[[], Key | None]:
    """A server is ready once it has left its key. One that was killed has left an older key."""
    stamp = key_stamp(data)
    older = read_key(data)
    return lambda: key if key_stamp(data) != stamp and (key := read_key(data)) != older else None


@asynccontextmanager
async def private_server(
    data: Path, *flags: str, meanwhile: Callable[[], None] = lambda: None
) -> AsyncIterator[tuple[Address, str]]:
    """Its address and password. The pipe to its input closes however this process ends, which stops it."""
    password = secrets.token_urlsafe()
    place = ["--host=127.0.0.1", "--port=0", f"--data={data}", "--exit-with-stdin"]
    ready = new_key(data)
    with tempfile.TemporaryFile() as log:
        server = Child("pinochle_server", [*place, *flags], password, log, subprocess.PIPE)
        try:
            meanwhile()
            yield parse_address((await server.until(ready)).address), password
        finally:
            try:
                server.process.communicate(timeout=STOP_SECONDS)
            except subprocess.TimeoutExpired:
                server.process.kill()
