"""Tokens: `id.secret`, of which only the id and the secret's hash are kept."""

import hashlib
import hmac
import secrets
import time

import msgspec
from msgspec import Struct

from pinochle_server.storage.store import Database, Write

TOKEN_SECONDS = 30 * 24 * 3600


class Person(Struct, frozen=True):
    id: str
    name: str


def _hashed(secret: str) -> bytes:
    return hashlib.sha256(secret.encode("utf-8", "surrogatepass")).digest()


def same_secret(given: str, expected: str) -> bool:
    return hmac.compare_digest(_hashed(given), _hashed(expected))


def enrol(name: str) -> tuple[Person, str, Write]:
    """A new player, their token, and the write that makes it good."""
    person, secret = Person(secrets.token_hex(8), name), secrets.token_urlsafe(24)
    write = "INSERT INTO players VALUES (?, ?, ?, ?)", (person.id, name, _hashed(secret), time.time())
    return person, f"{person.id}.{secret}", write


def find(db: Database, token: str) -> Person | None:
    player, _, secret = token.partition(".")
    query = "SELECT name, secret_hash FROM players WHERE id = ? AND last_seen > ?"
    row = db.execute(query, (player, time.time() - TOKEN_SECONDS)).fetchone()
    return Person(player, row[0]) if row and hmac.compare_digest(row[1], _hashed(secret)) else None


def seen(person: Person) -> Write:
    return "UPDATE players SET name = ?, last_seen = ? WHERE id = ?", (person.name, time.time(), person.id)


def forget(player: str) -> Write:
    return "DELETE FROM players WHERE id = ?", (player,)


def forget_unused(in_use: list[str]) -> list[Write]:
    now = time.time()
    touch = "UPDATE players SET last_seen = ? WHERE last_seen < ? AND id IN (SELECT value FROM json_each(?))"
    return [
        (touch, (now, now - 24 * 3600, msgspec.json.encode(in_use).decode())),
        ("DELETE FROM players WHERE last_seen <= ?", (now - TOKEN_SECONDS,)),
    ]
