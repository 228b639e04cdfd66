"""Starting a server and its gateways, and starting again any that dies.

`host --headless` does it in the foreground. Otherwise this module is a process, which may outlive `host`.
"""

import asyncio
import json
import logging
import os
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from time import monotonic

import msgspec

from pinochle_client.commands.children import Child, DidNotStart, log_file, new_key
from pinochle_client.gateway.running import port_of, registered, supervisor_of
from pinochle_client.net.organiser import as_organiser, read_key
from pinochle_client.text.trouble import Unreachable
from pinochle_protocol import ORGANISER_FILE
from pinochle_protocol.address import parse_address

SERVER = "server"
STOP_FILE = "supervisor.stop"
FIRST_WAIT_SECONDS, LONGEST_WAIT_SECONDS = 0.25, 15.0
HEALTHY_SECONDS = 60  # a part that lived this long is started again after the shortest wait
GIVE_UP_SECONDS = 600
LOOK_SECONDS = 0.2
FOLLOW_SECONDS = 3  # for a gateway to see that the server has stopped, and tell its guests

log = logging.getLogger("pinochle")


class Plan(msgspec.Struct, frozen=True):
    data: str
    server_flags: list[str] | None  # None if the server is running already
    gateways: dict[str, int]  # their ports, by kind
    gateway_flags: list[str]
    gateways_optional: bool


class Report(msgspec.Struct, frozen=True):
    causes: dict[str, str]  # by the kind of each part that did not start
    going_on: bool


async def server_answers(data: Path) -> bool:
    with suppress(Unreachable):
        async with as_organiser(data):
            return True
    return False


def server_is_coming_back(data: Path) -> bool:
    """Of a server that does not answer. One that was stopped in good order has deleted its key."""
    return port_of(data, supervisor_of(SERVER)) is not None and (data / ORGANISER_FILE).exists()


def ask_to_stop(data: Path) -> None:
    """For when the server is down, and cannot take the order. A file, since Windows has no SIGTERM."""
    with suppress(OSError):
        if server_is_coming_back(data):
            (data / STOP_FILE).touch()


class Supervisor:
    def __init__(self, plan: Plan, password: str | None, foreground: bool) -> None:
        """In the `foreground`, the parts log to this process's stderr, and end however it ends."""
        self._plan, self._data = plan, Path(plan.data)
        self._password = password
        self._foreground = foreground
        self._children: dict[str, Child] = {}
        self._ports = dict(plan.gateways)
        self._server_address = ""
        self._registrations = {kind: ExitStack() for kind in (SERVER, *plan.gateways)}
        self.gave_up = False

    async def run(self, on_report: Callable[[Report], object]) -> None:
        """Until the server is stopped in good order, or this process is told to stop."""
        loop, work = asyncio.get_running_loop(), asyncio.create_task(self._supervise(on_report))
        for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) != signal.SIG_IGN:  # as nohup leaves SIGHUP
                signal.signal(number, lambda *_details: loop.call_soon_threadsafe(work.cancel))
        try:
            with suppress(asyncio.CancelledError):
                await work
        finally:
            await self._stop_all()

    async def _supervise(self, on_report: Callable[[Report], object]) -> None:
        report = await self._start_all()
        if not report.going_on:
            await self._stop_all()
        on_report(report)
        async with asyncio.TaskGroup() as group:
            keepers = {kind: group.create_task(self._keep_running(kind)) for kind in self._children}
            if SERVER in keepers:
                while not keepers[SERVER].done() and not (self._data / STOP_FILE).exists():
                    await asyncio.wait([keepers[SERVER]], timeout=LOOK_SECONDS)
                for keeper in keepers.values():
                    keeper.cancel()

    async def _start_all(self) -> Report:
        causes: dict[str, str] = {}

        async def start(kind: str) -> None:
            try:
                await self._start(kind)
            except DidNotStart as failure:
                causes[kind] = failure.cause
                del self._children[kind]
            else:
                mark = registered(self._data, supervisor_of(kind), self._ports[kind])
                self._registrations[kind].enter_context(mark)

        if self._plan.server_flags is not None:
            await start(SERVER)
            if causes:
                return Report(causes, going_on=False)
            (self._data / STOP_FILE).unlink(missing_ok=True)
        await asyncio.gather(*map(start, self._plan.gateways))
        return Report(causes, going_on=not causes or self._plan.gateways_optional)

    def _launch(self, kind: str, module: str, flags: list[str], password: str | None = None) -> Child:
        if kind in self._ports:
            flags = [*flags, f"--port={self._ports[kind]}"]
        stdin = subprocess.DEVNULL
        if self._foreground and kind == SERVER:
            flags, stdin = [*flags, "--exit-with-stdin"], subprocess.PIPE
        child = Child(module, flags, password, None if self._foreground else log_file(module), stdin)
        self._children[kind] = child
        return child

    async def _start(self, kind: str) -> None:
        if kind == SERVER:
            ready = new_key(self._data)
            server = self._launch(kind, "pinochle_server", self._plan.server_flags or [], self._password)
            self._ports[kind] = parse_address((await server.until(ready)).address).port
            return
        if key := read_key(self._data):
            self._server_address = key.address
        place = [f"--server={self._server_address}", f"--server-data={self._data}", "--exit-with-server"]
        gateway = self._launch(kind, f"pinochle_client.{kind}", [*place, *self._plan.gateway_flags])
        self._ports[kind] = await gateway.until(partial(port_of, self._data, kind))

    async def _is_wanted(self, kind: str, status: int) -> bool:
        """Whether to start a part that has ended. Someone may have started another in its place."""
        if kind == SERVER:
            return not await server_answers(self._data)
        if port_of(self._data, kind) or not (self._data / ORGANISER_FILE).exists():
            return False
        return status != 0 or server_is_coming_back(self._data) or await server_answers(self._data)

    async def _keep_running(self, kind: str) -> None:
        wait = FIRST_WAIT_SECONDS
        up_at = last_up = monotonic()
        while True:
            child = self._children[kind]
            was_up = child.process.poll() is None
            status = await child.ended()
            if was_up:
                last_up = monotonic()
                wait = FIRST_WAIT_SECONDS if last_up - up_at > HEALTHY_SECONDS else wait
            if kind == SERVER and status == 0:
                return
            if monotonic() - last_up > GIVE_UP_SECONDS:
                log.error("%s: it has not started for %d s; giving up", kind, GIVE_UP_SECONDS)
                self.gave_up = True
                break
            await asyncio.sleep(wait)
            if not await self._is_wanted(kind, status):
                break
            log.warning("%s: it ended with status %d; starting it again after %g s", kind, status, wait)
            wait = min(2 * wait, LONGEST_WAIT_SECONDS)
            with suppress(DidNotStart, OSError):
                await self._start(kind)
                up_at = monotonic()
        self._registrations[kind].close()

    async def _stop_all(self) -> None:
        """The server first, so that the gateways tell their guests that it has stopped."""
        server = self._children.pop(SERVER, None)
        if server:
            await server.stop()
        follow = server is not None and not (self._data / ORGANISER_FILE).exists()
        patience = FOLLOW_SECONDS if follow else 0
        await asyncio.gather(*(each.stop(patience) for each in self._children.values()))
        self._children.clear()
        for registration in self._registrations.values():
            registration.close()


async def in_background(plan: Plan, password: str | None) -> Report:
    """Start a supervisor that outlives this process, and wait for its report."""
    module = "pinochle_client.commands.supervisor"
    flags = [json.dumps(msgspec.structs.asdict(plan))]  # msgspec refuses a path that is not UTF-8
    child = Child(module, flags, password, log_file("supervisor"), stdout=subprocess.PIPE)
    assert child.process.stdout
    try:
        line = await asyncio.to_thread(child.process.stdout.readline)
    except asyncio.CancelledError:
        child.process.terminate()
        raise
    child.process.stdout.close()
    if not line:
        return Report({SERVER: child.last_words()}, going_on=False)
    return msgspec.json.decode(line, type=Report)


def log_to_stderr() -> None:
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")


def main() -> None:
    log_to_stderr()
    plan = Plan(**json.loads(sys.argv[1]))
    supervisor = Supervisor(plan, os.environ.get("PINOCHLE_PASSWORD"), foreground=False)
    asyncio.run(supervisor.run(lambda report: print(msgspec.json.encode(report).decode(), flush=True)))


if __name__ == "__main__":
    main()
