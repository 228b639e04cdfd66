"""Changes to dicts that can be taken back, for a request that fails or cannot be saved."""

from typing import Any, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Journal:
    def __init__(self) -> None:
        self._entries: list[tuple[dict[Any, Any], Any, Any]] = []

    def put(self, mapping: dict[K, V], key: K, value: V | None) -> None:
        """Set a key, or remove it with None."""
        self._entries.append((mapping, key, mapping.get(key)))
        _assign(mapping, key, value)

    def mark(self) -> int:
        return len(self._entries)

    def undo(self, mark: int = 0) -> None:
        while len(self._entries) > mark:
            _assign(*self._entries.pop())

    def keep(self) -> None:
        self._entries.clear()


def _assign(mapping: dict[K, V], key: K, value: V | None) -> None:
    if value is None:
        mapping.pop(key, None)
    else:
        mapping[key] = value
