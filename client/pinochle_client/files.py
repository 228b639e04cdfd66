"""The client's own small files. Losing one costs a preference or a seat, so none is worth stopping for."""

import os
from contextlib import suppress
from pathlib import Path

import platformdirs

FOLDERS = platformdirs.PlatformDirs("pinochle-lan", appauthor=False)


def write_private(path: Path, data: bytes) -> None:
    """Replace a file whole or not at all, readable by its owner only."""
    draft = path.with_name(f"{path.name}.{os.getpid()}")
    with suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with open(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
