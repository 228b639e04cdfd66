"""Finding the servers on this network, by mDNS. A record may be stale, so each server is called first."""

import asyncio
from contextlib import AsyncExitStack, closing, suppress
from functools import partial
from typing import NamedTuple

from pinochle_client.net.connection import dial
from pinochle_client.text.errors import ExplainedError, Refused
from pinochle_client.text.i18n import _
from pinochle_protocol import SERVICE, VERSION, requests
from pinochle_protocol.address import Address
from pinochle_protocol.errors import Error
from pinochle_protocol.text import TABLE_NAME_LIMIT, printable

LISTEN_SECONDS = 1.3  # long enough to ask twice
GIVE_UP_SECONDS = 2.0
CALL_SECONDS = 0.6
MOST_SERVERS = 50
MOST_ADDRESSES = 8


class Found(NamedTuple):
    name: str
    addresses: list[Address]  # those that answered, best first
    compatible: bool
    locked: bool

    def __str__(self) -> str:
        notes = [_("password")] if self.locked else []
        if not self.compatible:
            notes.append(_("another version"))
        return f"{self.addresses[0]}  {self.name}" + (f" ({', '.join(notes)})" if notes else "")


def nothing_found() -> str:
    return _(
        "No server was found. Ask the host for its address, and type: pinochle join ADDRESS. If that fails "
        "too, the host's firewall may be in the way, or the Wi-Fi may have client isolation turned on."
    )


async def answer_at(address: Address) -> Error | None:
    """A live server tells its versions and its addresses to anyone who offers no version at all."""
    with suppress(ExplainedError, TimeoutError):
        async with asyncio.timeout(CALL_SECONDS):
            with closing(await dial(address)) as connection:
                try:
                    await connection.ask(requests.Hello([], ""))
                except Refused as refused:
                    return refused.error if refused.error.versions else None
    return None


async def _call(hosts: list[str], port: int, facts: dict[str, str | None]) -> Found | None:
    """The server that a record tells of, if it answers."""
    hosts = sorted(hosts, key=lambda host: (":" in host, host))[:MOST_ADDRESSES]
    answers = await asyncio.gather(*(answer_at(Address(host, port)) for host in hosts))
    live = {host: answer for host, answer in zip(hosts, answers, strict=True) if answer}
    if not live:
        return None
    answer = next(iter(live.values()))
    best_first = dict.fromkeys(host for host in [*answer.addresses, *live] if host in live)
    return Found(
        name=printable(facts.get("name") or "")[:TABLE_NAME_LIMIT],
        addresses=[Address(host, port) for host in best_first],
        compatible=VERSION in answer.versions,
        locked=facts.get("password") == "1",
    )


async def find() -> list[Found]:
    from zeroconf import IPVersion, Zeroconf
    from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

    found: dict[Address, Found] = {}
    calls: dict[tuple[IPVersion, str], asyncio.Task[None]] = {}

    async def look_up(zeroconf: Zeroconf, label: str) -> None:
        info = AsyncServiceInfo(SERVICE, label)
        if not (await info.async_request(zeroconf, 1000 * CALL_SECONDS) and info.port):
            return
        if server := await _call(info.parsed_scoped_addresses(), info.port, info.decoded_properties):
            found[server.addresses[0]] = server

    def heard(version: IPVersion, zeroconf: Zeroconf, name: str, **details: object) -> None:
        if (version, name) not in calls and len(calls) < MOST_SERVERS:
            calls[version, name] = asyncio.create_task(look_up(zeroconf, name))

    async with AsyncExitStack() as stack:
        # A search for each, since macOS refuses IPv4 multicast on the one socket of IPVersion.All.
        for version in (IPVersion.V4Only, IPVersion.V6Only):
            with suppress(OSError, RuntimeError):  # no such network
                mdns = await stack.enter_async_context(AsyncZeroconf(ip_version=version))
                browser = AsyncServiceBrowser(mdns.zeroconf, SERVICE, handlers=[partial(heard, version)])
                await stack.enter_async_context(browser)
        await asyncio.sleep(LISTEN_SECONDS)
        with suppress(TimeoutError):
            finished = asyncio.gather(*calls.values(), return_exceptions=True)
            await asyncio.wait_for(finished, GIVE_UP_SECONDS - LISTEN_SECONDS)
    return sorted(found.values())
