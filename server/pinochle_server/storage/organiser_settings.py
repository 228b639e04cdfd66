"""What the organiser has decided: bans, a new password, the settings of Play now, and saved rules."""

import msgspec
from msgspec import Struct

from pinochle_protocol.house import Rules
from pinochle_protocol.text import name_key
from pinochle_protocol.view import STANDARD, Options
from pinochle_server.storage.games import as_json
from pinochle_server.storage.store import Database, Write


class Ban(Struct, frozen=True):
    name: str
    player: str | None
    address: str | None


class Passwords(Struct, frozen=True):
    """Each is a salted hash, or empty for no password."""

    salt: str = ""
    started_with: str = ""
    current: str = ""
    earlier: tuple[str, ...] = ()  # still good for someone who has a token


class KeptRules(Struct, frozen=True):
    name: str
    rules: Rules
    owner: str | None = None  # the player who saved them; None for the organiser


class Policies(Struct, frozen=True):
    """It is stored as JSON, so these names are a file format."""

    play_now: Options = STANDARD
    passwords: Passwords = Passwords()
    our_rules: tuple[KeptRules, ...] = ()


def save(policies: Policies) -> Write:
    return "REPLACE INTO settings VALUES ('policies', ?)", (as_json(policies),)


def load(db: Database) -> Policies:
    row = db.execute("SELECT value FROM settings WHERE name = 'policies'").fetchone()
    return msgspec.json.decode(row[0], type=Policies) if row else Policies()


def save_ban(ban: Ban) -> Write:
    return "REPLACE INTO bans VALUES (?, ?, ?, ?)", (name_key(ban.name), ban.name, ban.player, ban.address)


def drop_ban(ban: Ban) -> Write:
    return "DELETE FROM bans WHERE name_key = ?", (name_key(ban.name),)


def bans(db: Database) -> list[Ban]:
    return [Ban(*row) for row in db.execute("SELECT name, player, address FROM bans ORDER BY rowid")]
