"""Tables and games as rows. A game is its deals and its moves; restoring one replays them."""

import time
from collections.abc import Sequence

import msgspec
import trio
from msgspec.structs import replace

from pinochle_protocol.errors import Refusal
from pinochle_protocol.house import Rules
from pinochle_protocol.record import VoidDeal
from pinochle_protocol.view import HandScore
from pinochle_server.rules import deal, moves
from pinochle_server.rules.game import Game
from pinochle_server.rules.hand import Hand, new_hand
from pinochle_server.storage.store import Database, Write

MOVES_AT_ONCE = 50

Grace = tuple[float, ...]


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def notation(hand: Hand) -> tuple[int, str, str]:
    return hand.board.dealer, deal.written(hand.dealt), " ".join(hand.moves)


def save_table(table: str, setup: object) -> Write:
    # Not REPLACE, which would move the row, and so reorder the table list at the next start.
    statement = """INSERT INTO tables VALUES (?, ?, ?)
        ON CONFLICT (id) DO UPDATE SET setup = excluded.setup, saved = excluded.saved"""
    return statement, (table, as_json(setup), time.time())


def drop_table(table: str) -> Write:
    return "DELETE FROM tables WHERE id = ?", (table,)


def save_progress(table: str, turn: int, grace: Grace, game: Game) -> Write:
    forfeited = game.result.seat if game.result else None
    row = table, turn, as_json(grace), game.number, *notation(game.hand), forfeited
    return "REPLACE INTO progress VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row


def save_moves(table: str, turn: int, grace: Grace, game: Game) -> Write:
    row = turn, as_json(grace), " ".join(game.hand.moves), table
    return "UPDATE progress SET turn = ?, grace = ?, moves = ? WHERE table_id = ?", row


def save_void_deal(game_id: str, game: Game) -> Write:
    """The newest."""
    row = game_id, game.number, len(game.void), *notation(game.void[-1])
    return "REPLACE INTO void_deals VALUES (?, ?, ?, ?, ?, ?)", row


def void_deals(db: Database, game_id: str, hand: int) -> list[VoidDeal]:
    query = "SELECT dealer, deal, moves FROM void_deals WHERE game = ? AND hand = ? ORDER BY number"
    rows = db.execute(query, (game_id, hand))
    return [VoidDeal(dealer, deal.read(dealt), tuple(played.split())) for dealer, dealt, played in rows]


def drop_progress(table: str) -> Write:
    return "DELETE FROM progress WHERE table_id = ?", (table,)


def open_tables(db: Database) -> list[tuple[str, str]]:
    """Each table's id and setup, oldest first."""
    return db.execute("SELECT id, setup FROM tables ORDER BY rowid").fetchall()


async def replayed_in_steps(game: Game, played: Sequence[str]) -> Game:
    """An auction can have 900 calls, so other tasks get turns on the way."""
    for at in range(0, len(played), MOVES_AT_ONCE):
        game = _after(game, " ".join(played[at : at + MOVES_AT_ONCE]))
        await trio.lowlevel.checkpoint()
    return game


def _after(game: Game, played: str) -> Game:
    try:
        for word in played.split():
            game = game.after(moves.read(word))
    except Refusal:
        raise ValueError("a hand's moves break the rules") from None
    return game


def progress(
    db: Database, table: str, game_id: str, rules: Rules, alone: bool, agreed_hands: int
) -> tuple[int, Grace, Game]:
    """A table's turn, grace and game, as they last stood."""
    query = "SELECT turn, grace, hand, dealer, deal, moves, forfeited FROM progress WHERE table_id = ?"
    [(turn, grace, number, dealer, dealt, played, forfeited)] = db.execute(query, (table,))
    query = "SELECT score, dealer, deal, moves FROM hands WHERE game = ? AND number < ? ORDER BY number"
    earlier = db.execute(query, (game_id, number)).fetchall()
    sheet = tuple(msgspec.json.decode(score, type=HandScore) for score, *_ in earlier)
    last_scored = None
    if earlier:
        _, its_dealer, its_deal, its_moves = earlier[-1]
        last_scored = _after(Game(new_hand(deal.read(its_deal), its_dealer, rules)), its_moves).hand
    hand = new_hand(deal.read(dealt), dealer, rules)
    game = _after(Game(hand, number, sheet, last_scored, alone=alone, agreed_hands=agreed_hands), played)
    void = tuple(
        _after(Game(new_hand(each.deal, each.dealer, rules)), " ".join(each.moves)).hand
        for each in void_deals(db, game_id, number)
    )
    game = replace(game, void=void)
    if forfeited is not None:
        game = game.forfeited(forfeited)
    return turn, msgspec.json.decode(grace, type=Grace), game
