"""Which gateways serve a data folder. Each holds a lock there while it runs, and leaves its port."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import filelock

from pinochle_client.profile.files import write_private


@contextmanager
def registered(data: Path, kind: str, port: int) -> Iterator[None]:
    with ExitStack() as stack:
        with suppress(OSError):  # the folder may be someone else's
            if data.is_dir() and port_of(data, kind) is None:
                write_private(data / f"{kind}.port", str(port).encode())
                stack.enter_context(filelock.FileLock(data / f"{kind}.lock", timeout=1))
        yield


def port_of(data: Path, kind: str) -> int | None:
    """None unless that kind of gateway is running."""
    with suppress(OSError, ValueError):
        port = int((data / f"{kind}.port").read_text())
        try:
            with filelock.FileLock(data / f"{kind}.lock", timeout=0):
                return None
        except filelock.Timeout:
            return port
    return None
