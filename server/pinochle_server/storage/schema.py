"""The file's format. A change to it adds a migration here and a fixture to the tests."""

import sqlite3
from pathlib import Path

from pinochle_server.storage.folder import StorageError

APPLICATION_ID = int.from_bytes(b"PINO", "big")
FULL_CHECK_BYTES = 4 * 1024 * 1024  # past this, checking old games too would slow every start

# Entry n turns format n into format n + 1.
MIGRATIONS = [
    """
    CREATE TABLE players (
        id TEXT PRIMARY KEY, name TEXT NOT NULL, secret_hash BLOB NOT NULL, last_seen REAL NOT NULL
    ) WITHOUT ROWID;
    CREATE INDEX players_by_last_seen ON players (last_seen);
    CREATE TABLE tables (id TEXT PRIMARY KEY, setup TEXT NOT NULL, saved REAL NOT NULL);
    CREATE TABLE progress (
        table_id TEXT PRIMARY KEY, turn INTEGER NOT NULL, grace TEXT NOT NULL, hand INTEGER NOT NULL,
        dealer INTEGER NOT NULL, deal TEXT NOT NULL, moves TEXT NOT NULL, forfeited INTEGER
    );
    CREATE TABLE hands (
        game TEXT NOT NULL, number INTEGER NOT NULL, dealer INTEGER NOT NULL, deal TEXT NOT NULL,
        moves TEXT NOT NULL, seats TEXT NOT NULL, score TEXT NOT NULL, rules TEXT NOT NULL,
        PRIMARY KEY (game, number)
    );
    CREATE TABLE games (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, summary TEXT NOT NULL);
    CREATE TABLE tournaments (id TEXT PRIMARY KEY, state TEXT NOT NULL);
    CREATE TABLE tallies (
        player TEXT NOT NULL, bot INTEGER NOT NULL, what TEXT NOT NULL, name TEXT NOT NULL,
        amount INTEGER NOT NULL, PRIMARY KEY (player, bot, what)
    ) WITHOUT ROWID;
    """,
    """
    CREATE TABLE tournament_deals (number INTEGER PRIMARY KEY, tournament TEXT NOT NULL, deal TEXT NOT NULL);
    CREATE INDEX deals_by_tournament ON tournament_deals (tournament);
    CREATE TABLE outcomes (number INTEGER PRIMARY KEY, tournament TEXT NOT NULL, outcome TEXT NOT NULL);
    CREATE INDEX outcomes_by_tournament ON outcomes (tournament);
    CREATE TABLE bans (name_key TEXT PRIMARY KEY, name TEXT NOT NULL, player TEXT, address TEXT);
    CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TEMP TABLE readable AS SELECT id, state FROM tournaments WHERE json_valid(state);
    INSERT INTO tournament_deals (tournament, deal)
        SELECT readable.id, value FROM readable, json_each(state, '$.deals') ORDER BY key;
    INSERT INTO outcomes (tournament, outcome)
        SELECT readable.id, value FROM readable, json_each(state, '$.outcomes') ORDER BY key;
    DROP TABLE readable;
    UPDATE tournaments SET state = json_remove(state, '$.deals', '$.outcomes') WHERE json_valid(state);
    ALTER TABLE games ADD COLUMN version INTEGER NOT NULL DEFAULT 1; -- of the protocol, to read it
    ALTER TABLE tournaments ADD COLUMN version INTEGER NOT NULL DEFAULT 1;
    ALTER TABLE tallies RENAME TO tallies_of_one_form;
    CREATE TABLE tallies (
        form TEXT NOT NULL, player TEXT NOT NULL, bot INTEGER NOT NULL, what TEXT NOT NULL,
        name TEXT NOT NULL, amount INTEGER NOT NULL, PRIMARY KEY (form, player, bot, what)
    ) WITHOUT ROWID;
    INSERT INTO tallies SELECT 'single-deck', * FROM tallies_of_one_form;
    DROP TABLE tallies_of_one_form;
    """,
    """
    ALTER TABLE players ADD COLUMN visit TEXT; -- NULL once they are gone
    CREATE INDEX players_not_gone ON players (id) WHERE visit IS NOT NULL;
    -- What each unfinished game has added to the tallies, in case it becomes a practice game.
    CREATE TABLE tallied (
        game TEXT NOT NULL, form TEXT NOT NULL, player TEXT NOT NULL, bot INTEGER NOT NULL,
        name TEXT NOT NULL, amounts TEXT NOT NULL
    );
    CREATE INDEX tallied_by_game ON tallied (game);
    CREATE TABLE void_deals (
        game TEXT NOT NULL, hand INTEGER NOT NULL, number INTEGER NOT NULL, dealer INTEGER NOT NULL,
        deal TEXT NOT NULL, moves TEXT NOT NULL, PRIMARY KEY (game, hand, number)
    );
    UPDATE settings SET value = json_set(value, '$.play_now.on_away', 'bot')
        WHERE name = 'policies' AND json_valid(value);
    """,
]
FORMAT = len(MIGRATIONS)


def damaged(path: Path, cause: object) -> StorageError:
    return StorageError(
        f"{path} is damaged ({cause}) and was left as it is; replace the whole folder with a copy "
        "(never this file alone), or move the folder away to start afresh"
    )


def inspect(db: sqlite3.Connection, path: Path) -> int:
    """The file's format, once it is known to be ours, whole and not too new."""
    [(application,)] = db.execute("PRAGMA application_id")
    [(version,)] = db.execute("PRAGMA user_version")
    if not version and not db.execute("SELECT 1 FROM sqlite_master").fetchone():
        return 0
    if application != APPLICATION_ID:
        raise StorageError(f"{path} is not a pinochle file and was left as it is; choose another --data")
    if version > FORMAT:
        raise StorageError(
            f"{path} is from a newer pinochle-lan (format {version}; this one reads up to {FORMAT}) "
            "and was left as it is; upgrade, or choose another --data"
        )
    for scope in ["1"] if path.stat().st_size <= FULL_CHECK_BYTES else ["tables", "progress"]:
        verdict = db.execute(f"PRAGMA quick_check({scope})").fetchone()[0]
        if verdict != "ok":
            raise damaged(path, verdict.splitlines()[-1])
    return int(version)


def migrate(db: sqlite3.Connection, version: int) -> None:
    if version < FORMAT:
        steps = "".join(MIGRATIONS[version:])
        db.executescript(
            f"BEGIN; {steps} PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT}; COMMIT"
        )
