"""A server of the client's own, as a child process that cannot outlive it."""

import asyncio
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from pinochle_client.net.connection import Trouble
from pinochle_client.text.i18n import _
from pinochle_protocol.address import Address, parse_address

STOP_SECONDS = 5


def child_options(password: str | None) -> dict[str, Any]:
    """For starting a server or a gateway out of reach of this terminal's Ctrl-C, and of its closing."""
    return {
        "env": {**os.environ, "PINOCHLE_PASSWORD": password or "", "PYTHONIOENCODING": "utf-8"},
        "start_new_session": True,
        # A hidden console. With none at all, a venv's python.exe would open a blank one for its child.
        "creationflags": getattr(subprocess, "CREATE_NO_WINDOW", 0),
    }


def did_not_start(output: str) -> Trouble:
    return Trouble(_("The game's server did not start. {cause}", cause=output.strip().rpartition("\n")[2]))


@asynccontextmanager
async def private_server(
    data: Path, password: str, *flags: str, meanwhile: Callable[[], None] = lambda: None
) -> AsyncIterator[Address]:
    command = [sys.executable, "-P", "-m", "pinochle_server", "--host", "127.0.0.1", "--port", "0"]
    with tempfile.TemporaryFile() as log:
        # The pipe to its stdin closes however this process ends, and the server stops with it.
        server = await asyncio.create_subprocess_exec(
            *(*command, "--data", str(data), "--exit-with-stdin", *flags),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=log,
            **child_options(password),
        )
        assert server.stdin and server.stdout
        try:
            meanwhile()
            async for line in server.stdout:
                if found := re.search(rb"pinochle join (\S+)", line):
                    yield parse_address(found[1].decode())
                    return
            await server.wait()
            log.seek(0)
            raise did_not_start(log.read().decode(errors="replace"))
        finally:
            server.stdin.close()
            try:
                await asyncio.wait_for(server.wait(), STOP_SECONDS)
            except TimeoutError:
                server.kill()
