import gc
import itertools
import os
import random
import signal
import subprocess
import sys
from contextlib import ExitStack, closing

import pytest

from pinochle_client.net import server_state
from pinochle_server.storage import deals_file
from tests.support import launching, ordering
from tests.support.remote import Server
from tests.support.room import Room
from tests.support.terminal import Terminal, home_environment

IN_MEMORY = "/dev/shm"

# Hundreds of processes are started, and each would compile the whole project anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# On matrices this small, numpy's other threads only spin, on cores that other tests need.
for library in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
    os.environ.setdefault(library, "1")
# A shell starts a background job with Ctrl-C ignored, and nohup likewise the hang-up. Children inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGHUP"):
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


def _has_room_for_programs(folder):
    if not os.path.isdir(folder):
        return False
    disk = os.statvfs(folder)
    return disk.f_bavail * disk.f_frsize > 1 << 30 and not disk.f_flag & os.ST_NOEXEC


def pytest_configure(config):
    if sys.platform == "linux" and _has_room_for_programs(IN_MEMORY):  # each move of each game is flushed
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", IN_MEMORY)
    if not hasattr(config, "workerinput"):
        config.add_cleanup((stack := ExitStack()).close)
        stack.enter_context(launching.fork_servers())


def pytest_collection_modifyitems(items):
    items[:] = ordering.ordered(items)


def pytest_collection_finish():
    gc.freeze()  # or each full collection would go through every module and test
    gc.set_threshold(50_000, 10, 10)


@pytest.fixture
def cleanup():
    with ExitStack() as stack:
        yield lambda thing: stack.enter_context(closing(thing))


@pytest.fixture
def start_server(tmp_path, cleanup):
    numbers = itertools.count()
    return lambda *flags, **popen: cleanup(Server(tmp_path / f"data{next(numbers)}", *flags, **popen))


@pytest.fixture
def server(start_server):
    return start_server("--deals", "demo")


@pytest.fixture
def pinochle(tmp_path, cleanup):
    """Runs the real client on a terminal of its own."""
    return lambda *arguments, **options: cleanup(Terminal.pinochle(tmp_path / "home", *arguments, **options))


@pytest.fixture
def command(tmp_path):
    """Runs the client with no terminal, and gives all that it printed."""

    def run(*arguments, within=()):
        words = [*within, sys.executable, "-m", "pinochle_client", *map(str, arguments)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        return launching.run(words, env=home_environment(tmp_path / "home"), timeout=60, **pipes).stdout

    return run


@pytest.fixture
def room(tmp_path, caplog, monkeypatch):
    monkeypatch.setattr(random.SystemRandom, "getrandbits", random.Random(0).getrandbits)  # for the deals
    room = Room(tmp_path / "data")
    room.presets = deals_file.load("demo")
    yield room
    room.store.close()
    assert room.faults_expected or not [record for record in caplog.get_records("call") if record.exc_info]


@pytest.fixture
def stage(cleanup, monkeypatch):
    """Shows the client's screens in this process."""
    from tests.support.stage import Stage

    monkeypatch.setattr(server_state, "monotonic", lambda: 0)  # so that no countdown ticks between two looks
    return lambda *arguments, **options: cleanup(Stage(*arguments, **options))
