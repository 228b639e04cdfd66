"""Which parts serve a data folder. Each holds a lock there while it runs, and leaves its port."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import filelock

from pinochle_client.profile.files import write_private
from pinochle_protocol import ORGANISER_FILE
from pinochle_protocol.address import Address


def _one_at_a_time(data: Path) -> filelock.BaseFileLock:
    """To look at a part's lock is to hold it for an instant, which another must not take for the part."""
    return filelock.FileLock(data / "parts.lock", timeout=1)


@contextmanager
def registered(data: Path, kind: str, port: int) -> Iterator[bool]:
    """Gives whether it is."""
    is_registered = False
    with ExitStack() as stack:
        with suppress(OSError):  # the folder may be someone else's, or have such a part already
            if data.is_dir():
                with _one_at_a_time(data):
                    stack.enter_context(filelock.FileLock(data / f"{kind}.lock", timeout=0))
                    write_private(data / f"{kind}.port", str(port).encode())
                    is_registered = True
        yield is_registered


def port_of(data: Path, kind: str) -> int | None:
    """None unless that kind of part is running."""
    with suppress(OSError, ValueError):
        if (data / f"{kind}.port").exists():
            with _one_at_a_time(data):
                try:
                    with filelock.FileLock(data / f"{kind}.lock", timeout=0):
                        return None
                except filelock.Timeout:
                    return int((data / f"{kind}.port").read_text())
    return None


def key_stamp(data: Path) -> tuple[int, int] | None:
    """It changes when the server's key does. On Windows, a server cannot replace a key that is being read."""
    try:
        status = (data / ORGANISER_FILE).stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def supervisor_of(kind: str) -> str:
    """The kind that a supervisor registers as, with the port of the part that it keeps running."""
    return f"{kind}-supervisor"


def port_for_guests(data: Path, kind: str) -> int | None:
    """A gateway that is being started again keeps its port."""
    return port_of(data, kind) or port_of(data, supervisor_of(kind))


def web_address(data: Path, host: str) -> str:
    """Empty if there is no web gateway."""
    port = port_for_guests(data, "web")
    return f"http://{Address(host, port)}" if port else ""
