"""What `pinochle host` has to start, and what it says of a part that would not."""

import asyncio
from argparse import Namespace
from importlib.util import find_spec
from pathlib import Path

from pinochle_client.commands.arguments import server_flags
from pinochle_client.commands.children import START_SECONDS, DidNotStart
from pinochle_client.commands.supervisor import LOOK_SECONDS, SERVER, Plan, Report, server_answers
from pinochle_client.gateway.running import port_for_guests, port_of, supervisor_of
from pinochle_client.text.i18n import _
from pinochle_client.text.trouble import Trouble
from pinochle_protocol import SSH_PORT, WEB_PORT

_USUAL_PORTS = {"web": WEB_PORT, "ssh": SSH_PORT}
_LIBRARIES = {"web": ("aiohttp", "jinja2", "segno"), "ssh": ("asyncssh",)}


def _wanted_gateways(given: Namespace) -> dict[str, int]:
    if "from_menu" in given:
        return {kind: port for kind, port in _USUAL_PORTS.items() if all(map(find_spec, _LIBRARIES[kind]))}
    asked = {"web": given.web, "ssh": given.ssh or None}  # `--ssh 0` has always meant no ssh
    return {kind: port for kind, port in asked.items() if port is not None}


async def _server_is_running(data: Path) -> bool:
    """One that has a supervisor, and does not answer, is about to be back or to be gone."""
    for _look in range(round(START_SECONDS / LOOK_SECONDS)):
        if await server_answers(data):
            return True
        if port_of(data, supervisor_of(SERVER)) is None:
            return False
        await asyncio.sleep(LOOK_SECONDS)
    raise DidNotStart(_("It is being started again; its log says why it fails."))


async def make(given: Namespace, data: Path, name: str) -> Plan:
    """What an earlier run left going is used, not started again."""
    where = [f"--host={given.host}"] if given.host else []
    flags = [*server_flags(given), f"--name={name}", *where]
    if given.no_announce:
        flags.append("--no-announce")
    running = await _server_is_running(data)
    wanted = _wanted_gateways(given)
    gateways = {kind: port for kind, port in wanted.items() if not port_for_guests(data, kind)}
    optional = "from_menu" in given
    return Plan(str(data), None if running else flags, gateways, where, optional)


def news(plan: Plan, report: Report) -> list[str]:
    """What the host should read first. If hosting cannot go on, it is raised."""
    if SERVER in report.causes:
        raise DidNotStart(report.causes[SERVER])
    lines = [
        _("The {kind} gateway did not start. {cause}", kind=kind, cause=cause)
        for kind, cause in report.causes.items()
    ]
    if not report.going_on:
        raise Trouble(" ".join(lines))
    if plan.server_flags is None:
        lines.insert(0, _("Your server was already running, and keeps the password and flags that it had."))
    return lines
