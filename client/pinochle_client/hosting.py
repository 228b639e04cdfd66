"""Hosting from the client: a server for the whole network, which may outlive this window."""

import asyncio
import os
import re
import subprocess
import sys
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from pinochle_client import outings
from pinochle_client.connection import Trouble
from pinochle_client.files import FOLDERS
from pinochle_client.front import Declined, Front
from pinochle_client.i18n import _
from pinochle_client.session import Session
from pinochle_protocol import requests
from pinochle_protocol.address import Address, parse_address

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
    raise Trouble(_("The game's server did not start. {cause}", cause=said.strip().rpartition("\n")[2]))


def _since(log: Path, start: int) -> str:
    with log.open("rb") as file:
        file.seek(start)
        return file.read().decode(errors="replace")


def _stop(process: subprocess.Popen[bytes]) -> None:
    process.terminate()
    with suppress(subprocess.TimeoutExpired):
        process.wait(5)


async def _should_stay(front: Front, session: Session) -> bool:
    try:
        if (await session.ask(requests.List()))["players"] <= 1:
            return False
        session.close()
        text = _("Others are still playing on your server. Their games are saved either way.")
        return await front.choose(text, [_("Leave it running"), _("Stop the server")]) == 0
    except (Declined, Trouble):
        return True


async def host(
    front: Front, flags: Sequence[str] = (), password: str | None = None, on: str | None = None
) -> None:
    """`on` is the one address to listen on, if not all."""
    flags = [*flags, *([f"--host={on}"] if on else [])]
    server, banner = await _launch("pinochle_server", flags, password, r"pinochle join \S+:\d+\s")
    public = parse_address(re.findall(r"pinochle join (\S+:\d+)", banner)[0])
    with ExitStack() as stack:
        address = Address(on or "127.0.0.1", public.port)
        session = outings.remembered_session(stack, address, front.settings.name, password, exactly=False)
        session.invitation = _("Friends join with: {command}", command=f"pinochle join {public}")
        try:
            await outings.get_in(front, session)
        except BaseException:
            _stop(server)
            raise
        await front.visit(session)
        if not await _should_stay(front, session):
            _stop(server)
