"""`pinochle host` on pipes and loopback. All that it starts ends with the test."""

import os
import socket
import subprocess
import sys
import time
from contextlib import suppress

import psutil

from tests.support.launching import launch
from tests.support.processes import ends
from tests.support.remote import PATIENCE
from tests.support.terminal import home_environment

SUPERVISOR = "pinochle_client.commands.supervisor"
_WORKER = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
_PORTS = iter(range(20_000 + 500 * _WORKER, 20_500 + 500 * _WORKER))


def free_port():
    """Below those that the system hands out, and in this worker's own range, so that nobody else takes it."""
    for port in _PORTS:
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise AssertionError("no port is free")


def eventually(wanted):
    give_up = time.monotonic() + PATIENCE
    while not (found := wanted()):
        assert time.monotonic() < give_up
        time.sleep(0.02)
    return found


class Hosting:
    def __init__(self, folder, *flags, module="pinochle_client"):
        self.data, self.said, self._seen = folder / "data", "", set()
        place = ["--host", "127.0.0.1", "--data", self.data]
        self.process = launch(
            [sys.executable, "-m", module, "host", *place, *map(str, flags)],
            env=home_environment(folder / "home"),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        self._seen.add(psutil.Process(self.process.pid))

    def read_until(self, wanted):
        for line in self.process.stdout:
            self.said += line
            if wanted in line:
                return line
        raise AssertionError(self.said)

    def invited(self):
        self.read_until("pinochle join")
        self._look()
        return self

    def _look(self):
        covered = set()
        for process in sorted(self._seen, key=psutil.Process.create_time):
            with suppress(psutil.Error, OSError):
                if process not in covered:  # each search reads the machine's every process
                    covered.update(process.children(recursive=True))
        self._seen |= covered

    def parts(self, module):
        """Those alive, oldest first. In a Windows venv each program is two: a launcher, and Python."""
        self._look()
        found = []
        for process in self._seen:
            with suppress(psutil.Error, OSError):
                if process.is_running() and module in " ".join(process.cmdline()).split():
                    found.append((process.create_time(), process.pid, process))
        return [process for _time, _pid, process in sorted(found)]

    def kill(self, module):
        victim = self.parts(module)[-1]
        victim.kill()
        assert ends(victim)

    def kill_host(self):
        self._look()
        self.process.kill()
        self.process.wait()

    def quit(self, typed="quit\n"):
        return self.process.communicate(typed, PATIENCE)[0]

    def all_end(self):
        self._look()
        return all(map(ends, self._seen))

    def close(self):
        self._look()
        for process in sorted(self._seen, key=psutil.Process.create_time):
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.wait()
