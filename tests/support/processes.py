"""Watching processes that are not the test's own children."""

import sys
import time
from contextlib import suppress

import psutil
import pytest

from tests.support.remote import PATIENCE

needs_signals = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


def children(process):
    return psutil.Process(process.pid).children()


def ends(process):
    """Whether it ends in time. A zombie has ended: in a container, nothing may ever reap it."""
    give_up = time.monotonic() + PATIENCE
    with suppress(psutil.NoSuchProcess):
        while process.status() != psutil.STATUS_ZOMBIE:
            if time.monotonic() > give_up:
                return False
            time.sleep(0.01)
    return True
