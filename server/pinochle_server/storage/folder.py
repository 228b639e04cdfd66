"""The data folder: private to its owner, and used by one server at a time."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import filelock
import msgspec

from pinochle_protocol import ORGANISER_FILE
from pinochle_protocol.key_file import Key


class StorageError(Exception):
    """The data cannot be used; the message says why and what to do."""


def lock(folder: Path) -> filelock.BaseFileLock:
    """Make the folder if need be, and hold it until the lock is released or the process dies."""
    held = filelock.FileLock(folder / "lock", timeout=0, mode=0o600, thread_local=False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        held.acquire()
    except filelock.Timeout:
        raise StorageError(f"another server is using {folder}; stop it, or choose another --data") from None
    except OSError as error:
        raise StorageError(f"cannot use {folder} as the data folder: {error.strerror}") from None
    return held


def make_private(folder: Path, file: Path) -> None:
    # A sticky folder, such as /tmp, is everyone's; there the file's own mode has to do.
    if not folder.stat().st_mode & stat.S_ISVTX:
        folder.chmod(0o700)
    file.touch(0o600)
    file.chmod(0o600)


@contextmanager
def key_file(folder: Path, key: Key) -> Iterator[None]:
    """Tell the folder's owner, and nobody else, how to give this server orders. Only a crash leaves it."""
    path = folder / ORGANISER_FILE
    path.unlink(missing_ok=True)
    with open(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as file:
        file.write(msgspec.json.encode(key))
    yield
    with suppress(OSError):
        path.unlink()
