"""The server's password, which the organiser can change while it runs."""

import hashlib
import hmac
import secrets

from msgspec.structs import replace

from pinochle_server.storage.organiser_settings import Passwords, Policies

MOST_EARLIER = 20


def _hashed(salt: str, password: str) -> str:
    return hashlib.sha256((salt + password).encode("utf-8", "surrogatepass")).hexdigest() if password else ""


def at_start(policies: Policies, password: str) -> Policies:
    """A change outlives a crash, after which the server is started with the same password as before."""
    stored = policies.passwords
    if stored.salt and stored.started_with == _hashed(stored.salt, password):
        return policies
    hashed = _hashed(salt := secrets.token_hex(8), password)
    return replace(policies, passwords=Passwords(salt, hashed, hashed))


def at_stop(policies: Policies) -> Policies:
    """The next start obeys its own flags."""
    return replace(policies, passwords=Passwords())


def changed(policies: Policies, password: str) -> Policies:
    stored = policies.passwords
    earlier = (*stored.earlier, stored.current)[-MOST_EARLIER:]
    current = _hashed(stored.salt, password)
    return replace(policies, passwords=replace(stored, current=current, earlier=earlier))


def is_set(policies: Policies) -> bool:
    return bool(policies.passwords.current)


def accepts(policies: Policies, given: str, has_token: bool) -> bool:
    stored = policies.passwords
    good = (stored.current, *(stored.earlier if has_token else ()))
    hashed = _hashed(stored.salt, given)
    return not stored.current or any(hmac.compare_digest(hashed, each) for each in good)
