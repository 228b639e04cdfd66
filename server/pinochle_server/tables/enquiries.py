"""Requests that change nothing but take time. Only their sender waits; the hall does not."""

from collections.abc import Awaitable, Callable
from typing import Any

from pinochle_protocol import requests
from pinochle_protocol.framing import Message
from pinochle_server.tables import archive, counsel, orders
from pinochle_server.tables.hall import Hall
from pinochle_server.tables.link import Link

ENQUIRIES: dict[type, Callable[[Hall, Link, Any], Awaitable[Message]]] = {
    requests.Forecast: counsel.forecast,
    requests.Hint: counsel.hint,
    requests.Review: counsel.review,
    requests.Players: orders.list_players,
    requests.History: archive.games,
    requests.Tallies: archive.tallies,
    requests.Replay: archive.replay,
    requests.Export: archive.export,
    requests.Standings: archive.standings,
    requests.DealResults: archive.deal_results,
}
