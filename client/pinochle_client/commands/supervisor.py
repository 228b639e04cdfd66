"""Starting a server and its gateways, and starting again any that dies or stops answering.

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
from typing import IO

import msgspec
from msgspec.structs import replace

from pinochle_client.commands import orphans
from pinochle_client.commands.children import STOP_SECONDS, Child, DidNotStart, log_file, new_key
from pinochle_client.commands.health_check import until_deaf
from pinochle_client.commands.orphans import Launch, Orphan
from pinochle_client.gateway.process_locks import port_of, registered, supervisor_of
from pinochle_client.net.organiser import as_organiser, read_key
from pinochle_client.profile import wifi
from pinochle_client.text.errors import ExplainedError, Unreachable
from pinochle_protocol import ORGANISER_FILE, requests
from pinochle_protocol.address import Address, parse_address

SERVER = "server"
KEEP_PASSWORD = "--keep-password"
STOP_FILE = "supervisor.stop"
FIRST_WAIT_SECONDS = 0.25
LONGEST_WAIT_SECONDS = 15.0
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
    orphans: list[str] = []  # the kinds that are running with no supervisor, to take over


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
        self._plan = plan
        self._data = Path(plan.data)
        self._password = password
        self._foreground = foreground
        self._children: dict[str, Child | Orphan] = {}
        self._launches = {kind: Launch(plan.gateway_flags, port) for kind, port in plan.gateways.items()}
        self._server_address = ""
        self._registrations = {kind: ExitStack() for kind in (SERVER, *plan.gateways, *plan.orphans)}
        self.gave_up = False

    async def run(self, on_report: Callable[[Report], object]) -> None:
        """Until the server is stopped in good order, or this process is told to stop."""
        loop = asyncio.get_running_loop()
        work = asyncio.create_task(self._supervise(on_report))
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
            await self._undo_start()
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
            if kind != SERVER and self._take_over(kind):
                return
            try:
                await self._start(kind)
            except DidNotStart as failure:
                causes[kind] = failure.cause
                del self._children[kind]
            else:
                self._register(kind, self._launches[kind].port)

        if self._plan.server_flags is not None:
            self._launches[SERVER] = Launch(self._plan.server_flags)
            await start(SERVER)
            if causes:
                return Report(causes, going_on=False)
        await asyncio.gather(*map(start, self._plan.gateways))
        if causes and not self._plan.gateways_optional:
            return Report(causes, going_on=False)
        for kind in self._plan.orphans:
            self._take_over(kind)
        if SERVER in self._children:
            (self._data / STOP_FILE).unlink(missing_ok=True)
        return Report(causes, going_on=True)

    def _register(self, kind: str, port: int) -> bool:
        return self._registrations[kind].enter_context(registered(self._data, supervisor_of(kind), port))

    def _take_over(self, kind: str) -> bool:
        """False if there is no such orphan, or another supervisor has been quicker."""
        orphan = orphans.find(self._data, kind)
        if orphan is None or not self._register(kind, orphan.record.launch.port):
            return False
        launch = orphan.record.launch
        if kind == SERVER and KEEP_PASSWORD not in launch.flags:
            launch = replace(launch, flags=[*launch.flags, KEEP_PASSWORD])
        self._children[kind] = orphan
        self._launches[kind] = launch
        return True

    def _launch_server(self) -> Child:
        launch = self._launches[SERVER]
        flags = [*launch.flags, f"--port={launch.port}"] if launch.port else [*launch.flags]
        if self._foreground:
            flags.append("--exit-with-stdin")
        stdin = subprocess.PIPE if self._foreground else subprocess.DEVNULL
        module = "pinochle_server"
        return Child(module, flags, self._password, self._log_of(module), stdin, folder=launch.folder)

    def _launch_gateway(self, kind: str) -> Child:
        if key := read_key(self._data):
            self._server_address = key.address
        launch = self._launches[kind]
        place = [f"--server={self._server_address}", f"--server-data={self._data}", "--exit-with-server"]
        module = f"pinochle_client.{kind}"
        return Child(module, [*place, *launch.flags, f"--port={launch.port}"], None, self._log_of(module))

    def _log_of(self, module: str) -> IO[bytes] | None:
        return None if self._foreground else log_file(module)

    async def _start(self, kind: str) -> None:
        if kind == SERVER:
            ready = new_key(self._data)
            child = self._children[kind] = self._launch_server()
            port = parse_address((await child.until(ready)).address).port
        else:
            child = self._children[kind] = self._launch_gateway(kind)
            port = await child.until(partial(port_of, self._data, kind))
        launch = self._launches[kind] = replace(self._launches[kind], port=port)
        orphans.record(self._data, kind, launch, child.process.pid, child.process.stdin is not None)

    async def _is_wanted(self, kind: str, status: int) -> bool:
        """Whether to start a part that has ended. Someone may have started another in its place."""
        if kind == SERVER:
            return not await server_answers(self._data)
        if port_of(self._data, kind) or not (self._data / ORGANISER_FILE).exists():
            return False
        return status != 0 or server_is_coming_back(self._data) or await server_answers(self._data)

    def _address_of(self, kind: str) -> Address:
        launch = self._launches[kind]
        hosts = [flag.removeprefix("--host=") for flag in launch.flags if flag.startswith("--host=")]
        return Address(hosts[-1] if hosts else "", launch.port)

    async def _watch(self, kind: str) -> int:
        """Until that part ends, which it is made to do if it is deaf. Gives its status."""
        child = self._children[kind]

        async def kill_if_deaf() -> None:
            await until_deaf(self._address_of(kind))
            log.error("%s: it is running but does not answer; killing it", kind)
            child.kill()

        probing = asyncio.create_task(kill_if_deaf())
        try:
            return await child.ended()
        finally:
            probing.cancel()

    async def _keep_running(self, kind: str) -> None:
        wait = FIRST_WAIT_SECONDS
        up_at = last_up = monotonic()
        while True:
            child = self._children[kind]
            was_up = child.is_running()
            status = await self._watch(kind)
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

    async def _undo_start(self) -> None:
        """A server that is told to stop forgets the organiser's password, which the next try needs."""
        if (server := self._children.get(SERVER)) and server.is_running():
            server.kill()
            await server.ended()
            (self._data / ORGANISER_FILE).unlink(missing_ok=True)
        await self._stop_all()

    async def _order_stop(self) -> bool:
        """The end of its input would tell the server that this process has died."""
        with suppress(ExplainedError, TimeoutError):
            async with asyncio.timeout(STOP_SECONDS), as_organiser(self._data) as (server, _key):
                await server.ask(requests.Stop())
                return True
        return False

    async def _stop_all(self) -> None:
        """The server first, so that the gateways tell their guests that it has stopped."""
        server = self._children.pop(SERVER, None)
        if server:
            ordered = server.is_running() and await self._order_stop()
            await server.stop(STOP_SECONDS if ordered else 0)
        follow = server is not None and not (self._data / ORGANISER_FILE).exists()
        patience = FOLLOW_SECONDS if follow else 0
        if follow:
            wifi.forget(self._data)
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
