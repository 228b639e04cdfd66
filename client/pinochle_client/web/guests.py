"""Knowing a guest again by a cookie. Their token and settings stay here, and their password only there."""

import hashlib
import re
import secrets
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote, unquote

from aiohttp import web

from pinochle_client.profile import settings
from pinochle_client.profile.files import write_private
from pinochle_client.text import i18n
from pinochle_client.text.errors import ExplainedError

GUEST_COOKIE = "pinochle-guest"
PASSWORD_COOKIE = "pinochle-password"
COOKIE_SECONDS = 30 * 24 * 3600
REMEMBERED = 2000


def set_cookie(response: web.StreamResponse, name: str, value: str) -> None:
    # Lax, not Strict: a link opened from the camera must arrive with it.
    response.set_cookie(name, quote(value), max_age=COOKIE_SECONDS, httponly=True, samesite="Lax")


def password_of(request: web.Request) -> str | None:
    return unquote(request.cookies.get(PASSWORD_COOKIE, "")) or None


def language_of(request: web.Request) -> str:
    """The first that we have, of the browser's."""
    wanted = re.findall(r"(?:^|,)\s*([A-Za-z]{2,3})\b", request.headers.get("Accept-Language", "")[:200])
    return i18n.of_locale({"LANGUAGE": ":".join([*wanted, "en"])})


def _settings_in(path: Path) -> settings.Settings:
    """A guest cannot correct a damaged file, so they start again from the defaults."""
    environment = {"LANGUAGE": i18n.language()}
    try:
        return settings.load(path, environment, "")
    except ExplainedError:
        path.unlink()
        return settings.load(path, environment, "")


class Guest:
    def __init__(self, folder: Path, request: web.Request) -> None:
        self.cookie = request.cookies.get(GUEST_COOKIE, "")
        self.token: str | None = None
        with suppress(OSError, ValueError):
            self.token = self._file(folder, "token").read_text("ascii")
        if self.token is None:
            self.cookie = secrets.token_urlsafe(24)  # never one that someone else has chosen
        self._folder = folder
        self.settings = _settings_in(self._file(folder, "json"))

    def _file(self, folder: Path, suffix: str) -> Path:
        return folder / f"{hashlib.sha256(self.cookie.encode(errors='replace')).hexdigest()[:32]}.{suffix}"

    def keep(self, token: str | None) -> None:
        if token and token != self.token:
            self.token = token
            write_private(self._file(self._folder, "token"), token.encode())


def forget_oldest(folder: Path) -> None:
    with suppress(OSError):
        for path in sorted(folder.glob("*.token"), key=lambda each: each.stat().st_mtime)[:-REMEMBERED]:
            path.unlink()
            path.with_suffix(".json").unlink(missing_ok=True)
