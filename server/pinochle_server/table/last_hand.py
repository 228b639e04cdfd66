"""Ending a game early: the hand is played out, and the highest total wins."""

from msgspec.structs import replace

from pinochle_protocol.errors import Refusal
from pinochle_server.table.table import Table


def can_be_called(table: Table) -> bool:
    game = table.game
    is_last = game is not None and 0 < game.hands <= len(game.sheet) + 1
    return table.live and not (is_last or table.round or table.options.tutorial)


def call(table: Table) -> Table:
    """Between two hands, the next is the last."""
    assert table.game
    game = replace(table.game, agreed_hands=len(table.game.sheet) + 1)
    return replace(table.with_asks(last_hand=()), game=game)


def answer(table: Table, player: str, agree: bool) -> Table:
    seat = table.playing_seat(player)
    if not can_be_called(table):
        raise Refusal("not_allowed", "This game's last hand is set already.")
    return table.with_asks(last_hand=tuple(sorted({*table.asks.last_hand, seat})) if agree else ())


def call_if_agreed(table: Table) -> Table:
    """By every person at the table, other than those for whom a bot is playing."""
    if not table.asks.last_hand:
        return table
    deciders = {seat for seat in table.seated.values() if not table.bot_at(seat)}
    return call(table) if deciders <= set(table.asks.last_hand) else table
