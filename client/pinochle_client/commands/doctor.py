"""`pinochle doctor`: what usually spoils the first five minutes of hosting, and what to do about it."""

import asyncio
import errno
import json
import shutil
import socket
import subprocess
import sys
import tempfile
from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Literal, NamedTuple

import psutil

from pinochle_client.commands import firewalls
from pinochle_client.commands.supervisor import server_answers
from pinochle_client.gateway.process_locks import port_of
from pinochle_client.net.organiser import read_key
from pinochle_client.text.errors import ExplainedError
from pinochle_client.text.i18n import _
from pinochle_protocol.address import parse_address
from pinochle_protocol.text import printable

LEAST_FREE_MB = 50


class Finding(NamedTuple):
    grade: Literal["ok", "note", "problem"]
    text: str


def _data_folder(data: Path) -> Finding:
    try:
        nearest = next(each for each in (data, *data.absolute().parents) if each.exists())
        with tempfile.TemporaryFile(dir=nearest):
            free_mb = shutil.disk_usage(nearest).free // 10**6
    except OSError as error:
        text = _(
            "Games cannot be saved in {folder}: {cause}. Choose another with --data.",
            folder=data,
            cause=error.strerror,
        )
        return Finding("problem", text)
    if free_mb < LEAST_FREE_MB:
        text = _(
            "The disk of {folder} is almost full. Free some space, or choose another with --data.",
            folder=data,
        )
        return Finding("problem", text)
    return Finding("ok", _("Games can be saved in {folder}.", folder=data))


def _holder_of(port: int) -> str:
    with suppress(psutil.Error):  # the system may not tell of other users' programs
        for each in psutil.net_connections("tcp"):
            if each.pid and each.status == psutil.CONN_LISTEN and each.laddr and each.laddr.port == port:
                return f"{psutil.Process(each.pid).name()} (pid {each.pid})"
    return _("another program")


def _port(host: str, port: int, flag: str) -> Finding:
    try:
        with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as sock:
            # As the server binds, so that the connections of its last run do not count.
            sock.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, sys.platform != "win32")
            sock.bind((host, port))
    except (OSError, OverflowError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            text = _(
                "Port {port} is in use by {program}. Stop that, or choose another port with {flag}.",
                port=port,
                program=_holder_of(port),
                flag=flag,
            )
        else:
            cause = getattr(error, "strerror", None) or error
            text = _(
                "Port {port} cannot be opened: {cause}. Check --host and {flag}.",
                port=port,
                cause=cause,
                flag=flag,
            )
        return Finding("problem", text)
    return Finding("ok", _("Port {port} is free.", port=port))


def _ports(given: Namespace, data: Path, is_hosting: bool) -> Iterator[Finding]:
    key = read_key(data) if is_hosting else None
    own = {key and parse_address(key.address).port, port_of(data, "web"), port_of(data, "ssh")}
    for flag, port in (("--port", given.port), ("--web", given.web), ("--ssh", given.ssh)):
        if port in own:
            yield Finding("ok", _("Port {port} is open for your own games already.", port=port))
        else:
            yield _port(given.host, port, flag)


def _address() -> Finding:
    """The server's own code says which it would give to guests."""
    command = [sys.executable, "-P", "-m", "pinochle_server.net.adapters"]
    hosts = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    if not hosts:
        text = _(
            "This machine is on no network that guests can join. Connect it to the Wi-Fi, or start a hotspot."
        )
        return Finding("problem", text)
    if hosts[0].startswith("169.254."):
        text = _(
            "No router has given this machine an address, so phones will not reach {address}. "
            "Join the Wi-Fi again, or start a hotspot.",
            address=hosts[0],
        )
        return Finding("problem", text)
    return Finding("ok", _("Guests on the same network can use the address {address}.", address=hosts[0]))


def _firewalls(given: Namespace) -> list[Finding]:
    remedies = firewalls.remedies([given.port, given.web, given.ssh])
    notes = [
        Finding(
            "note",
            _(
                "A firewall is on ({name}). If guests cannot connect, run as an administrator: {command}",
                name=name,
                command=command,
            ),
        )
        for name, command in remedies.items()
    ]
    return notes or [Finding("ok", _("No firewall was found."))]


def _loads(module: str) -> bool:
    with suppress(Exception):  # a broken library may raise anything
        return bool(import_module(module))
    return False


def _libraries() -> Iterator[Finding]:
    for module in ("aiohttp", "jinja2", "segno", "numpy", "trio", "zeroconf"):
        if not _loads(module):
            yield Finding(
                "problem", _("The library {name} does not load. Install pinochle-lan again.", name=module)
            )
    if _loads("asyncssh"):
        yield Finding("ok", _("Guests can come by ssh, if you add --ssh."))
    else:
        yield Finding("note", _("Guests cannot come by ssh. For that, install pinochle-lan[ssh]."))


def _findings(given: Namespace, data: Path, is_hosting: bool) -> list[Finding]:
    return [
        _data_folder(data),
        *_ports(given, data, is_hosting),
        _address(),
        *_firewalls(given),
        *_libraries(),
    ]


async def run(given: Namespace) -> None:
    data: Path = given.data
    is_hosting = False
    with suppress(ExplainedError):  # the folder's own check says what is wrong with it
        is_hosting = await server_answers(data)
    findings = await asyncio.to_thread(_findings, given, data, is_hosting)
    grades = {"ok": _("OK"), "note": _("Note"), "problem": _("Problem")}
    for grade, text in findings:
        print(printable(f"{grades[grade]}: {text}"))
    if any(each.grade == "problem" for each in findings):
        raise ExplainedError(_("Mend each problem, and run this again."))
    print(_("Ready to host. If a phone still cannot connect, turn off the Wi-Fi's client isolation."))
