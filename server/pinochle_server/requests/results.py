"""Requests for what is worked out from the history: the players' record, the ratings, the night's summary.

The work is done in short steps on the store's one reader. So it needs no lock, and other reads get turns.
"""

import time
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from pinochle_protocol import replies, requests
from pinochle_server.engine.link import Link
from pinochle_server.engine.loop import Engine
from pinochle_server.requests.handlers import query
from pinochle_server.results.podiums import Podiums
from pinochle_server.rules.game_form import form_named
from pinochle_server.rules.odds import odds
from pinochle_server.storage import history
from pinochle_server.storage.store import Database

if TYPE_CHECKING:
    from pinochle_server.results.ledger import Ledger

ANSWER_SECONDS = 0.5  # the asker's next request, and so their heartbeat, waits for this one


class _Known:
    def __init__(self) -> None:
        self.podiums = Podiums()

    @cached_property
    def ledger(self) -> "Ledger":
        from pinochle_server.results.ledger import Ledger  # a server that is never asked stays light

        return Ledger()


_KNOWN = WeakKeyDictionary[Engine, _Known]()


async def _caught_up(engine: Engine, step: Callable[[Database], bool]) -> bool:
    until = time.monotonic() + ANSWER_SECONDS
    while await engine.store.read(step):
        if time.monotonic() > until:
            return False
    return True


@query(requests.Tallies)
async def _tallies(engine: Engine, link: Link, request: requests.Tallies) -> replies.Tallies:
    podiums = _KNOWN.setdefault(engine, _Known()).podiums
    while await engine.store.read(podiums.step):
        pass
    form = request.form
    (found, more), forms = await engine.store.read(
        lambda db: (history.tallies(db, request.page, form, podiums.counts(form)), history.forms_tallied(db))
    )
    return replies.Tallies(tuple(found), more, odds(form_named(form)), form, forms)


@query(requests.Ratings)
async def _ratings(engine: Engine, link: Link, request: requests.Ratings) -> replies.Ratings:
    known = _KNOWN.setdefault(engine, _Known())
    if not await _caught_up(engine, lambda db: known.ledger.rate(db)):
        return replies.Ratings(catching_up=True)
    return await engine.store.read(lambda db: known.ledger.leaderboard(request.page))


@query(requests.Tonight)
async def _tonight(engine: Engine, link: Link, request: requests.Tonight) -> replies.Tonight:
    known = _KNOWN.setdefault(engine, _Known())
    if not await _caught_up(engine, lambda db: known.ledger.sum_up(db) or known.podiums.step(db)):
        return replies.Tonight(catching_up=True)
    return await engine.store.read(lambda db: known.ledger.tonight(known.podiums))
