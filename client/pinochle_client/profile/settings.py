"""What a player has chosen, remembered between runs."""

import getpass
import json
import re
import sys
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Annotated, Any

import json5
import msgspec

from pinochle_client.profile.files import SWITCH_WORDS, read_small, write_private
from pinochle_client.text import i18n
from pinochle_client.text.errors import ExplainedError
from pinochle_client.text.i18n import _
from pinochle_protocol.fields import Level
from pinochle_protocol.text import PLAYER_NAME_LIMIT, printable

TEXT_LIMIT = 300

_Text = Annotated[str, msgspec.Meta(max_length=TEXT_LIMIT)]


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
    low_first: bool = False  # in the hand, as is the next
    trump_first: bool = False
    level: Level = "expert"
    address: str = ""
    beginner: bool = False
    asked_if_new: bool = False
    knows_of_tutorial: bool = False
    lessons: bool = True  # for a beginner, at tables with hints
    _path: Path | None = None
    _stored: dict[str, Any] = field(default_factory=dict)  # unlike a flag or the locale, these last

    def change(self, **values: Any) -> None:
        vars(self).update(values)
        i18n.switch(self.language)
        if self._path:
            with suppress(
                OSError, ExplainedError
            ):  # a file that cannot be read is kept; the next start says why
                found = _read(self._path)
                self._stored = {**self._stored, **found, **values}
                if self._stored != found:
                    text = json.dumps(self._stored, ensure_ascii=False, indent=2)
                    text = text.replace("\ufffd", r"\ufffd")  # bare, it is read as a wrong encoding
                    write_private(self._path, text.encode(errors="backslashreplace"))


def _unreadable(path: Path, text: str, position: int, cause: str) -> ExplainedError:
    place = {"path": path, "line": text.count("\n", 0, position) + 1, "cause": cause}
    return ExplainedError(_("{path}, line {line}: {cause}. Correct the file, or delete it.", **place))


def _read(path: Path) -> dict[str, Any]:
    try:
        text = read_small(path)
    except FileNotFoundError:
        return {}
    if "\ufffd" in text:
        raise _unreadable(path, text, text.index("\ufffd"), "Not saved as UTF-8")
    try:
        stored, error, position = json5.parse(text if text.strip() else "{}")
    except RecursionError:
        raise _unreadable(path, text, max(text.rfind("["), text.rfind("{")), "Too many brackets") from None
    if error:
        raise _unreadable(path, text, position, printable(re.sub(r"^<string>:\d+ ", "", error)))
    if not isinstance(stored, dict):
        raise _unreadable(path, text, 0, "Expecting '{'")
    spelled = (re.sub("[ -]", "_", name.strip().lower()).replace("color", "colour") for name in stored)
    return dict(zip(spelled, stored.values(), strict=True))


def _as_meant(name: str, value: object, kind: Any) -> Any:
    if isinstance(value, str) and kind is bool:
        value = SWITCH_WORDS.get(value.strip().lower(), value)
    elif isinstance(value, str) and name == "language":
        value = i18n.language_named(value) or "en"
    elif isinstance(value, str) and name == "level":
        value = value.strip().lower()
    elif type(value) is int and kind is str and name != "language":
        value = str(value)
    return msgspec.convert(value, _Text if kind is str else kind, strict=False)


def login_name() -> str:
    try:
        return getpass.getuser()[:PLAYER_NAME_LIMIT]
    except (KeyError, OSError):
        return "Player"


def load(path: Path | None, environment: Mapping[str, str], name: str) -> Settings:
    """With no path, nothing is read or kept. A stored value that makes no sense leaves the default."""
    settings = Settings(name, i18n.of_locale(environment), _path=path)
    stored = {}
    if path:
        i18n.begin(settings.language)  # for a complaint about the file
        with suppress(OSError):
            stored = _read(path)
    for each in fields(Settings):
        if each.name in stored and not each.name.startswith("_"):
            try:
                setattr(settings, each.name, _as_meant(each.name, stored[each.name], each.type))
            except msgspec.ValidationError as error:
                place = {"path": path, "setting": each.name, "cause": printable(str(error))}
                print(_("{path}: {setting} is left at its default. {cause}", **place), file=sys.stderr)
    if environment.get("NO_COLOR"):
        settings.colour = False
    return settings
