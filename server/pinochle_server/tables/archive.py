"""Requests for the record of finished hands, games and tournaments."""

from collections.abc import Sequence

from msgspec.structs import replace

from pinochle_protocol import requests
from pinochle_protocol.errors import Refusal
from pinochle_protocol.framing import Message
from pinochle_protocol.record import Position, RecordedHand
from pinochle_protocol.view import Options
from pinochle_server.rules import deal
from pinochle_server.rules.odds import odds
from pinochle_server.storage import history
from pinochle_server.storage.games import replayed, totals
from pinochle_server.tables import director, tournament
from pinochle_server.tables.hall import Hall
from pinochle_server.tables.link import Link
from pinochle_server.tables.table import Seat, Table
from pinochle_server.tables.views import public_view


async def games(hall: Hall, link: Link, request: requests.History) -> Message:
    found, more = await hall.store.read(lambda db: history.games(db, request.page))
    return {"games": found, "more": more}


async def tallies(hall: Hall, link: Link, request: requests.Tallies) -> Message:
    found, more = await hall.store.read(lambda db: history.tallies(db, request.page))
    return {"players": found, "more": more, "odds": odds()}


def _require_out_of_play(hall: Hall, hands: Sequence[RecordedHand]) -> None:
    """With preset deals, a hand that is over at one table may be in play at another."""
    if hall.lobby.presets:
        in_play = {
            table.game.hand.dealt for table in hall.lobby.tables.values() if table.game and table.mid_hand
        }
        if event := hall.lobby.unfinished_tournament:
            in_play.update(
                deal for number, deal in enumerate(hall.lobby.presets) if not event.is_finished(number)
            )
        if any(hand.deal in in_play for hand in hands):
            raise Refusal("not_allowed", "That deal is still being played at another table.")


async def replay(hall: Hall, link: Link, request: requests.Replay) -> Message:
    found = await hall.store.read(lambda db: history.hand(db, request.game.lower(), request.hand))
    if found is None:
        raise Refusal("not_found", "There is no such finished hand.")
    hand, rules, sheet = found
    _require_out_of_play(hall, [hand])
    step = min(request.step, len(hand.moves))
    game = replayed(hand.dealer, deal.written(hand.deal), " ".join(hand.moves[:step]), rules)
    board, so_far = game.hand.board, tuple(sheet[: hand.number - 1]) + game.sheet
    table = Table(
        id="",
        name=request.game,
        host="",
        options=Options(turn_seconds=0, rules=rules),
        seats=tuple(Seat(each.name, bot=each.bot) for each in hand.seats),
        game=replace(game, number=hand.number, sheet=so_far, scores=totals(so_far), result=None),
        rest="trick" if board.tricks and not board.trick else None,
        pace=0,
        presets=(),
        now=0,
    )
    return {"position": Position(public_view(table), game.hand.held, step, len(hand.moves), len(sheet))}


async def export(hall: Hall, link: Link, request: requests.Export) -> Message:
    game = request.game.lower()
    summary, (hands, more) = await hall.store.read(
        lambda db: (history.game(db, game), history.hands(db, game, request.page))
    )
    if summary is None:
        raise Refusal("not_found", "There is no such finished game.")
    _require_out_of_play(hall, hands)
    return {"summary": summary, "hands": hands, "more": more}


async def standings(hall: Hall, link: Link, request: requests.Standings) -> Message:
    event = await hall.look(lambda: hall.lobby.tournament)
    return {"standings": tournament.standings(event) if event else None}


async def deal_results(hall: Hall, link: Link, request: requests.DealResults) -> Message:
    event = await hall.look(lambda: director.at_stage(hall.lobby, "playing", "finished"))
    return {"results": event.results(request.deal - 1)}
