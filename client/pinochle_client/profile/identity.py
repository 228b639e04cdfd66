"""Tokens kept on disk, so that a restarted client is the same player. A running client locks its own."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Annotated

import filelock
import msgspec

from pinochle_client.profile.files import FOLDERS, read_small, write_private
from pinochle_protocol.address import Address
from pinochle_protocol.text import PLAYER_NAME_LIMIT, name_key


class Saved(msgspec.Struct, frozen=True):
    token: Annotated[str, msgspec.Meta(max_length=1000)] | None = None
    playing: bool = False


class Identity:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.folder = path.with_suffix("")  # of its own server, for a solo
        self.saved = Saved()
        self._lock = filelock.FileLock(path.with_suffix(".lock"), timeout=0)

    def take(self) -> bool:
        """False if another client is using it."""
        with suppress(OSError, msgspec.DecodeError, RecursionError):
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            try:
                self._lock.acquire()
            except filelock.Timeout:
                return False
            self.saved = msgspec.json.decode(read_small(self.path), type=Saved)
        return True

    def keep(self, token: str | None, playing: bool) -> None:
        if (now := Saved(token, playing)) != self.saved:
            write_private(self.path, msgspec.json.encode(now))
            self.saved = now

    def move(self, address: Address, name: str) -> None:
        """After a change of name, so that the next start under that name finds the token."""
        if (path := _path_for(address, name)) != self.path and (other := Identity(path)).take():
            other.keep(self.saved.token, self.saved.playing)
            self.keep(None, False)
            self.close()
            self.path = other.path
            self.saved = other.saved
            self._lock = other._lock

    def close(self) -> None:
        self._lock.release()


def _path_for(address: Address, name: str) -> Path:
    key = hashlib.sha256(f"{address}\n{name_key(name)}".encode(errors="replace")).hexdigest()[:24]
    return FOLDERS.user_data_path / "identities" / f"{key}.json"


def _numbered(name: str) -> Iterator[str]:
    yield name
    for number in count(2):
        yield f"{name[: PLAYER_NAME_LIMIT - 1 - len(str(number))]} {number}"


def for_server(address: Address, name: str, exactly: bool) -> tuple[str, Identity | None]:
    """The identity under this name. If that is in use: one under "name 2", or none for an exact name."""
    for candidate in _numbered(name):
        identity = Identity(_path_for(address, candidate))
        if identity.take():
            return candidate, identity
        if exactly:
            break
    return name, None


def for_solo() -> Identity:
    """One that no other solo is using, with an unfinished game if there is such."""
    folder = FOLDERS.user_data_path / "solo"
    for identity in map(Identity, sorted(folder.glob("*.json"))):
        if identity.take() and identity.saved.playing:
            return identity
        identity.close()
    return next(each for each in (Identity(folder / f"{number}.json") for number in count(1)) if each.take())
