"""Requests that the expert answers: forecasts, hints and reviews."""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import trio
from msgspec.structs import replace

from pinochle_protocol import replies, requests
from pinochle_protocol.cards import SUITS
from pinochle_protocol.errors import Refusal
from pinochle_protocol.fields import Level
from pinochle_protocol.forecast import ReviewedBid
from pinochle_server.bots import card_review
from pinochle_server.bots.appraisal import best_suit
from pinochle_server.bots.worker_pool import NoAnswer
from pinochle_server.engine.link import Link
from pinochle_server.engine.loop import Engine
from pinochle_server.requests.handlers import query
from pinochle_server.requests.reviewed_hand import reviewed_hand
from pinochle_server.requests.wire_moves import as_request
from pinochle_server.rules.game import Sight
from pinochle_server.rules.hand import Hand, as_dealt
from pinochle_server.rules.melds import nameable_suits
from pinochle_server.rules.scoring import declarers_points, score_hand
from pinochle_server.storage.games import replayed_in_steps
from pinochle_server.table.table import Table

CARDS_SECONDS = 2  # that one review gives to its cards, since the asker's other requests wait behind it


async def _where(engine: Engine, link: Link) -> tuple[Table, str]:
    def look() -> tuple[Table, str]:
        person = engine.state.people.on(link)
        return engine.state.table_of(person), person.id

    return await engine.read(look)


def _sight_for_hints(table: Table, player: str) -> Sight:
    if not table.options.hints:
        raise Refusal("not_allowed", "Hints are off at this table.")
    return table.sight(table.playing_seat(player))


def _levels(bots: Iterable[Level | None]) -> list[Level]:
    """A person counts as `normal`."""
    return [bot or "normal" for bot in bots]


def _seconds_to_think(table: Table, player: str) -> float:
    """A client may wait for the answer before it moves, so give up while there is still time for a move."""
    if not (table.options.turn_seconds and player in table.seated):
        return math.inf
    own_turn = table.to_act == table.seated[player]
    return (table.clock.left if own_turn else table.options.turn_seconds) / 2


@contextmanager
def _thinking(table: Table, player: str) -> Iterator[None]:
    try:
        with trio.fail_after(_seconds_to_think(table, player)):
            yield
    except (NoAnswer, trio.TooSlowError):
        raise Refusal("unavailable", "The server could not do that. Try again.") from None


@query(requests.Forecast)
async def _forecast(engine: Engine, link: Link, request: requests.Forecast) -> replies.Forecasts:
    table, player = await _where(engine, link)
    sight = _sight_for_hints(table, player)
    if sight.board.stage not in ("bidding", "trump"):
        raise Refusal("not_allowed", "There is a forecast only until trump is named.")
    if sight.board.declarer not in (None, sight.seat) and sight.board.kitty:
        raise Refusal("not_allowed", "Someone else has taken the kitty.")
    suits = nameable_suits(sight.cards, sight.board.rules) or SUITS
    levels = _levels(map(table.bot_at, table.form.seats))
    with _thinking(table, player):
        return replies.Forecasts(await engine.workers.forecast(sight, suits, levels))


@query(requests.Hint)
async def _hint(engine: Engine, link: Link, request: requests.Hint) -> replies.Hint:
    table, player = await _where(engine, link)
    sight = _sight_for_hints(table, player)
    if table.to_act != sight.seat:
        raise Refusal("not_allowed", "It is not your turn.")
    levels = _levels(map(table.bot_at, table.form.seats))
    with _thinking(table, player):
        move, reason = await engine.workers.hint(sight, levels)
    return replies.Hint(as_request(move, table.turn), reason)


async def _reviewed_bids(engine: Engine, hand: Hand, levels: list[Level]) -> tuple[ReviewedBid, ...]:
    board = hand.board
    forecasts = {}
    opening = as_dealt(hand).board
    last_bids = {seat: place for place, (seat, amount) in enumerate(board.bids) if amount}
    # One forecast for each hand, from what its holder knew at their last bid.
    for seat, place in last_bids.items():
        sight = Sight(seat, hand.dealt[seat], replace(opening, bids=board.bids[:place]), None)
        suit = board.trump if board.trump and seat == board.declarer else best_suit(sight)
        forecasts[seat] = suit, (await engine.workers.forecast(sight, [suit], levels))[suit]
    return tuple(ReviewedBid(seat, amount, *forecasts[seat]) for seat, amount in board.bids if amount)


@query(requests.Review)
async def _review(engine: Engine, link: Link, request: requests.Review) -> replies.Review:
    table, player = await _where(engine, link)
    dealt, moves, names, seat, game_id = await reviewed_hand(engine, table, player)
    hand = (await replayed_in_steps(dealt, moves)).hand
    latest = trio.current_time() + _seconds_to_think(table, player)
    with _thinking(table, player):
        bids = await _reviewed_bids(engine, hand, _levels(who.bot for who in names))
    score = score_hand(hand.board)
    made = declarers_points(score, hand.board.form)
    reply = replies.Review(bids, tuple(who.name for who in names), score, made, game_id, dealt.number)
    played = [card for _, card in hand.board.plays]
    if seat is None or not played:
        return reply
    at_first_lead = await replayed_in_steps(dealt, moves[: -len(played)])
    choices = card_review.choices(at_first_lead, played, seat)
    deadline = min(latest, trio.current_time() + CARDS_SECONDS)
    cards, unchecked = await card_review.costliest(engine.workers, choices, deadline)
    return replace(reply, cards=cards, unchecked=unchecked)
