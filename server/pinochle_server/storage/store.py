"""Opening the file, and reading and writing it off the event loop."""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any, TypeVar

import trio

from pinochle_server.storage import folder, schema
from pinochle_server.storage.folder import StorageError

FILE_NAME = "pinochle.sqlite3"

T = TypeVar("T")
Write = tuple[str, Sequence[Any]]
Database = sqlite3.Connection


def _uri(path: Path) -> str:
    """SQLite refuses a host in a URI, so a Windows share's host goes in the path: file:////host/share."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


def _connect(path: Path, options: str) -> Database:
    uri = f"{_uri(path.absolute())}?{options}"
    db = sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False, timeout=1)
    db.execute("PRAGMA cache_size = -256")
    return db


class Store:
    def __init__(self, data: Path, load: Callable[[Database], Any] = lambda db: None) -> None:
        """`loaded` is what `load` reads. If that raises ValueError, the file is refused as damaged."""
        self.path = data / FILE_NAME
        self._lock = folder.lock(data)
        try:
            version = self._inspect(load)
            folder.make_private(data, self.path)
            self._writer = _connect(self.path, "mode=rw")
            self._writer.execute("PRAGMA journal_mode = WAL")
            self._writer.execute("PRAGMA synchronous = FULL")
            self._writer.execute("PRAGMA fullfsync = ON")  # on macOS, fsync stops at the drive's cache
            schema.migrate(self._writer, version)
            self.reader = _connect(self.path, "mode=ro")
            if version != schema.FORMAT:
                self.loaded = load(self.reader)
        except (OSError, sqlite3.Error, StorageError) as error:
            self._lock.release()
            if isinstance(error, StorageError):
                raise
            raise StorageError(f"cannot open {self.path}: {error}") from None
        self._one_reader = trio.CapacityLimiter(1)

    def _inspect(self, load: Callable[[Database], Any]) -> int:
        if not self.path.exists() or not self.path.stat().st_size:
            return 0
        # Even a read-only connection makes files beside the database, unless it is called immutable.
        logged = self.path.with_name(FILE_NAME + "-wal").exists()
        try:
            with closing(_connect(self.path, "mode=ro" if logged else "immutable=1")) as db:
                version = schema.inspect(db, self.path)
                if version == schema.FORMAT:
                    self.loaded = load(db)
                return version
        except (sqlite3.DatabaseError, ValueError) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_CANTOPEN:
                raise
            raise schema.damaged(self.path, error) from None

    def commit(self, writes: Sequence[Write]) -> None:
        try:
            self._writer.execute("BEGIN IMMEDIATE")
            for statement, alike in groupby(writes, key=itemgetter(0)):
                self._writer.executemany(statement, map(itemgetter(1), alike))
            self._writer.execute("COMMIT")
        except sqlite3.Error as error:
            with suppress(sqlite3.Error):
                self._writer.rollback()
                # On a full disk, a checkpoint lets the log's own space be used again.
                self._writer.execute("PRAGMA wal_checkpoint(PASSIVE)")
            raise StorageError(str(error)) from None

    async def save(self, writes: Sequence[Write]) -> None:
        """All of these writes reach the disk, or none do and StorageError is raised."""
        await trio.to_thread.run_sync(self.commit, writes)

    async def read(self, query: Callable[[Database], T]) -> T:
        try:
            return await trio.to_thread.run_sync(query, self.reader, limiter=self._one_reader)
        except sqlite3.Error as error:
            raise StorageError(str(error)) from None

    def close(self) -> None:
        self.reader.close()
        self._writer.close()
        self._lock.release()
