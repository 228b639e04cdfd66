"""`pinochle host`: a server for the whole network, which may outlive this window."""

import asyncio
from argparse import Namespace
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import IO

from pinochle_client.commands.arguments import server_flags
from pinochle_client.commands.children import Child, new_key
from pinochle_client.commands.join import remembered_session
from pinochle_client.gateway.running import port_of
from pinochle_client.model.front import Front
from pinochle_client.model.login import get_in
from pinochle_client.net.discovery import answer_at
from pinochle_client.net.organiser import as_organiser
from pinochle_client.net.session import Session
from pinochle_client.profile.files import DEFAULT_DATA, FOLDERS
from pinochle_client.text.i18n import _
from pinochle_client.text.trouble import Declined, Trouble, Unreachable
from pinochle_protocol import requests
from pinochle_protocol.address import Address, parse_address
from pinochle_protocol.key_file import Key

RECHECK_SECONDS = 5  # the Wi-Fi may come up, or change its address
MOST_ALTERNATIVES = 3


def _log(module: str) -> IO[bytes]:
    FOLDERS.user_log_path.mkdir(mode=0o700, parents=True, exist_ok=True)
    return (FOLDERS.user_log_path / f"{module}.log").open("a+b")


async def _start(given: Namespace, data: Path, name: str) -> None:
    """Start the server and, if one is wanted and none has outlived an earlier server, the gateway."""
    where, ready = [f"--host={given.host}"] if given.host else [], new_key(data)
    flags = [
        *server_flags(given),
        f"--name={name}",
        *where,
        *(["--no-announce"] if given.no_announce else []),
    ]
    with _log("pinochle_server") as log:
        server = Child("pinochle_server", flags, given.password, log)
        key = await server.until(ready)
    if given.ssh and port_of(data, "ssh") is None:
        flags = [
            f"--server={key.address}",
            f"--server-data={data}",
            f"--port={given.ssh}",
            "--exit-with-server",
        ]
        try:
            with _log("pinochle_client.ssh") as log:
                await Child("pinochle_client.ssh", flags + where, None, log).until(
                    partial(port_of, data, "ssh")
                )
        except Trouble:
            server.process.terminate()
            raise


async def _how_to_join(key: Key, ssh_port: int | None) -> str | None:
    """None while the server does not answer."""
    local = parse_address(key.address)
    if (answer := await answer_at(local)) is None:
        return None
    return _invitation(answer.addresses or [parse_address(key.public).host], local.port, ssh_port)


def _invitation(hosts: Sequence[str], port: int, ssh_port: int | None) -> str:
    best, *others = hosts
    ways = f"pinochle join {Address(best, port)}"
    if ssh_port:
        ways += f"  |  ssh -p {ssh_port} NAME@{best}"
    text = _("Friends join with: {command}", command=ways)
    if others:
        addresses = ", ".join(str(Address(host, port)) for host in others[:MOST_ALTERNATIVES])
        text += "  " + _("(or at {addresses})", addresses=addresses)
    return text


async def _keep_reminder_current(session: Session, key: Key, ssh_port: int | None) -> None:
    while True:
        await asyncio.sleep(RECHECK_SECONDS)
        if (reminder := await _how_to_join(key, ssh_port)) and reminder != session.reminder:
            session.reminder = reminder
            session.say(reminder)


async def _should_stay(front: Front, session: Session, may_ask: bool = True) -> bool:
    with suppress(Declined, Trouble):
        if (await session.ask(requests.List())).players <= 1:
            return False
        session.close()
        if may_ask:
            text = _("Others are still playing on your server. Their games are saved either way.")
            return await front.choose(text, [_("Leave it running"), _("Stop the server")]) == 0
    return True


async def _leave_server(front: Front, data: Path, running: bool) -> None:
    """The server is called anew: it may have died, been stopped, or been started again meanwhile."""
    folder = "" if data == DEFAULT_DATA else f' --data "{data}"'
    try:
        async with as_organiser(data) as (server, _key):
            if running:
                command = f"pinochle admin stop{folder}"
                front.tell(_("The server is still running. To stop it: {command}", command=command))
            else:
                await server.ask(requests.Stop())
                await server.closed.wait()
    except Unreachable:
        command = f"pinochle host{folder}"
        front.tell(_("The server has stopped, and its games are saved. To go on: {command}", command=command))


async def run(front: Front, given: Namespace) -> None:
    """A server that an earlier run left going is joined, not started again."""
    data, greeting = given.data or DEFAULT_DATA, ""
    try:
        async with as_organiser(data):
            greeting = _("Your server was already running, and keeps the password and flags that it had.")
    except Unreachable:
        await _start(given, data, front.settings.name)
    async with as_organiser(data) as (_server, key):
        ssh_port = port_of(data, "ssh")
    with ExitStack() as stack:
        local, public = parse_address(key.address), parse_address(key.public)
        session = remembered_session(stack, local, front.settings.name, given.password, False)
        session.greeting = greeting
        session.reminder = await _how_to_join(key, ssh_port) or _invitation(
            [public.host], public.port, ssh_port
        )
        stays = True
        try:
            await get_in(front, session)
            stack.callback(asyncio.create_task(_keep_reminder_current(session, key, ssh_port)).cancel)
            await front.visit(session)
            stays = await _should_stay(front, session)
        except asyncio.CancelledError:  # Ctrl-C in plain mode
            stays = await _should_stay(front, session, may_ask=False)
            raise
        finally:
            await _leave_server(front, data, stays)
