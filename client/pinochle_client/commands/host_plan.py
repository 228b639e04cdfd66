"""What `pinochle host` has to start, and what it says of a part that would not."""

import asyncio
import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from getpass import getpass
from importlib.util import find_spec
from pathlib import Path

from pinochle_client.commands import orphans
from pinochle_client.commands.arguments import server_flags
from pinochle_client.commands.children import START_SECONDS, DidNotStart
from pinochle_client.commands.supervisor import LOOK_SECONDS, SERVER, Plan, Report, server_answers
from pinochle_client.gateway.process_locks import port_for_guests, port_of, supervisor_of
from pinochle_client.profile import wifi
from pinochle_client.text.errors import ExplainedError
from pinochle_client.text.i18n import _
from pinochle_protocol import ORGANISER_FILE, SSH_PORT, WEB_PORT

_USUAL_PORTS = {"web": WEB_PORT, "ssh": SSH_PORT}
WIFI_KEY = "PINOCHLE_WIFI_KEY"


def _wanted_gateways(given: Namespace) -> dict[str, int]:
    if "from_menu" in given:
        return _USUAL_PORTS if find_spec("asyncssh") else {"web": WEB_PORT}
    web = WEB_PORT if given.web is None and given.wifi is not None else given.web
    asked = {"web": web, "ssh": given.ssh or None}  # `--ssh 0` has always meant no ssh
    return {kind: port for kind, port in asked.items() if port is not None}


@contextmanager
def wifi_kept(name: str, data: Path) -> Iterator[None]:
    """Its key is never a flag, which other users of the machine could read."""
    wifi.check_name(name)
    key = os.environ.pop(WIFI_KEY, None)  # so that no child inherits it
    if key is None and not sys.stdin.isatty():
        raise ExplainedError(
            _("Give the Wi-Fi's key in {variable}, or run this in a terminal.", variable=WIFI_KEY)
        )
    if key is None:
        key = getpass(_("The key of the Wi-Fi {name} (empty if it has none):", name=name) + " ")
    wifi.check_key(key)
    wifi.save(data, wifi.WiFi(name, key))
    try:
        yield
    finally:
        if not (data / ORGANISER_FILE).exists():  # the server never started, or has stopped
            wifi.forget(data)


async def _server_is_running(data: Path) -> bool:
    """One that has a supervisor, and does not answer, is about to be back or to be gone.

    One whose headless host was killed is about to be gone, even if it answers.
    """
    for _look in range(round(START_SECONDS / LOOK_SECONDS)):
        orphan = orphans.find(data, SERVER)
        if not (orphan and orphan.record.ends_with_supervisor):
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
    if given.wifi is None and not running:
        wifi.forget(data)
    orphaned = [kind for kind in (SERVER, *_USUAL_PORTS) if orphans.find(data, kind)]
    # The orphans of a server that is gone may be ending too, so the supervisor keeps or starts each.
    doubtful = [] if running else orphaned
    wanted = _wanted_gateways(given).items()
    gateways = {kind: port for kind, port in wanted if kind in doubtful or not port_for_guests(data, kind)}
    optional = "from_menu" in given
    return Plan(str(data), None if running else flags, gateways, where, optional, orphaned if running else [])


def _who_restarts(plan: Plan) -> str:
    if SERVER in plan.orphans:
        return _("The host that watched it is gone, so this one takes over, and restarts it if it dies.")
    if port_of(Path(plan.data), supervisor_of(SERVER)):
        return _("The host that started it still watches it, and restarts it if it dies.")
    return _("This host cannot restart it if it dies. For that, stop it and host again.")


def news(plan: Plan, report: Report) -> list[str]:
    """What the host should read first. If hosting cannot go on, it is raised."""
    if SERVER in report.causes:
        raise DidNotStart(report.causes[SERVER])
    lines = [
        _("The {kind} gateway did not start. {cause}", kind=kind, cause=cause)
        for kind, cause in report.causes.items()
    ]
    if not report.going_on:
        raise ExplainedError(" ".join(lines))
    if plan.server_flags is None:
        running = _("Your server was already running, and keeps the password and flags that it had.")
        return [running, _who_restarts(plan), *lines]
    return lines
