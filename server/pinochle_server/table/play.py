"""A game at a table: starting it, making moves, the rests between them, and running out of time."""

import math
import secrets

from msgspec.structs import replace

from pinochle_protocol.errors import Refusal
from pinochle_protocol.fields import MOST_SECONDS
from pinochle_protocol.view import Forfeit, LaidDown, Rest
from pinochle_server.bots import easy, normal
from pinochle_server.rules import lay_down
from pinochle_server.rules.deal import Deal, shuffled
from pinochle_server.rules.game import Game
from pinochle_server.rules.hand import new_hand
from pinochle_server.rules.moves import Move
from pinochle_server.table import speeds, taking_seats
from pinochle_server.table.clock import Clock
from pinochle_server.table.table import Awaiting, EarlierGames, Resting, Table, cannot_save

MORE_SECONDS = 30
# Even at pace 0, a connected person gets a moment to take a move back from their stand-in.
STAND_IN_SECONDS = 0.25


def _deal(table: Table, index: int) -> Deal:
    return table.deals[index] if index < len(table.deals) else shuffled(table.form)


def cleared(table: Table) -> Table:
    """The table with its finished game put away."""
    if table.game is None:
        return table
    earlier = EarlierGames(table.earlier.hands + table.game.number, table.turn)
    table = replace(table.with_asks(rematch=()), laid_down=None, practice=False)
    return replace(table, game=None, game_id=None, forfeit=None, earlier=earlier, failed_experts=frozenset())


def start(table: Table) -> Table:
    table.require_no_game()
    if not all(table.seats):
        raise Refusal("not_allowed", "Every seat must be filled first.")
    return new_game(replace(table, clock=Clock(0, (table.options.grace_seconds,) * len(table.seats))))


def new_game(table: Table) -> Table:
    table = cleared(table)
    index = table.earlier.hands
    seats = len(table.seats)
    deal_number = index + (table.round.first_deal if table.round else 0)
    dealer = deal_number % seats if table.preset else secrets.randbelow(seats)
    game = Game(new_hand(_deal(table, index), dealer, table.options.rules), alone=table.round is not None)
    return carry_on(replace(table, game=game, game_id=secrets.token_hex(5), turn=table.turn + 1), None)


def next_deal_of_round(table: Table) -> Table:
    assert table.round
    if table.earlier.hands + 1 < len(table.deals):
        return new_game(replace(table, round=replace(table.round, took_part=())))
    return replace(table, round=replace(table.round, done=True))


def resting(table: Table, rest: Rest) -> Resting:
    """A learner reads at their own speed."""
    seconds = (
        math.inf if table.options.tutorial else getattr(speeds.WAITS[table.options.speed], rest) * table.pace
    )
    return Resting(rest, table.now + seconds)


def _bot_delay(table: Table, game: Game) -> float:
    board = game.hand.board
    assert board.to_act is not None
    delay = 0 if table.rest == "trick" else speeds.WAITS[table.options.speed].bot * table.pace
    if board.stage == "bidding" and len(board.bids) >= speeds.CALLS_AT_FULL_LENGTH:
        delay *= speeds.LATER_CALLS_SHARE
    stands_in_for_someone_here = table.occupant(board.to_act).stand_in and not table.is_away(board.to_act)
    return max(delay, STAND_IN_SECONDS) if stands_in_for_someone_here else delay


def carry_on(table: Table, rest: Rest | None) -> Table:
    """Begin a rest, or else await the next decision."""
    game = table.game
    assert game
    if game.result and table.round:
        return replace(table, wait=Awaiting(resting(table, "scored").until))
    if game.result:
        seats = tuple(seat and replace(seat, stand_in=False) for seat in table.seats)
        table = table.with_asks(pauses=(), last_hand=()).with_hold(waiting=None)
        return replace(table, seats=seats, wait=Awaiting(), pause=None, former_holders=())
    if rest and (table.pace or table.options.tutorial):
        return replace(table, wait=resting(table, rest))
    if game.hand.board.stage == "scored":
        game = game.dealt(_deal(table, table.earlier.hands + game.number))
        table = replace(taking_seats.at_new_deal(table), laid_down=None)
    clock = Clock(table.options.turn_seconds, table.clock.grace)
    return replace(table, game=game, wait=Awaiting(table.now + _bot_delay(table, game)), clock=clock)


def end_rest(table: Table) -> Table:
    return carry_on(table, "scored" if table.rest == "trick" and table.phase == "scored" else None)


def make(table: Table, move: Move) -> Table:
    """Every move, a person's or a bot's, is made here."""
    assert table.game
    game = table.game.after(move)
    before = table.game.hand.board
    board = game.hand.board
    rest: Rest | None = None
    if board.stage == "void":
        game = game.redealt(_deal(table, table.earlier.hands + game.number))
        table = replace(table, earlier=replace(table.earlier, hands=table.earlier.hands + 1))
    elif board.thrown_in:
        rest = "scored"
    elif board.melds is not before.melds:
        rest = "meld"
    elif board.tricks is not before.tricks:
        # A person who has won it may lead at once. The trick stays in the view until they do.
        person_leads = board.to_act is not None and not table.bot_at(board.to_act)
        rest = None if person_leads and not table.options.tutorial else "trick"
    return carry_on(replace(table, game=game, turn=table.turn + 1), rest)


def _lay_down(table: Table, seat: int) -> Table:
    assert table.game
    hand = table.game.hand
    game = table.game.laid_down()
    shown = LaidDown(seat, lay_down.from_the_top(hand.held[seat], hand.board.trump))
    turn = table.turn + len(game.hand.moves) - len(hand.moves)
    return carry_on(replace(table, game=game, turn=turn, laid_down=shown), "scored")


def bot_moves(table: Table, seat: int) -> Table:
    if table.bot_lays_down:
        return _lay_down(table, seat)
    bot = easy if table.bot_at(seat) == "easy" else normal
    return make(table, bot.choose(table.sight(seat)))


def _ready_for_move(table: Table, player: str, turn: int) -> Table:
    if table.game and player in table.seated and turn != table.turn:
        raise Refusal("stale", "The table has moved on since then.")
    seat = table.playing_seat(player)
    if table.hold.retry_at is not None:
        raise cannot_save()
    if table.to_act is None:
        raise Refusal("not_allowed", "The game is paused.")
    if table.to_act != seat:
        raise Refusal("not_allowed", "It is not your turn.")
    if table.on_the_clock is not None and table.clock.left <= 0:
        raise Refusal("not_allowed", "Your time has run out.")
    if table.occupant(seat).timeouts:
        table = table.with_seat(seat, replace(table.occupant(seat), timeouts=0))
    if table.round and table.round.mixer and (seat, player) not in table.round.took_part:
        table = replace(table, round=replace(table.round, took_part=(*table.round.took_part, (seat, player))))
    return dismiss_stand_in(table, seat)


def person_moves(table: Table, player: str, turn: int, move: Move) -> Table:
    return make(_ready_for_move(table, player, turn), move)


def person_lays_down(table: Table, player: str, turn: int) -> Table:
    return _lay_down(_ready_for_move(table, player, turn), table.seat_of(player))


def give_more_time(table: Table, player: str) -> Table:
    giver = table.playing_seat(player)
    if (seat := table.on_the_clock) is None or table.form.allied(seat, giver):
        raise Refusal("not_allowed", "Only an opponent of the player on the clock can give them more time.")
    if table.clock.left + MORE_SECONDS > MOST_SECONDS:
        raise Refusal("limit", "They have all the time that a turn can have.")
    return replace(table.not_probing(), clock=replace(table.clock, left=table.clock.left + MORE_SECONDS))


def ready(table: Table, player: str) -> Table:
    """End the rest early once everyone who is reading it has finished."""
    seat = table.playing_seat(player)
    rest = table.wait
    if isinstance(rest, Awaiting) or table.paused or (table.options.tutorial and rest.kind == "scored"):
        raise Refusal("not_allowed", "There is nothing to skip now.")
    rest = replace(rest, ready=tuple(sorted({*rest.ready, seat})))
    return end_rest(table) if set(table.playing_now) <= set(rest.ready) else replace(table, wait=rest)


def rematch(table: Table, player: str) -> Table:
    """Ask to play again. With a seat empty, the table goes back to filling them."""
    if table.phase != "over" or table.round or player not in table.seated:
        raise Refusal("not_allowed", "Only the players of a finished game can ask for a rematch.")
    return table.with_asks(rematch=tuple(sorted({*table.asks.rematch, table.seated[player]})))


def rematch_if_agreed(table: Table) -> Table:
    """It waits for nobody who has left or is away. A bot plays for the latter until they are back."""
    if not table.asks.rematch:
        return table
    if not all(table.seats):
        return cleared(table)
    here = table.playing_now
    if not here or not set(here) <= set(table.asks.rematch):
        return table
    for seat in table.seated.values():
        table = table if seat in here else call_stand_in(table, seat)
    return start(table)


def call_stand_in(table: Table, seat: int) -> Table:
    return table.with_seat(seat, replace(table.occupant(seat), stand_in=True))


def dismiss_stand_in(table: Table, seat: int) -> Table:
    occupant = table.occupant(seat)
    return table.with_seat(seat, replace(occupant, stand_in=False)) if occupant.stand_in else table


def stand_in_moves(table: Table, seat: int) -> Table:
    return bot_moves(call_stand_in(table, seat), seat)


def forfeit(table: Table, seat: int, how: Forfeit) -> Table:
    assert table.game
    return carry_on(replace(table, game=table.game.forfeited(seat), turn=table.turn + 1, forfeit=how), None)


def clock_ends(table: Table, seat: int) -> Table:
    """Before anyone loses to the clock, make sure that their link was not dead."""
    absence_matters = table.round or table.options.on_away == "bot" or table.clock.grace[seat] > 0
    if absence_matters and not table.is_away(seat):
        probing = Awaiting(table.wait.until, probing=True)
        return replace(table, clock=Clock(0, table.clock.grace), wait=probing)
    return time_out(table, seat)


def link_was_alive(table: Table) -> Table:
    seat = table.on_the_clock
    return table.not_probing() if seat is None else time_out(table, seat)


def time_out(table: Table, seat: int) -> Table:
    if table.round:
        timeouts = table.occupant(seat).timeouts + 1
        occupant = replace(table.occupant(seat), timeouts=timeouts, stand_in=timeouts >= 2)
        table = table.with_seat(seat, occupant)
    was_away = table.is_away(seat) or table.absences.back_late_at == table.turn
    if table.options.on_timeout == "bot" or (was_away and table.options.on_away == "bot"):
        return stand_in_moves(table, seat)
    return forfeit(table, seat, Forfeit(table.occupant(seat).name, "clock"))
