"""Server addresses as people type and read them."""

import ipaddress
from typing import NamedTuple

from pinochle_protocol import DEFAULT_PORT


class Address(NamedTuple):
    host: str
    port: int = DEFAULT_PORT

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def parse_address(text: str) -> Address:
    """`host`, `host:port`, a bare IPv6 address or `[address]:port`; ValueError for anything else."""
    host = text.strip()
    port = str(DEFAULT_PORT)
    if host.startswith("["):
        host, closed, rest = host[1:].partition("]")
        if not closed or rest[:1] not in ("", ":"):
            raise ValueError(text)
        port = rest[1:] if rest else port
    elif host.count(":") == 1:
        host, port = host.split(":")
    if not host or not host.isprintable() or " " in host or not port.isdecimal() or not 0 < int(port) < 65536:
        raise ValueError(text)
    return Address(host, int(port))


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.partition("%")[0]).is_loopback
    except ValueError:
        return host.lower() == "localhost"
