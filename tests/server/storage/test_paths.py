"""Data folders whose paths SQLite could take for something else."""

import sqlite3
from contextlib import closing
from pathlib import PureWindowsPath

from pinochle_server.storage import store


def test_a_windows_share_is_not_given_as_a_host():
    assert store._uri(PureWindowsPath(r"\\nas\games\my data")) == "file:////nas/games/my%20data"
    assert store._uri(PureWindowsPath(r"C:\games")) == "file:///C:/games"


def test_a_folder_with_a_uris_own_marks_in_its_name(tmp_path):
    data = tmp_path / "100%25 #1 لعب"
    store.Store(data).close()
    with closing(sqlite3.connect(data / store.FILE_NAME)) as db:
        assert db.execute("PRAGMA user_version").fetchone()[0] > 0
