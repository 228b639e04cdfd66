"""What has been said, and whom this player has muted."""

from collections import deque
from typing import NamedTuple

from pinochle_client.text.i18n import _
from pinochle_protocol.text import name_key


class Remark(NamedTuple):
    name: str
    text: str
    table: str | None = None  # None in the lobby


class ChatLog:
    def __init__(self) -> None:
        self.remarks: deque[Remark] = deque(maxlen=200)
        self.count = 0  # of all that have come
        self._heard = 0  # the count when they were last read aloud
        self.all_muted = False
        self._muted: set[str] = set()

    def add(self, remark: Remark) -> None:
        self.remarks.append(remark)
        self.count += 1

    def is_muted(self, name: str) -> bool:
        return self.all_muted or name_key(name) in self._muted

    def toggle(self, name: str | None) -> None:
        """Mute or unmute one person, or with None everyone."""
        if name is None:
            self.all_muted = not self.all_muted
        else:
            self._muted ^= {name_key(name)}

    def unheard(self) -> list[str]:
        """For reading aloud: those that have come since the last call, less the muted."""
        new = self.count - self._heard
        self._heard = self.count
        fresh = [each for each in list(self.remarks)[-new:] if not self.is_muted(each.name)] if new else []
        return [_("{name} says: {text}", name=each.name, text=each.text) for each in fresh]

    def newest(self, count: int, table: str | None = None) -> list[Remark]:
        """With a table, only those that were made at it."""
        heard = [each for each in self.remarks if not self.is_muted(each.name)]
        return [each for each in heard if table in (None, each.table)][-count:] if count > 0 else []
