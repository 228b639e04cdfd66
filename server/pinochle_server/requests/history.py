"""Requests for the record of finished hands and games."""

from collections.abc import Sequence

from msgspec.structs import replace

from pinochle_protocol import replies, requests
from pinochle_protocol.errors import Refusal
from pinochle_protocol.record import Position, RecordedHand
from pinochle_protocol.view import HandScore, Options
from pinochle_server.engine.link import Link
from pinochle_server.engine.loop import Engine
from pinochle_server.engine.versions import require_readable
from pinochle_server.requests.handlers import query
from pinochle_server.rules import moves
from pinochle_server.rules.deal import Deal
from pinochle_server.rules.game import Game
from pinochle_server.rules.hand import new_hand
from pinochle_server.storage import history
from pinochle_server.storage.games import replayed_in_steps
from pinochle_server.table.table import Awaiting, Resting, Seat, Table
from pinochle_server.table.views import public_view

REPLAY_WORK = 1500  # positions in one reply, times the hand's moves: a long auction makes each view large


@query(requests.History)
async def _games(engine: Engine, link: Link, request: requests.History) -> replies.Games:
    found, more = await engine.store.read(lambda db: history.games(db, request.page, link.version))
    return replies.Games(tuple(found), more)


def _require_out_of_play(engine: Engine, hands: Sequence[RecordedHand]) -> None:
    """With preset deals, a hand that is over at one table may be in play at another."""
    state = engine.state
    wanted = {hand.deal for hand in hands} | {void.deal for hand in hands for void in hand.void_deals}
    if not any(state.presets.values()):
        return
    to_come: tuple[Deal, ...] = ()
    if tournament := state.unfinished_tournament:
        to_come = state.presets[tournament.form][
            tournament.deals_finished : tournament.rounds * tournament.deals_a_round
        ]
    in_play = [table.game.hand.dealt for table in state.tables.values() if table.game and table.mid_hand]
    if not (wanted.isdisjoint(to_come) and wanted.isdisjoint(in_play)):
        raise Refusal("not_allowed", "That deal is still being played at another table.")


def _position(name: str, hand: RecordedHand, sheet: Sequence[HandScore], game: Game) -> Position:
    board = game.hand.board
    so_far = (*sheet[: hand.number - 1], *game.sheet)
    table = Table(
        id="",
        name=name,
        host="",
        options=Options(turn_seconds=0, rules=board.rules),
        seats=tuple(Seat(each.name, bot=each.bot) for each in hand.seats),
        game=replace(game, number=hand.number, sheet=so_far, result=None),
        wait=Resting("trick", 0) if board.tricks and not board.trick else Awaiting(),
        pace=0,
        now=0,
    )
    progress = len(game.hand.moves), len(hand.moves), len(sheet)
    return Position(public_view(table), game.hand.held, *progress, game.hand.aside)


@query(requests.Replay)
async def _replay(engine: Engine, link: Link, request: requests.Replay) -> replies.Replay:
    found = await engine.store.read(lambda db: history.hand(db, request.game.lower(), request.hand))
    if found is None:
        raise Refusal("not_found", "There is no such finished hand.")
    hand, rules, sheet = found
    require_readable(link, rules)
    _require_out_of_play(engine, [hand])
    game = await replayed_in_steps(Game(new_hand(hand.deal, hand.dealer, rules)), hand.moves[: request.step])
    positions = [_position(request.game, hand, sheet, game)]
    if request.count is None:
        return replies.Replay(positions[0])
    count = min(request.count, REPLAY_WORK // len(hand.moves))
    for word in hand.moves[request.step :][: max(0, count - 1)]:
        game = game.after(moves.read(word))
        positions.append(_position(request.game, hand, sheet, game))
    return replies.Replay(positions[0], tuple(positions))


@query(requests.Export)
async def _export(engine: Engine, link: Link, request: requests.Export) -> replies.Export:
    game = request.game.lower()
    summary, (hands, more) = await engine.store.read(
        lambda db: (history.game(db, game), history.hands(db, game, request.page))
    )
    if summary is None:
        raise Refusal("not_found", "There is no such finished game.")
    require_readable(link, summary.options.rules)
    _require_out_of_play(engine, hands)
    return replies.Export(summary, tuple(hands), more)
