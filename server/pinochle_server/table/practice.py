"""What someone who is alone with bots may do to learn. The game then counts in no record."""

from msgspec.structs import replace

from pinochle_protocol.errors import Refusal
from pinochle_server.rules import moves
from pinochle_server.rules.game import Game
from pinochle_server.rules.hand import after, as_dealt
from pinochle_server.table import play
from pinochle_server.table.table import Table


def require_alone(table: Table, player: str) -> Game:
    if table.game is None or not (table.has_lone_person and player in table.seated):
        raise Refusal("not_allowed", "Only someone who is playing alone with bots can do that.")
    return table.game


def _going_on_from(table: Table, game: Game) -> Table:
    return play.carry_on(replace(table, game=game, turn=table.turn + 1, practice=True, laid_down=None), None)


def take_back(table: Table, player: str) -> Table:
    game = require_alone(table, player)
    seat = table.seat_of(player)
    hand = as_dealt(game.hand)
    before_own_move = None
    for word in game.hand.moves:
        before_own_move = hand if hand.board.to_act == seat else before_own_move
        hand = after(hand, moves.read(word))
    if before_own_move is None or not table.mid_hand:
        raise Refusal("not_allowed", "You have no move to take back in this hand.")
    return _going_on_from(play.dismiss_stand_in(table, seat), replace(game, hand=before_own_move))


def deal_again(table: Table, player: str, last_scored: bool) -> Table:
    """A hand that has been scored stays on the sheet. After the game, a new one begins with that deal."""
    game = require_alone(table, player)
    wanted = game.last_scored if last_scored else game.hand
    if wanted is None:
        raise Refusal("not_allowed", "No hand has been scored yet.")
    if game.result:
        return _going_on_from(play.start(table), Game(as_dealt(wanted)))
    number = game.number + (game.hand.board.stage == "scored")
    void = game.void if number == game.number else ()
    return _going_on_from(table, replace(game, hand=as_dealt(wanted), number=number, void=void))
