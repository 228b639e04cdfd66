"""Which hand a player's review is of, and where they sat in it."""

from collections.abc import Sequence
from typing import NamedTuple

from pinochle_protocol.errors import Refusal
from pinochle_protocol.record import Name
from pinochle_server.engine.loop import Engine
from pinochle_server.rules.game import Game
from pinochle_server.rules.hand import as_dealt, new_hand
from pinochle_server.storage import history
from pinochle_server.table.table import Table
from pinochle_server.tournament.tournament import Tournament


class ReviewedHand(NamedTuple):
    dealt: Game  # before its first move
    moves: tuple[str, ...]
    names: tuple[Name, ...]
    seat: int | None  # None if the player had no part in it
    game_id: str | None  # None if the history does not have it


def _seat_by_name(table: Table, player: str, names: Sequence[Name]) -> int | None:
    """Seats may have changed hands since."""
    if player not in table.seated:
        return None
    own = Name(table.occupant(table.seated[player]).name)
    return names.index(own) if own in names else None


def _of_tournament(tournament: Tournament, table: Table, player: str) -> ReviewedHand:
    assert table.round
    ours = table.round.teams[table.form.sides[table.seated[player]]]
    for outcomes in reversed(tournament.outcomes[: tournament.deals_finished]):
        for each in outcomes:
            if each.score and (player in each.players if tournament.mixer else ours in each.teams):
                hand = tournament.hand_of(each)
                dealt = Game(new_hand(hand.deal, hand.dealer, tournament.options.rules), alone=True)
                seat = each.players.index(player) if player in each.players else None
                return ReviewedHand(dealt, hand.moves, each.names, seat, each.game)
    raise Refusal("not_allowed", "Not every table has finished that deal.")


async def reviewed_hand(engine: Engine, table: Table, player: str) -> ReviewedHand:
    """The newest scored hand or, in a tournament, the player's newest that every table has finished."""
    if table.round and (tournament := engine.state.tournament):
        return _of_tournament(tournament, table, player)
    game = table.game
    game_id = table.game_id
    if not (game and game_id and game.last_scored):
        raise Refusal("not_allowed", "No hand has been scored yet.")
    hand = game.last_scored
    dealt = Game(as_dealt(hand), len(game.sheet), game.sheet[:-1])
    stored = await engine.store.read(lambda db: history.hand(db, game_id, dealt.number))
    names = stored[0].seats if stored else tuple(Name(seat.name if seat else "") for seat in table.seats)
    seat = _seat_by_name(table, player, names)
    return ReviewedHand(dealt, hand.moves, names, seat, game_id if stored else None)
