"""Requests that the expert answers: forecasts, hints and reviews."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

import trio
from msgspec.structs import replace

from pinochle_protocol import replies, requests
from pinochle_protocol.cards import SUITS
from pinochle_protocol.errors import Refusal
from pinochle_protocol.forecast import ReviewedBid
from pinochle_server.bots.appraisal import best_suit
from pinochle_server.bots.worker_pool import NoAnswer
from pinochle_server.engine.link import Link
from pinochle_server.engine.loop import Engine
from pinochle_server.requests.handlers import query
from pinochle_server.requests.wire_moves import as_request
from pinochle_server.rules.game import Game, Sight
from pinochle_server.rules.hand import Hand, new_hand
from pinochle_server.rules.melds import nameable_suits
from pinochle_server.rules.scoring import declarers_points, score_hand
from pinochle_server.storage.games import replayed_in_steps
from pinochle_server.table.table import Table


async def _where(engine: Engine, link: Link) -> tuple[Table, str]:
    def look() -> tuple[Table, str]:
        person = engine.state.people.on(link)
        return engine.state.table_of(person), person.id

    return await engine.read(look)


def _sight_for_hints(table: Table, player: str) -> Sight:
    if not table.options.hints:
        raise Refusal("not_allowed", "Hints are off at this table.")
    return table.sight(table.playing_seat(player))


@contextmanager
def _thinking(table: Table, player: str) -> Iterator[None]:
    """A client may wait for the answer before it moves, so give up while there is still time for a move."""
    seconds = math.inf
    if table.options.turn_seconds and player in table.seated:
        own_turn = table.to_act == table.seated[player]
        seconds = (table.clock.left if own_turn else table.options.turn_seconds) / 2
    try:
        with trio.fail_after(seconds):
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
    with _thinking(table, player):
        return replies.Forecasts(await engine.background.workers.forecast(sight, suits))


@query(requests.Hint)
async def _hint(engine: Engine, link: Link, request: requests.Hint) -> replies.Hint:
    table, player = await _where(engine, link)
    sight = _sight_for_hints(table, player)
    if table.to_act != sight.seat:
        raise Refusal("not_allowed", "It is not your turn.")
    with _thinking(table, player):
        move, reason = await engine.background.workers.hint(sight)
    return replies.Hint(as_request(move, table.turn), reason)


async def _to_review(engine: Engine, table: Table, player: str) -> tuple[Hand, list[str]]:
    """The newest scored hand or, in a tournament, the player's newest that every table has finished."""
    if table.round and (tournament := engine.state.tournament):
        ours = table.round.teams[table.form.sides[table.seated[player]]]
        for outcomes in reversed(tournament.outcomes[: tournament.deals_finished]):
            for each in outcomes:
                if ours in each.teams and each.score:
                    hand = tournament.hand_of(each)
                    dealt = Game(new_hand(hand.deal, hand.dealer, tournament.options.rules))
                    return (await replayed_in_steps(dealt, hand.moves)).hand, [who.name for who in each.names]
        raise Refusal("not_allowed", "Not every table has finished that deal.")
    if not (table.game and table.game.last_scored):
        raise Refusal("not_allowed", "No hand has been scored yet.")
    return table.game.last_scored, [seat.name if seat else "" for seat in table.seats]


@query(requests.Review)
async def _review(engine: Engine, link: Link, request: requests.Review) -> replies.Review:
    table, player = await _where(engine, link)
    hand, names = await _to_review(engine, table, player)
    board = hand.board
    score = score_hand(hand.board)
    forecasts = {}
    opening = new_hand(hand.dealt, board.dealer, board.rules).board
    last_bids = {seat: place for place, (seat, amount) in enumerate(board.bids) if amount}
    with _thinking(table, player):
        # One forecast for each hand, from what its holder knew at their last bid.
        for seat, place in last_bids.items():
            sight = Sight(seat, hand.dealt[seat], replace(opening, bids=board.bids[:place]), None)
            suit = score.trump if score.trump and seat == score.declarer else best_suit(sight)
            forecasts[seat] = suit, (await engine.background.workers.forecast(sight, [suit]))[suit]
    reviewed = [ReviewedBid(seat, amount, *forecasts[seat]) for seat, amount in board.bids if amount]
    return replies.Review(tuple(reviewed), tuple(names), score, declarers_points(score, board.form))
