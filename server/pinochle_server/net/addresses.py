"""The addresses at which others can reach this server."""

import ipaddress
import socket
from collections.abc import Sequence

from pinochle_protocol.address import Address


def reachable(sockets: Sequence[socket.socket]) -> list[str]:
    """The numeric addresses being listened on, IPv4 first; loopback only if there is no other."""
    addresses = []
    for sock in sockets:
        bound = ipaddress.ip_address(sock.getsockname()[0].partition("%")[0])
        if bound.is_unspecified:
            addresses += [each for each in _of_this_machine() if each.version == bound.version]
        else:
            addresses.append(bound)
    # An IPv6 link-local address is no use to a guest without the name of their own interface.
    usable = [
        each for each in addresses if not each.is_loopback and not (each.version == 6 and each.is_link_local)
    ]
    ordered = sorted(usable or addresses, key=lambda each: (each.version, each.is_link_local))
    return list(dict.fromkeys(map(str, ordered))) or ["127.0.0.1"]


def _of_this_machine() -> list[ipaddress.IPv4Address | ipaddress.IPv6Address]:
    import ifaddr  # it loads ctypes, which a loopback server can do without

    found = (entry.ip for adapter in ifaddr.get_adapters() for entry in adapter.ips)
    return [ipaddress.ip_address(ip if isinstance(ip, str) else ip[0]) for ip in found]


def is_loopback(address: str) -> bool:
    return ipaddress.ip_address(address.partition("%")[0]).is_loopback


def from_this_machine(sock: socket.socket) -> Address:
    host, port = sock.getsockname()[:2]
    return Address({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port)
