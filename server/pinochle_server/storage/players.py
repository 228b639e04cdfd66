"""People as rows. A token is `id.secret`, of which only the id and the secret's hash are kept."""

import hashlib
import hmac
import secrets
import time
from collections.abc import Collection, Iterator
from typing import Any

import msgspec
from msgspec import Struct

from pinochle_protocol import VERSIONS
from pinochle_protocol.pushes import News
from pinochle_server.storage.games import as_json
from pinochle_server.storage.store import Database, Write

TOKEN_SECONDS = 30 * 24 * 3600
_SELECT = "SELECT id, name, secret_hash, visit, last_seen FROM players"


class Person(Struct, frozen=True):
    id: str
    name: str


class Visit(Struct, frozen=True):
    """What is kept for someone until they are gone. It is stored as JSON: these names are a file format.

    The defaults are for a person whom an older format has at a table or in a tournament.
    """

    version: int = max(VERSIONS)  # of the protocol, on their latest link
    moves: frozenset[str] = frozenset({"give"})  # beyond the core
    address: str | None = None
    keeps_name: bool = False
    has_quit: bool = False  # but a seat or a place is still theirs
    unread: tuple[News, ...] = ()


class Guest(Struct, frozen=True):
    person: Person
    secret_hash: bytes
    visit: Visit = Visit()


def hashed(secret: str) -> bytes:
    return hashlib.sha256(secret.encode("utf-8", "surrogatepass")).digest()


def same_secret(given: str, expected: str) -> bool:
    return hmac.compare_digest(hashed(given), hashed(expected))


def id_in(token: str) -> str:
    return token.partition(".")[0]


def matches(token: str, secret_hash: bytes) -> bool:
    return hmac.compare_digest(hashed(token.partition(".")[2]), secret_hash)


def new_token(player: str) -> tuple[str, bytes]:
    """With its secret's hash."""
    secret = secrets.token_urlsafe(24)
    return f"{player}.{secret}", hashed(secret)


def new_guest(name: str) -> tuple[Guest, str]:
    """With their token."""
    person = Person(secrets.token_hex(8), name)
    token, secret_hash = new_token(person.id)
    return Guest(person, secret_hash), token


def _guest(row: tuple[Any, ...]) -> Guest:
    player, name, secret_hash, text, _last_seen = row
    try:
        visit = msgspec.json.decode(text or "{}", type=Visit)
    except ValueError:  # unread news is not worth keeping anyone from their seat
        visit = Visit()
    return Guest(Person(player, name), secret_hash, visit)


def find(db: Database, player: str) -> Guest | None:
    query = f"{_SELECT} WHERE id = ? AND last_seen > ?"
    row = db.execute(query, (player, time.time() - TOKEN_SECONDS)).fetchone()
    return _guest(row) if row else None


def not_gone(db: Database, in_play: Collection[str]) -> Iterator[tuple[Guest, float]]:
    """Each with the seconds since they were last seen. Those `in_play` are never gone."""
    query = (
        f"{_SELECT} WHERE visit IS NOT NULL"
        f" UNION ALL {_SELECT} WHERE visit IS NULL AND id IN (SELECT value FROM json_each(?))"
    )
    for row in db.execute(query, (as_json(list(in_play)),)):
        yield _guest(row), max(0, time.time() - row[-1])


def save(guest: Guest, unseen_seconds: float) -> Write:
    person = guest.person
    row = person.id, person.name, guest.secret_hash, time.time() - unseen_seconds, as_json(guest.visit)
    return "REPLACE INTO players VALUES (?, ?, ?, ?, ?)", row


def mark_gone(player: str) -> Write:
    """Their token stays good."""
    return "UPDATE players SET visit = NULL WHERE id = ?", (player,)


def forget(player: str) -> Write:
    return "DELETE FROM players WHERE id = ?", (player,)


def forget_unused(in_use: list[str]) -> list[Write]:
    now = time.time()
    touch = "UPDATE players SET last_seen = ? WHERE id IN (SELECT value FROM json_each(?))"
    return [
        (touch, (now, as_json(in_use))),
        ("DELETE FROM players WHERE last_seen <= ?", (now - TOKEN_SECONDS,)),
    ]
