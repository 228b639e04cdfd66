"""Which of a machine's addresses guests are given."""

from ipaddress import ip_address
from types import SimpleNamespace

import ifaddr
import psutil
import pytest

from pinochle_server.net import adapters, addresses

LAN, OTHER = "192.168.1.20", "10.8.0.2"


@pytest.fixture
def reachable(monkeypatch):
    """On a machine whose adapters are each (name, description, address)."""

    def reachable(*found, default=None, down=(), bound=("0.0.0.0", "::")):
        listed = [
            ifaddr.Adapter(name, description, [ifaddr.IP((ip, 0, 0) if ":" in ip else ip, 24, name)])
            for name, description, ip in [("lo", "lo", "127.0.0.1"), *found]
        ]
        states = {name: SimpleNamespace(isup=False) for name in down}
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: listed)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
        monkeypatch.setattr(adapters, "default_source", lambda: default and ip_address(default))
        return addresses.reachable([SimpleNamespace(getsockname=lambda at=at: (at, 7466)) for at in bound])

    return reachable


@pytest.mark.parametrize(
    ("name", "description", "default"),
    [
        ("Ethernet 2", "VirtualBox Host-Only Ethernet Adapter", None),
        ("vEthernet (WSL)", "Hyper-V Virtual Ethernet Adapter", None),
        ("Ethernet 3", "TAP-Windows Adapter V9", OTHER),
        ("docker0", "docker0", None),
        ("bridge100", "bridge100", None),
        ("utun4", "utun4", OTHER),
        ("wg0", "wg0", OTHER),
        ("mystery0", "mystery0", LAN),
    ],
)
def test_the_lan_comes_before_a_virtual_adapter_or_a_vpn(reachable, name, description, default):
    assert reachable((name, description, OTHER), ("Wi-Fi", "Wireless", LAN), default=default) == [LAN, OTHER]


def test_a_virtual_switch_with_the_default_route_is_the_lan(reachable):
    switches = [("vEthernet (WSL)", "Hyper-V", OTHER), ("vEthernet (External)", "Hyper-V", LAN)]
    assert reachable(*switches, default=LAN) == [LAN, OTHER]


def test_a_switch_with_no_dhcp_comes_before_a_virtual_adapter(reachable):
    found = reachable(("vboxnet0", "", OTHER), ("en0", "", "fe80::1"), ("en0", "", "169.254.3.4"))
    assert found == ["169.254.3.4", OTHER]


def test_an_adapter_that_is_down_is_left_out(reachable):
    dead = [("eth0", "", OTHER), ("eth0:1", "", "10.9.0.2")]
    assert reachable(*dead, ("wlan0", "", LAN), down=["eth0"]) == [LAN]
    assert reachable(*dead, down=["eth0"]) == ["127.0.0.1"]


def test_only_addresses_that_are_listened_on(reachable):
    found = [("eth0", "", "fd00::1"), ("eth0", "", LAN), ("eth1", "", OTHER)]
    assert reachable(*found) == [LAN, OTHER, "fd00::1"]
    assert reachable(*found, bound=["0.0.0.0"]) == [LAN, OTHER]
    assert reachable(*found, bound=[OTHER]) == [OTHER]
    assert reachable(*found, bound=["::1"]) == ["::1"]
