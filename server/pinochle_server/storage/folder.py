"""The data folder: private to its owner, and used by one server at a time."""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec

from pinochle_protocol import ORGANISER_FILE
from pinochle_protocol.key_file import Key


class StorageError(Exception):
    """The data cannot be used; the message says why and what to do."""


def lock(folder: Path) -> int:
    """Make the folder if need be, and hold it until the returned descriptor closes or the process dies.

    Not with filelock, which locks a file that it makes. The first release locks the folder itself, so the
    two would not exclude each other, and a folder that is refused would gain a file.
    """
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if sys.platform == "win32":
            descriptor = os.open(folder / "lock", os.O_RDWR | os.O_CREAT)
        else:
            descriptor = os.open(folder, os.O_RDONLY)
    except OSError as error:
        raise StorageError(f"cannot use {folder} as the data folder: {error.strerror}") from None
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError:
        os.close(descriptor)
        raise StorageError(f"another server is using {folder}; stop it, or choose another --data") from None
    return descriptor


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
