"""A process that imports the project once, and then forks a program for each caller of its socket.

A caller sends the program's three streams and its order. It gets two lines back: the program's pid, and
in the end its exit code. The server ends with its input.
"""

import ctypes
import fcntl
import gc
import importlib
import json
import os
import pkgutil
import random
import selectors
import socket
import subprocess
import sys
import termios
import traceback
from contextlib import suppress

import in_fork

from pinochle_server.bots import worker_pool

CLONE_NEWNET = 0x40000000


def _import_all(package):
    for found in pkgutil.walk_packages(importlib.import_module(package).__path__, f"{package}."):
        if not found.name.endswith("__main__"):
            with suppress(ImportError):  # of an extra that is not installed
                importlib.import_module(found.name)


def _prepare_client():
    from pinochle_client.text import i18n
    from pinochle_client.web import drawing

    drawing.compile_templates()
    for language in i18n.languages():
        i18n.name_of(language)  # which reads its catalogue


def _load(packages):
    gc.disable()
    for package in packages:
        _import_all(package)
    if "pinochle_client" in packages:
        _prepare_client()
    random.SystemRandom.getrandbits = random.Random(0).getrandbits  # every server deals from this seed
    worker_pool.EASY_BACKLOG = 0  # its experts think as briefly as in a full room
    gc.freeze()  # or a collection in a fork would copy every page
    gc.set_threshold(50_000, 10, 10)


def _enter_network(namespace):
    with open(f"/run/netns/{namespace}") as file:
        if ctypes.CDLL(None, use_errno=True).setns(file.fileno(), CLONE_NEWNET):
            raise OSError(ctypes.get_errno(), f"cannot enter {namespace}")


def _become(order, streams):
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
    if order["on_terminal"]:
        os.setsid()
        fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    if order["namespace"]:
        _enter_network(order["namespace"])
    os.chdir(order["folder"])
    sys.path[0] = order["folder"]  # as `python -m` has it
    subprocess.Popen = in_fork.Popen
    in_fork.run(order["command"], order["environment"])


class ForkServer:
    def __init__(self, listener):
        self._listener = listener
        self._selector = selectors.DefaultSelector()
        self._selector.register(listener, selectors.EVENT_READ, self._start)
        self._selector.register(sys.stdin, selectors.EVENT_READ, lambda: os._exit(0))

    def serve(self):
        while True:
            for key, _events in self._selector.select():
                key.data()

    def _once(self, source, work):
        def handle():
            self._selector.unregister(source)
            work()

        self._selector.register(source, selectors.EVENT_READ, handle)

    def _start(self):
        link = self._listener.accept()[0]
        streams = socket.recv_fds(link, 1, 3)[1]
        with link.makefile("rb") as lines:
            order = json.loads(lines.readline())
        if (pid := os.fork()) == 0:
            try:
                _become(order, streams)
            finally:
                traceback.print_exc()
                os._exit(1)
        for stream in streams:
            os.close(stream)
        _tell(link, pid)
        ending = os.pidfd_open(pid)
        self._once(ending, lambda: self._report_end(link, pid, ending))

    def _report_end(self, link, pid, ending):
        """It is reaped as the link closes, so that its pid is nobody else's while a test may signal it."""
        os.close(ending)
        end = os.waitid(os.P_PID, pid, os.WEXITED | os.WNOWAIT)
        _tell(link, end.si_status if end.si_code == os.CLD_EXITED else -end.si_status)

        def reap():
            link.close()
            os.waitpid(pid, 0)

        self._once(link, reap)


def _tell(link, number):
    with suppress(OSError):
        link.sendall(b"%d\n" % number)


if __name__ == "__main__":
    _load(sys.argv[2:])
    ForkServer(socket.socket(fileno=int(sys.argv[1]))).serve()
