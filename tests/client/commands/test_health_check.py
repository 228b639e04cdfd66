"""Telling a part that answers from one that does not."""

import asyncio
import socket

import pytest

from pinochle_client.commands import health_check
from pinochle_protocol.address import Address
from tests.support.gateway import Gateway


def is_deaf(port, host="127.0.0.1"):
    return asyncio.run(health_check._is_deaf(Address(host, port)))


def test_each_kind_of_part_answers_and_logs_nothing(server, web, tmp_path, cleanup):
    pytest.importorskip("asyncssh", exc_type=ImportError)
    ssh = cleanup(Gateway(server, tmp_path))
    logs = server.log, web.log
    assert [is_deaf(part.port) for part in (server, web, ssh)] == [False] * 3
    assert (server.log, web.log) == logs


def test_a_port_that_accepts_nothing_or_is_closed(monkeypatch):
    monkeypatch.setattr(health_check, "ANSWER_SECONDS", 0.05)
    with socket.create_server(("127.0.0.1", 0)) as hung:
        assert is_deaf(port := hung.getsockname()[1])
    assert is_deaf(port, host="")


def test_only_misses_in_a_row_count(monkeypatch):
    misses = iter([True, True, False, True, True, True, "unasked"])

    async def probe(address):
        return next(misses)

    monkeypatch.setattr(health_check, "_is_deaf", probe)
    monkeypatch.setattr(health_check, "PROBE_SECONDS", 0)
    asyncio.run(health_check.until_deaf(Address("127.0.0.1")))
    assert [*misses] == ["unasked"]
