"""Running `python -m` in a fork that has the imports already, as like a new process as it can be made."""

import atexit
import contextvars
import gc
import logging
import os
import runpy
import signal
import subprocess
import sys
import threading
import traceback
from contextlib import suppress
from functools import partial

import setproctitle

setproctitle.getproctitle()  # it finds its place by the environment, which `run` replaces


def _forget_the_parent():
    gc.freeze()  # the parent's files must not be collected, since their numbers will be used again
    gc.enable()
    signal.set_wakeup_fd(-1)
    for number in signal.valid_signals():
        if callable(signal.getsignal(number)):
            signal.signal(number, signal.default_int_handler if number == signal.SIGINT else signal.SIG_DFL)
    signal.signal(signal.SIGPIPE, signal.SIG_IGN)
    logging.root.handlers.clear()
    logging.root.setLevel(logging.WARNING)
    atexit._clear()
    os.closerange(3, os.sysconf("SC_OPEN_MAX"))


def _open_streams():
    """Python's own objects remember what kind of file they were opened on."""
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        old = getattr(sys, name)
        new = open(number, old.mode, encoding=old.encoding, errors=old.errors, closefd=False)  # noqa: SIM115
        new.reconfigure(line_buffering=name == "stderr" or new.isatty())
        setattr(sys, name, new)
        setattr(sys, f"__{name}__", new)


def _exit_code(module):
    if not hasattr(sys.modules.get(module), "__path__"):
        sys.modules.pop(module, None)  # or runpy would warn that it runs twice
    try:
        contextvars.Context().run(runpy.run_module, module, run_name="__main__", alter_sys=True)
    except SystemExit as end:
        if isinstance(end.code, int | None):
            return end.code or 0
        print(end.code, file=sys.stderr)
        return 1
    except BaseException:
        traceback.print_exc()
        return 1
    return 0


def run(command, environment):
    """It never returns. It skips the last of Python's ending, which would copy every page to free it."""
    module, *sys.argv[1:] = command[command.index("-m") + 1 :]
    setproctitle.setproctitle(" ".join(command))
    environment = dict(environment)
    os.environ.clear()
    os.environ.update(environment)
    _forget_the_parent()
    _open_streams()
    code = _exit_code(module)
    for thread in threading.enumerate():
        if not (thread.daemon or thread is threading.current_thread()):
            thread.join()
    atexit._run_exitfuncs()
    with suppress(OSError, ValueError):
        sys.stdout.flush()
    os._exit(code)


class Popen(subprocess.Popen):
    """For the children of a forked program. Each is a true child, and runs its module with no exec."""

    def __init__(self, command, **options):
        if command[:3] == [sys.executable, "-P", "-m"]:
            options["preexec_fn"] = partial(run, command, options.get("env") or os.environ)
        super().__init__(command, **options)
