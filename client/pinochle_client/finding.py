"""Finding the servers on this network, by mDNS. A record may be stale, so each server is called first."""

import asyncio
from contextlib import closing, suppress
from typing import NamedTuple

from pinochle_client.connection import Trouble, dial
from pinochle_client.i18n import _
from pinochle_protocol import SERVICE, VERSION, requests
from pinochle_protocol.address import Address
from pinochle_protocol.text import TABLE_NAME_LIMIT, printable

LISTEN_SECONDS = 1.3  # long enough to ask twice
GIVE_UP_SECONDS = 2.0
CALL_SECONDS = 0.6
MOST_SERVERS = 50


class Found(NamedTuple):
    name: str
    addresses: list[Address]  # those that answered, IPv4 first
    compatible: bool
    locked: bool

    def __str__(self) -> str:
        notes = [_("password")] * self.locked + [_("another version")] * (not self.compatible)
        return f"{self.addresses[0]}  {self.name}" + (f" ({', '.join(notes)})" if notes else "")


def nothing_found() -> str:
    return _(
        "No server was found. Ask the host for its address, and type: pinochle join ADDRESS. If that fails "
        "too, the host's firewall may be in the way, or the Wi-Fi may have client isolation turned on."
    )


async def versions_at(address: Address) -> list[int] | None:
    """What a live server there speaks. It tells anyone who offers no version at all."""
    with suppress(Trouble, TimeoutError):
        async with asyncio.timeout(CALL_SECONDS):
            with closing(await dial(address, lambda message: None)) as connection:
                versions = (await connection.send(requests.Hello([], ""))).get("versions")
                return versions if isinstance(versions, list) else None
    return None


async def find() -> list[Found]:
    import ifaddr
    from zeroconf import IPVersion
    from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

    found: dict[Address, Found] = {}
    calls: dict[str, asyncio.Task[None]] = {}

    async def call(label: str) -> None:
        info = AsyncServiceInfo(SERVICE, label)
        if await info.async_request(mdns.zeroconf, 1000 * CALL_SECONDS) and info.port:
            hosts = sorted(info.parsed_scoped_addresses(), key=lambda host: ":" in host)[:8]
            addresses = [Address(host, info.port) for host in hosts]
            answers = await asyncio.gather(*map(versions_at, addresses))
            if live := {
                each: versions for each, versions in zip(addresses, answers, strict=True) if versions
            }:
                facts, first = info.decoded_properties, next(iter(live))
                name = printable(facts.get("name") or "")[:TABLE_NAME_LIMIT]
                found[first] = Found(name, list(live), VERSION in live[first], facts.get("password") == "1")

    def heard(name: str, **details: object) -> None:
        if name not in calls and len(calls) < MOST_SERVERS:
            calls[name] = asyncio.create_task(call(name))

    has_ipv6 = any(
        ip.is_IPv6 and ip.ip[0] != "::1" for adapter in ifaddr.get_adapters() for ip in adapter.ips
    )
    for version in [IPVersion.All] * has_ipv6 + [IPVersion.V4Only]:
        with suppress(OSError, RuntimeError):  # no such network
            mdns = AsyncZeroconf(ip_version=version)
            break
    else:
        return []
    async with mdns, AsyncServiceBrowser(mdns.zeroconf, SERVICE, handlers=[heard]):
        await asyncio.sleep(LISTEN_SECONDS)
        with suppress(TimeoutError):
            finished = asyncio.gather(*calls.values(), return_exceptions=True)
            await asyncio.wait_for(finished, GIVE_UP_SECONDS - LISTEN_SECONDS)
    return sorted(found.values())
