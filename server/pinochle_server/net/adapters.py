"""This machine's network adapters: which are up, and which lead to the people in the room."""

import ipaddress
import re
import socket
from contextlib import suppress
from typing import NamedTuple

import ifaddr
import psutil

IP = ipaddress.IPv4Address | ipaddress.IPv6Address

# Matched against the adapter's name, and on Windows its description too.
_VPN = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|feth|ham\d|nordlynx)"
    r"|vpn|tunnel|tap-windows|wintun|wireguard|tailscale|zerotier|hamachi|anyconnect|pangp|fortinet",
    re.IGNORECASE,
)
_VIRTUAL = re.compile(
    r"^(vboxnet|vmnet|vnic|virbr|docker|podman|cni|br-|bridge\d|lx[cd]br)|virtualbox|vmware|hyper-v|vethernet",
    re.IGNORECASE,
)


class Adapter(NamedTuple):
    """With one of its addresses."""

    ip: IP
    name: str
    description: str
    up: bool


def of_this_machine() -> list[Adapter]:
    down = set()
    with suppress(OSError, RuntimeError):  # where the system will not say, all count as up
        down = {name for name, state in psutil.net_if_stats().items() if not state.isup}
    return [
        Adapter(
            ipaddress.ip_address(entry.ip if isinstance(entry.ip, str) else entry.ip[0]),
            entry.nice_name,
            adapter.nice_name,
            up=down.isdisjoint({entry.nice_name, entry.nice_name.partition(":")[0]}),  # eth0:1 is on eth0
        )
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
    ]


def default_source() -> IP | None:
    """The address on the default route. Connecting a UDP socket looks the route up, and sends nothing."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as sock:
        sock.connect(("203.0.113.1", 9))  # reserved for examples, so on no network of ours
        return ipaddress.ip_address(sock.getsockname()[0])
    return None


def best_first(adapters: list[Adapter], default: IP | None) -> list[Adapter]:
    def rank(adapter: Adapter) -> tuple[bool, bool, int, bool, bool]:
        names = (adapter.name, adapter.description)
        routed = adapter.ip == default
        # A VPN often takes the default route; a virtual switch has it only if it is bridged to the LAN.
        virtual = any(map(_VIRTUAL.search, names)) and not routed
        vpn = any(map(_VPN.search, names))
        return virtual, vpn, adapter.ip.version, adapter.ip.is_link_local, not routed

    return sorted(adapters, key=rank)
