"""The addresses and commands that a host gives to friends."""

from pathlib import Path
from typing import NamedTuple

from pinochle_client.gateway.process_locks import port_for_guests, web_address
from pinochle_client.net.discovery import answer_at
from pinochle_client.net.organiser import read_key
from pinochle_client.text.i18n import _
from pinochle_protocol.address import Address, parse_address

MOST_ALTERNATIVES = 3


class Ways(NamedTuple):
    link: str  # empty with no web gateway
    commands: list[str]
    other_addresses: list[Address]

    @property
    def alternatives(self) -> str:
        addresses = ", ".join(map(str, self.other_addresses))
        return _("(or at {addresses})", addresses=addresses) if addresses else ""

    @property
    def sentence(self) -> str:
        ways = "  |  ".join(filter(None, [self.link, *self.commands]))
        return f"{_('Friends join with: {command}', command=ways)}  {self.alternatives}".strip()


def at(data: Path, hosts: list[str], port: int) -> Ways:
    best, *others = hosts
    commands = [f"pinochle join {Address(best, port)}"]
    if ssh_port := port_for_guests(data, "ssh"):
        commands.append(f"ssh -p {ssh_port} NAME@{best}")
    alternatives = [Address(host, port) for host in others[:MOST_ALTERNATIVES]]
    return Ways(web_address(data, best), commands, alternatives)


async def current(data: Path) -> Ways | None:
    """None while the server does not answer."""
    if (key := read_key(data)) is None or (answer := await answer_at(parse_address(key.address))) is None:
        return None
    public = parse_address(key.public)
    return at(data, list(answer.addresses) or [public.host], public.port)
