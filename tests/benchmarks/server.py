"""How light the server is beside a bare relay, on Linux: python -m tests.benchmarks.server [PART ...]"""

import argparse
import os
import resource
import shutil
import sqlite3
import statistics
import subprocess
import tempfile
import threading
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from pinochle_protocol import HEARTBEAT_SECONDS
from pinochle_server.storage.store import FILE_NAME
from tests.benchmarks.load import Seat, Subject, Table, drive
from tests.benchmarks.measures import compile_sources, cpu_seconds, resident_mb, timed
from tests.support.lan import Lan
from tests.support.remote import framed


def row(figure, measured):
    print(f"| {figure} | {measured} |", flush=True)


def ratio(figure, ours, base, unit, against="the floor's"):
    row(figure, f"{ours:.0f} {unit}, {ours / base:.2f} times {against} {base:.0f}")


@contextmanager
def party(data, size):
    with closing(Subject(data)) as subject, ExitStack() as stack:
        subject.idle_mb = resident_mb(subject.pid)
        yield subject, [stack.enter_context(closing(Table(subject.port))) for _ in range(size)]


def microseconds_a_move(subject, tables, seconds):
    before = cpu_seconds(subject.pid)
    moves = len(drive(tables, seconds))
    return (cpu_seconds(subject.pid) - before) / moves * 1e6


def cpu(folder):
    """They take turns, so that a machine whose speed drifts treats them alike."""
    with party(None, 250) as floor, party(folder(), 250) as small:
        costs = [[microseconds_a_move(*each, 2) for each in (floor, small)] for _ in range(15)]
        base, ours = map(statistics.fmean, zip(*costs, strict=True))
        ratio("CPU a move, 250 tables", ours, base, "µs")
        with party(folder(), 2500) as large:
            costs = [[microseconds_a_move(*small, 3), microseconds_a_move(*large, 9)] for _ in range(4)]
            ours, crowded = map(statistics.fmean, zip(*costs, strict=True))
            ratio("CPU a move, 2,500 tables", crowded, ours, "µs", "250 tables'")
            each = (resident_mb(large[0].pid) - large[0].idle_mb) / 2.5
            row("memory a live table with four connections", f"{each:.0f} kB")


def waiting(folder):
    with party(folder(), 250) as (subject, tables):
        drive(tables, 1)
        seats = [seat for table in tables for seat in table.seats]
        before = cpu_seconds(subject.pid)
        time.sleep(20)
        share = (cpu_seconds(subject.pid) - before) / 20 * 100
        row("CPU with 250 tables waiting", f"{share:.2f}% of a core")
        before, began = cpu_seconds(subject.pid), time.monotonic()
        for seat in seats * 4:
            seat.ask("ping")
            time.sleep(HEARTBEAT_SECONDS / len(seats))
        share = (cpu_seconds(subject.pid) - before) / (time.monotonic() - began) * 100
        row("the same with all 1,000 clients sending heartbeats", f"{share:.1f}% of a core")


def _sync_ms(folder):
    with open(folder / "probe", "wb", buffering=0) as file:
        times = sorted(
            timed(lambda: (file.write(bytes(4096)), os.fdatasync(file.fileno()))) for _ in range(300)
        )
    return f"the disk syncs in {times[150] * 1e3:.1f} ms, 99th percentile {times[296] * 1e3:.1f}"


def _delay_row(figure, delays, note=""):
    median, worst = (delays[len(delays) * percent // 100] * 1e3 for percent in (50, 99))
    row(figure, f"99th percentile {worst:.1f} ms, median {median:.1f}{note}")


def _flood(port, over):
    while not over.is_set():
        with closing(Seat(port).socket) as flood, suppress(OSError):
            flood.settimeout(1)
            for _ in range(100):
                flood.sendall(framed({"type": "list"}) * 1000)


def delay(folder):
    with party(data := folder(), 1000) as (subject, tables), ExitStack() as stack:
        drive(tables, 1)
        _delay_row(
            "move to last view, 1,000 tables each moving every 2 s",
            drive(tables, 30, 2),
            f"; {_sync_ms(data)}",
        )
        flooder = threading.Thread(target=_flood, args=(subject.port, over := threading.Event()))
        flooder.start()
        try:
            _delay_row("the same beside a client that floods and never reads", drive(tables, 10, 2))
        finally:
            over.set()
            flooder.join()
        experts = [stack.enter_context(closing(Table(subject.port, "expert"))) for _ in range(10)]
        _delay_row("the same while 10 tables of experts think", drive(experts + tables, 30, 2))


def _with_games(data, copies):
    """One real game, then copied."""
    with party(data, 1) as (_subject, tables):
        drive(tables, stop=lambda table: table.over)
    with closing(sqlite3.connect(data / FILE_NAME)) as db, db:
        numbers = f"WITH n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {copies - 1})"
        db.execute(f"{numbers} INSERT INTO games (id, summary) SELECT id || i, summary FROM games, n")
        rest = "number, dealer, deal, moves, seats, score, rules"
        db.execute(f"{numbers} INSERT INTO hands SELECT game || i, {rest} FROM hands, n")
    return data


def start(folder):
    with party(live := folder(), 250) as (_subject, tables):
        moves = count()
        drive(tables, stop=lambda table: next(moves) > 250 * 80)
    stores, readings = [None, _with_games(folder(), 1), live, _with_games(folder(), 10_000)], []
    for data in stores * 15:
        with closing(Subject(data and shutil.copytree(data, folder()))) as subject:
            readings.append((subject.launch_seconds * 1e3, resident_mb(subject.pid)))
    floor, empty, restoring, stocked = (
        [*map(statistics.median, zip(*readings[n::4], strict=True))] for n in range(4)
    )
    ratio("launch to first hello", empty[0], floor[0], "ms")
    ratio("the same with 250 live games to restore", restoring[0], floor[0], "ms")
    ratio("the same with 10,000 stored games", stocked[0], empty[0], "ms", "an empty store's")
    ratio("idle memory", empty[1], floor[1], "MB")
    ratio("the same with 10,000 stored games", stocked[1], empty[1], "MB", "an empty store's")
    with closing(Lan(folder())) as lan:
        try:
            lan.cable(host := lan.machine(), lan.machine(), "192.0.2.")
        except (OSError, subprocess.CalledProcessError):
            row("the same, announcing", "not measured: it needs a network namespace")
        else:
            ratio("the same, announcing", resident_mb(lan.server(host).pid), floor[1], "MB")


def churn(folder):
    with closing(Subject(folder())) as subject:
        readings = []
        for _ in range(100):
            tables = [Table(subject.port, rules={"target": 100}) for _ in range(20)]
            drive(tables, stop=lambda table: table.over)
            for table in tables:
                for seat in table.seats:
                    seat.ask("leave")
                table.close()
            for _ in range(120):
                Seat(subject.port).socket.close()
            readings.append(resident_mb(subject.pid))
    figure = "memory after 2,000 games to 100 and 20,000 connections"
    ratio(figure, readings[-1], readings[9], "MB", "the first tenth's")


def main():
    parts = {part.__name__: part for part in (cpu, waiting, delay, start, churn)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    compile_sources()
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    # Not the usual temporary folder, which may be in memory, where a sync is free.
    with tempfile.TemporaryDirectory(dir="/var/tmp") as scratch:
        numbers = count()
        print("| figure | measured |\n| --- | --- |")
        for name in parser.parse_args().parts or parts:
            parts[name](lambda: Path(scratch, str(next(numbers))))


if __name__ == "__main__":
    main()
