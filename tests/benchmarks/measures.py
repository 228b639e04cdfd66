"""Readings that the benchmarks share. Those of other processes need Linux."""

import os
import time
from pathlib import Path


def timed(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
