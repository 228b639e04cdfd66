"""What a player has chosen, remembered between runs."""

import getpass
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

import msgspec

from pinochle_client import i18n
from pinochle_client.files import write_private
from pinochle_protocol.requests import Level
from pinochle_protocol.text import PLAYER_NAME_LIMIT


@dataclass
class Settings:
    name: str = ""
    language: str = "en"
    colour: bool = True
    four_colours: bool = True
    letters: bool = False
    bell: bool = True
    title: bool = True
    auto_play: bool = False
    level: Level = "expert"
    address: str = ""
    _path: Path | None = None
    _stored: dict[str, Any] = field(
        default_factory=dict
    )  # unlike a flag or the locale, these outlast the run

    def change(self, **values: Any) -> None:
        vars(self).update(values)
        i18n.switch(self.language)
        if self._path:
            self._stored = {**self._stored, **_read(self._path), **values}
            write_private(self._path, msgspec.json.format(msgspec.json.encode(self._stored)))


def _read(path: Path) -> dict[str, Any]:
    with suppress(OSError, ValueError):
        return msgspec.json.decode(path.read_text("utf-8-sig"), type=dict[str, Any])
    return {}


def login_name() -> str:
    try:
        return getpass.getuser()[:PLAYER_NAME_LIMIT]
    except (KeyError, OSError):
        return "Player"


def load(path: Path | None, environment: Mapping[str, str], name: str) -> Settings:
    """With no path, nothing is read or kept. A stored value that makes no sense leaves the default."""
    settings = Settings(name, i18n.of_locale(environment), _path=path)
    stored = _read(path) if path else {}
    for each in fields(Settings):
        if each.name in stored and not each.name.startswith("_"):
            with suppress(msgspec.ValidationError):
                setattr(settings, each.name, msgspec.convert(stored[each.name], each.type))
    if settings.language not in i18n.languages():
        settings.language = "en"
    if environment.get("NO_COLOR"):
        settings.colour = False
    return settings
