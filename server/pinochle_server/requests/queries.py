"""Requests that change nothing but take time. Only their sender waits; the hall does not."""

from collections.abc import Awaitable, Callable
from typing import Any

from pinochle_protocol import requests
from pinochle_protocol.framing import Message
from pinochle_server.engine.link import Link
from pinochle_server.engine.loop import Engine
from pinochle_server.requests import hints, history_requests, organiser_requests
from pinochle_server.rules import auction, melds, tricks


async def _reference(engine: Engine, link: Link, request: requests.Reference) -> Message:
    return {
        "melds": melds.POINTS,
        "counters": tricks.COUNTERS,
        "last_trick": tricks.LAST_TRICK,
        "bid_step": auction.STEP,
    }


QUERIES: dict[type, Callable[[Engine, Link, Any], Awaitable[Message]]] = {
    requests.Reference: _reference,
    requests.Forecast: hints.forecast,
    requests.Hint: hints.hint,
    requests.Review: hints.review,
    requests.Players: organiser_requests.list_players,
    requests.History: history_requests.games,
    requests.Tallies: history_requests.tallies,
    requests.Replay: history_requests.replay,
    requests.Export: history_requests.export,
    requests.Standings: history_requests.standings,
    requests.DealResults: history_requests.deal_results,
}
