"""The addresses that a guest can pass on to a friend."""

from argparse import Namespace
from typing import NamedTuple

from aiohttp import web

from pinochle_client.gateway import program
from pinochle_client.gateway.process_locks import port_of
from pinochle_client.gateway.server_link import ServerLink
from pinochle_client.profile.wifi import WiFi
from pinochle_protocol.address import Address, is_loopback


class Ways(NamedTuple):
    link: str
    commands: list[str]
    wifi: WiFi | None = None


async def ways_to_join(request: web.Request, given: Namespace, link: ServerLink) -> Ways:
    """The address at which this page reached the gateway is known to work, unless it is the host's own."""
    host = request.url.host or ""
    if is_loopback(host) or not host:
        host = await program.own_host(given, link)
    server = link.address._replace(host=host) if is_loopback(link.address.host) else link.address
    commands = [f"pinochle join {server}"]
    if ssh_port := port_of(link.data, "ssh"):
        commands.append(f"ssh -p {ssh_port} NAME@{host}")
    return Ways(f"http://{Address(host, request.url.port or given.port)}", commands)
