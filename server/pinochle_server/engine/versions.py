"""Keeping from a client what its version of the protocol cannot read."""

from pinochle_protocol.errors import Refusal
from pinochle_protocol.house import Rules, version_needed
from pinochle_server.engine.link import Link


def can_read(link: Link, rules: Rules) -> bool:
    return link.version >= version_needed(rules)


def require_readable(link: Link, rules: Rules) -> None:
    if not can_read(link, rules):
        raise Refusal("not_allowed", "Those house rules need a newer client. Please upgrade pinochle-lan.")
