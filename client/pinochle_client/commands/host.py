"""Hosting from the client: a server for the whole network, which may outlive this window."""

import asyncio
import subprocess
import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import msgspec

from pinochle_client.commands import join
from pinochle_client.commands.admin import DEFAULT_DATA, Key, as_organiser
from pinochle_client.commands.arguments import server_flags
from pinochle_client.commands.children import child_options, did_not_start
from pinochle_client.model.front import Declined, Front
from pinochle_client.net.connection import Trouble, Unreachable
from pinochle_client.net.discovery import CALL_SECONDS, answer_at
from pinochle_client.net.session import Session
from pinochle_client.profile.files import FOLDERS, write_private
from pinochle_client.text.i18n import _
from pinochle_protocol import requests
from pinochle_protocol.address import Address, parse_address

START_SECONDS = 20
RECHECK_SECONDS = 5  # the Wi-Fi may come up, or change its address
MOST_ALTERNATIVES = 3
GATEWAY_FILE = "ssh-gateway.json"


class Gateway(msgspec.Struct):
    """The last ssh gateway that was started for a data folder."""

    server: str
    port: int


async def _launch(
    module: str, flags: Sequence[str], password: str | None, ready: str
) -> subprocess.Popen[bytes]:
    """Start a program that survives a crash of this one; wait until it prints `ready`."""
    log = FOLDERS.user_log_path / f"{module}.log"
    log.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with log.open("ab") as output:
        start = output.tell()
        process = subprocess.Popen(  # noqa: ASYNC220
            [sys.executable, "-P", "-m", module, *flags],
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            **child_options(password),
        )
    for _try in range(START_SECONDS * 50):
        await asyncio.sleep(0.02)
        ended, said = process.poll() is not None, _since(log, start)
        if ready in said:
            return process
        if ended:
            break
    process.kill()
    raise did_not_start(said)


def _since(log: Path, start: int) -> str:
    with log.open("rb") as file:
        file.seek(start)
        return file.read().decode(errors="replace")


async def _running_gateway(data: Path, key: Key) -> int | None:
    """The port of this server's gateway, which outlives a server that died."""
    with suppress(OSError, ValueError, OverflowError, msgspec.DecodeError):
        gateway = msgspec.json.decode((data / GATEWAY_FILE).read_bytes(), type=Gateway)
        if gateway.server == key.address:
            async with asyncio.timeout(CALL_SECONDS):
                reader, writer = await asyncio.open_connection(parse_address(key.address).host, gateway.port)
                with closing(writer):
                    return gateway.port if (await reader.readline()).startswith(b"SSH-") else None
    return None


async def _start_gateway(given: Namespace, data: Path, where: Sequence[str]) -> None:
    async with as_organiser(data) as (_server, key):
        running = await _running_gateway(data, key)
    if running == given.ssh:
        return
    flags = [f"--server={key.address}", f"--server-data={data}", f"--port={given.ssh}", "--exit-with-server"]
    await _launch("pinochle_client.ssh", [*flags, *where], None, "NAME@")
    write_private(data / GATEWAY_FILE, msgspec.json.encode(Gateway(key.address, given.ssh)))


async def _start(given: Namespace, data: Path, name: str) -> None:
    """Start the server, and the gateway if wanted."""
    where = [f"--host={given.host}"] if given.host else []
    flags = [*server_flags(given), f"--name={name}", *where]
    if given.no_announce:
        flags.append("--no-announce")
    server = await _launch("pinochle_server", flags, given.password, "NAME@")
    if given.ssh:
        try:
            await _start_gateway(given, data, where)
        except Trouble:
            server.terminate()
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
        if (await session.ask(requests.List()))["players"] <= 1:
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
                await server.send(requests.Stop())
                await server.closed.wait()
    except Unreachable:
        command = f"pinochle host{folder}"
        front.tell(_("The server has stopped, and its games are saved. To go on: {command}", command=command))


async def host(front: Front, given: Namespace) -> None:
    """A server that an earlier run left going is joined, not started again."""
    data, greeting = given.data or DEFAULT_DATA, ""
    try:
        async with as_organiser(data):
            greeting = _("Your server was already running, and keeps the password and flags that it had.")
    except Unreachable:
        await _start(given, data, front.settings.name)
    async with as_organiser(data) as (_server, key):
        ssh_port = await _running_gateway(data, key)
    with ExitStack() as stack:
        local, public = parse_address(key.address), parse_address(key.public)
        session = join.remembered_session(stack, local, front.settings.name, given.password, False)
        session.greeting = greeting
        session.reminder = await _how_to_join(key, ssh_port) or _invitation(
            [public.host], public.port, ssh_port
        )
        stays = True
        try:
            await join.get_in(front, session)
            stack.callback(asyncio.create_task(_keep_reminder_current(session, key, ssh_port)).cancel)
            await front.visit(session)
            stays = await _should_stay(front, session)
        except asyncio.CancelledError:  # Ctrl-C in plain mode
            stays = await _should_stay(front, session, may_ask=False)
            raise
        finally:
            await _leave_server(front, data, stays)
