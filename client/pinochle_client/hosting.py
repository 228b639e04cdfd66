"""Hosting from the client: a server for the whole network, which may outlive this window."""

import asyncio
import os
import re
import subprocess
import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from pinochle_client import outings
from pinochle_client.arguments import server_flags
from pinochle_client.connection import Trouble, Unreachable
from pinochle_client.files import FOLDERS
from pinochle_client.front import Declined, Front
from pinochle_client.i18n import _
from pinochle_client.local_server import did_not_start
from pinochle_client.organiser import DEFAULT_DATA, as_organiser
from pinochle_client.session import Session
from pinochle_protocol import requests
from pinochle_protocol.address import parse_address

START_SECONDS = 20


async def _launch(
    module: str, flags: Sequence[str], password: str | None, ready: str
) -> tuple[subprocess.Popen[bytes], str]:
    """Start a program that survives a crash of this one; give its output once `ready` is in it."""
    log = FOLDERS.user_log_path / f"{module}.log"
    log.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with log.open("ab") as output:
        start = output.tell()
        process = subprocess.Popen(  # noqa: ASYNC220
            [sys.executable, "-P", "-m", module, *flags],
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            env={**os.environ, "PINOCHLE_PASSWORD": password or ""},
            start_new_session=True,
            creationflags=getattr(subprocess, "DETACHED_PROCESS", 0),
        )
    for _try in range(START_SECONDS * 50):
        await asyncio.sleep(0.02)
        ended, said = process.poll() is not None, _since(log, start)
        if re.search(ready, said):
            return process, said
        if ended:
            break
    process.kill()
    raise did_not_start(said)


def _since(log: Path, start: int) -> str:
    with log.open("rb") as file:
        file.seek(start)
        return file.read().decode(errors="replace")


async def _start(given: Namespace, name: str) -> list[str]:
    """Start the server, and the gateway if wanted. Gives what the gateway's guests must type."""
    flags = [*server_flags(given), f"--name={name}"] + ["--no-announce"] * given.no_announce
    where = [f"--host={given.host}"] if given.host else []
    server, _banner = await _launch("pinochle_server", flags + where, given.password, "NAME@")
    if not given.ssh:
        return []
    try:
        async with as_organiser(given.data or DEFAULT_DATA) as (_server, key):
            flags = [f"--server={key.address}", f"--port={given.ssh}", "--exit-with-server", *where]
        _gateway, banner = await _launch("pinochle_client.ssh", flags, None, r"NAME@\S+\s")
    except Trouble:
        server.terminate()
        raise
    return re.findall(r"ssh -p \d+ NAME@\S+", banner)[:1]


async def _should_stay(front: Front, session: Session) -> bool:
    try:
        if (await session.ask(requests.List()))["players"] <= 1:
            return False
        session.close()
        text = _("Others are still playing on your server. Their games are saved either way.")
        return await front.choose(text, [_("Leave it running"), _("Stop the server")]) == 0
    except (Declined, Trouble):
        return True


async def host(front: Front, given: Namespace) -> None:
    """A server that an earlier run left going is joined, not started again."""
    data, greeting, other_ways = given.data or DEFAULT_DATA, "", []
    try:
        async with as_organiser(data):
            greeting = _("Your server was already running, and keeps the password and flags that it had.")
    except Unreachable:
        other_ways = await _start(given, front.settings.name)
    async with as_organiser(data) as (server, key):
        with ExitStack() as stack:
            session = outings.remembered_session(
                stack, parse_address(key.address), front.settings.name, given.password, False
            )
            ways = "  |  ".join([f"pinochle join {key.public}", *other_ways])
            session.greeting, session.reminder = greeting, _("Friends join with: {command}", command=ways)
            await outings.get_in(front, session)
            await front.visit(session)
            stays = await _should_stay(front, session)
        if stays:
            front.tell(_("The server is still running. To stop it: pinochle admin stop"))
        else:
            await server.send(requests.Stop())
            await server.closed.wait()
