"""A copy of the rules that this player's own server keeps. Solo reads it, since that may be stopped."""

from collections.abc import Sequence

import msgspec

from pinochle_client.profile.files import FOLDERS, write_private
from pinochle_protocol.house import NamedRules

_FILE = "our-rules.json"


def recall() -> tuple[NamedRules, ...]:
    try:
        return msgspec.json.decode((FOLDERS.user_data_path / _FILE).read_bytes(), type=tuple[NamedRules, ...])
    except (OSError, ValueError):
        return ()


def remember(sets: Sequence[NamedRules]) -> None:
    if tuple(sets) != recall():
        write_private(FOLDERS.user_data_path / _FILE, msgspec.json.encode(sets))
