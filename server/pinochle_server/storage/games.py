"""Tables and games as rows. A game is its deals and its moves; restoring one replays them."""

import time
from collections.abc import Iterator, Sequence

import msgspec
from msgspec.structs import replace

from pinochle_protocol.errors import Refusal
from pinochle_protocol.view import HandScore
from pinochle_server.rules import deal, moves
from pinochle_server.rules.game import Game
from pinochle_server.rules.hand import Hand, new_hand
from pinochle_server.storage.store import Database, Write

Grace = tuple[float, ...]


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _notation(hand: Hand) -> tuple[int, str, str]:
    return hand.board.dealer, deal.written(hand.dealt), " ".join(hand.moves)


def save_table(table: str, setup: object) -> Write:
    return "REPLACE INTO tables VALUES (?, ?, ?)", (table, as_json(setup), time.time())


def drop_table(table: str) -> Write:
    return "DELETE FROM tables WHERE id = ?", (table,)


def save_progress(table: str, turn: int, grace: Grace, game: Game) -> Write:
    forfeited = game.result.seat if game.result else None
    row = table, turn, as_json(grace), game.number, *_notation(game.hand), forfeited
    return "REPLACE INTO progress VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row


def save_moves(table: str, turn: int, grace: Grace, game: Game) -> Write:
    row = turn, as_json(grace), " ".join(game.hand.moves), table
    return "UPDATE progress SET turn = ?, grace = ?, moves = ? WHERE table_id = ?", row


def drop_progress(table: str) -> Write:
    return "DELETE FROM progress WHERE table_id = ?", (table,)


def save_scored_hand(game_id: str, game: Game, seats: Sequence[object]) -> Write:
    assert game.last_scored
    row = game_id, len(game.sheet), *_notation(game.last_scored), as_json(seats), as_json(game.sheet[-1])
    return "REPLACE INTO hands VALUES (?, ?, ?, ?, ?, ?, ?)", row


def save_ended_game(game_id: str, summary: object) -> Write:
    return "REPLACE INTO games (id, ended, summary) VALUES (?, ?, ?)", (
        game_id,
        time.time(),
        as_json(summary),
    )


def open_tables(db: Database) -> Iterator[tuple[str, str]]:
    """Each table's id and setup, oldest first."""
    yield from db.execute("SELECT id, setup FROM tables ORDER BY rowid").fetchall()


def progress(db: Database, table: str, game_id: str) -> tuple[int, Grace, Game]:
    """A table's turn, grace and game, as they last stood."""
    query = "SELECT turn, grace, hand, dealer, deal, moves, forfeited FROM progress WHERE table_id = ?"
    [(turn, grace, number, dealer, dealt, played, forfeited)] = db.execute(query, (table,))
    earlier = db.execute(
        "SELECT score FROM hands WHERE game = ? AND number < ? ORDER BY number", (game_id, number)
    )
    sheet = tuple(msgspec.json.decode(score, type=HandScore) for (score,) in earlier)
    game = Game(new_hand(deal.read(dealt), dealer), number, sheet)
    game = replace(game, scores=(sum(s.change[0] for s in sheet), sum(s.change[1] for s in sheet)))
    try:
        for word in played.split():
            game = game.after(moves.read(word))
    except Refusal:
        raise ValueError(f"the moves of table {table} break the rules") from None
    if forfeited is not None:
        game = game.forfeited(forfeited)
    return turn, msgspec.json.decode(grace, type=Grace), game
