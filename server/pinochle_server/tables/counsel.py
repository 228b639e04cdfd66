"""Requests that the expert answers: forecasts, hints and reviews."""

from collections.abc import Awaitable
from typing import TypeVar

from msgspec.structs import replace

from pinochle_protocol import requests
from pinochle_protocol.cards import SUITS, team
from pinochle_protocol.errors import Refusal
from pinochle_protocol.forecast import ReviewedBid
from pinochle_protocol.framing import Message
from pinochle_server.bots.appraisal import best_suit
from pinochle_server.bots.questions import NoAnswer
from pinochle_server.rules.game import Sight
from pinochle_server.rules.hand import new_hand
from pinochle_server.tables.hall import Hall
from pinochle_server.tables.link import Link
from pinochle_server.tables.table import Table
from pinochle_server.tables.wire_moves import as_request

T = TypeVar("T")


async def _where(hall: Hall, link: Link) -> tuple[Table, str]:
    def look() -> tuple[Table, str]:
        person = hall.lobby.guest(link)
        return hall.lobby.table_of(person), person.id

    return await hall.look(look)


async def _with_hints(hall: Hall, link: Link) -> tuple[Table, Sight]:
    table, player = await _where(hall, link)
    if not table.options.hints:
        raise Refusal("not_allowed", "Hints are off at this table.")
    return table, table.sight_of(player)


async def _thought(answer: Awaitable[T]) -> T:
    try:
        return await answer
    except NoAnswer:
        raise Refusal("unavailable", "The server could not do that. Try again.") from None


async def forecast(hall: Hall, link: Link, request: requests.Forecast) -> Message:
    _table, sight = await _with_hints(hall, link)
    if sight.board.stage not in ("bidding", "trump"):
        raise Refusal("not_allowed", "There is a forecast only until trump is named.")
    return {"suits": await _thought(hall.errands.worker.forecast(sight, SUITS))}


async def hint(hall: Hall, link: Link, request: requests.Hint) -> Message:
    table, sight = await _with_hints(hall, link)
    if table.to_act != sight.seat:
        raise Refusal("not_allowed", "It is not your turn.")
    move, reason = await _thought(hall.errands.worker.hint(sight))
    return {"move": as_request(move, table.turn), "reason": reason}


async def review(hall: Hall, link: Link, request: requests.Review) -> Message:
    table, _player = await _where(hall, link)
    if table.match and hall.lobby.tournament:
        hall.lobby.tournament.require_finished(table.match.first_deal + table.earlier_hands)
    game = table.game
    if not (game and game.last_scored):
        raise Refusal("not_allowed", "No hand has been scored yet.")
    hand, score, reviewed = game.last_scored, game.sheet[-1], []
    board, opening = hand.board, new_hand(hand.dealt, hand.board.dealer, hand.board.rules).board
    bidders = {seat: place for place, (seat, amount) in enumerate(board.bids) if amount}
    for seat, amount in board.bids:
        if amount:
            # One forecast for each hand, from what its holder knew at their last bid.
            sight = Sight(seat, hand.dealt[seat], replace(opening, bids=board.bids[: bidders[seat]]), None)
            suit = score.trump if seat == score.declarer else best_suit(sight)
            forecasts = await _thought(hall.errands.worker.forecast(sight, [suit]))
            reviewed.append(ReviewedBid(seat, amount, suit, forecasts[suit]))
    side = team(score.declarer)
    return {"bids": reviewed, "score": score, "made": score.meld[side] + score.tricks[side]}
