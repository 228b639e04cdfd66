"""Starting the project's programs quickly: real processes, forked from one that has done the imports.

Where a fork would differ from a plain start, the start is plain. FORK=0 makes every start plain.
"""

import json
import os
import re
import select
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

if sys.platform != "win32":
    import fcntl
    import termios

# Only on Linux. macOS has fork, but its system libraries are not safe after one.
FORKING = hasattr(os, "pidfd_open") and os.environ.get("FORK") != "0"
LOCALE = {"LANG": "C.UTF-8"}
_FOLDER = "FORK_SERVERS"  # the variable that tells each of pytest's workers where their sockets are
# Each has a hash seed of its own, and the smaller forks more quickly.
FORK_SERVERS = {"server": ["pinochle_server"], "all": ["pinochle_server", "pinochle_client"]}
_IN_NAMESPACE = ["ip", "netns", "exec"]
_READ_AS_PYTHON_STARTS = re.compile("PYTHON|LC_|LANG$")


def _start_settings(environment):
    return {name: value for name, value in environment.items() if _READ_AS_PYTHON_STARTS.match(name)}


def _usual_environment():
    return {name: value for name, value in os.environ.items() if not name.startswith("LC_")} | LOCALE


def _start_fork_server(address, packages):
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(address)
        listener.listen()
        number = listener.fileno()
        command = [sys.executable, Path(__file__).with_name("fork_server.py"), str(number), *packages]
        files = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "pass_fds": [number]}
        return subprocess.Popen(command, env=_usual_environment(), **files)


@contextmanager
def fork_servers():
    """They serve a whole run, and import while the tests are collected."""
    with ExitStack() as stack:
        if FORKING:
            folder = os.environ[_FOLDER] = stack.enter_context(tempfile.TemporaryDirectory())
            for name, packages in FORK_SERVERS.items():
                stack.enter_context(_start_fork_server(f"{folder}/{name}", packages))
        yield


def _can_fork(command, environment):
    """A benchmark has no fork server, since it must time and weigh a real start."""
    if _FOLDER not in os.environ or command[:2] != [sys.executable, "-m"]:
        return False
    return environment is None or _start_settings(environment) == _start_settings(_usual_environment())


def _take_terminal():
    os.setsid()
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)


def launch(
    command, *, stdin=subprocess.DEVNULL, stdout, stderr, env=None, on_terminal=False, fork="all", **popen
):
    """Like `Popen`, with pipes of text. With `on_terminal`, its stdin is its controlling terminal."""
    command = [*map(str, command)]
    namespace, program = (command[3], command[4:]) if command[:3] == _IN_NAMESPACE else (None, command)
    if not popen and _can_fork(program, env):
        order = {
            "command": program,
            "environment": dict(os.environ if env is None else env),
            "folder": os.getcwd(),
            "namespace": namespace,
            "on_terminal": on_terminal,
        }
        return Forked(fork, order, (stdin, stdout, stderr))
    if on_terminal:
        popen["preexec_fn"] = _take_terminal
    streams = {"stdin": stdin, "stdout": stdout, "stderr": stderr}
    return subprocess.Popen(command, env=env, encoding="utf-8", **streams, **popen)


def run(command, timeout, **options):
    """Like `subprocess.run`, with no input."""
    process = launch(command, stdin=subprocess.PIPE, **options)
    try:
        printed = process.communicate(timeout=timeout)
    finally:
        process.kill()
    return subprocess.CompletedProcess(command, process.returncode, *printed)


class Forked:
    """As much of `Popen` as the tests use."""

    def __init__(self, fork_server, order, streams):
        self.args, self.returncode = order["command"], None
        self.stdin = self.stdout = self.stderr = None
        self._link = socket.socket(socket.AF_UNIX)
        self._link.connect(f"{os.environ[_FOLDER]}/{fork_server}")
        with ExitStack() as lent:
            descriptors = []
            for name, stream in zip(("stdin", "stdout", "stderr"), streams, strict=True):
                joined = stream == subprocess.STDOUT
                descriptors.append(descriptors[1] if joined else self._descriptor(name, stream, lent))
            socket.send_fds(self._link, [b"."], descriptors)
        self._link.sendall(json.dumps(order).encode() + b"\n")
        self.pid = self._next_number()

    def _descriptor(self, name, stream, lent):
        if stream == subprocess.DEVNULL:
            theirs = os.open(os.devnull, os.O_RDWR)
        elif stream == subprocess.PIPE:
            reading, writing = os.pipe()
            ours, theirs, mode = (writing, reading, "w") if name == "stdin" else (reading, writing, "r")
            setattr(self, name, os.fdopen(ours, mode, encoding="utf-8"))
        else:
            return stream if isinstance(stream, int) else stream.fileno()
        lent.callback(os.close, theirs)
        return theirs

    def _next_number(self):
        with self._link.makefile("rb", buffering=0) as lines:  # a buffer might swallow the next line
            line = lines.readline()
        assert line, "the fork server has ended; try FORK=0"
        return int(line)

    def _ends_within(self, seconds):
        if self.returncode is None and select.select([self._link], [], [], seconds)[0]:
            self.returncode = self._next_number()
            self._link.close()
        return self.returncode is not None

    def poll(self):
        self._ends_within(0)
        return self.returncode

    def wait(self, timeout=None):
        if not self._ends_within(timeout):
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    def communicate(self, typed="", timeout=None):
        if self.stdin and not self.stdin.closed:
            with suppress(BrokenPipeError), self.stdin:
                self.stdin.write(typed)
        printed = {}

        def drain(pipe):
            with pipe:
                printed[pipe] = pipe.read()

        pipes = [pipe for pipe in (self.stdout, self.stderr) if pipe and not pipe.closed]
        readers = [threading.Thread(target=drain, args=(pipe,), daemon=True) for pipe in pipes]
        for reader in readers:
            reader.start()
        self.wait(timeout)
        for reader in readers:
            reader.join(timeout)
            if reader.is_alive():  # something that it started still holds the pipe
                raise subprocess.TimeoutExpired(self.args, timeout)
        return printed.get(self.stdout), printed.get(self.stderr)
