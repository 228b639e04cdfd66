"""Who sits where: sitting, watching, leaving, and adding bots."""

from msgspec.structs import replace

from pinochle_protocol.errors import Refusal
from pinochle_protocol.fields import Level
from pinochle_protocol.text import name_key
from pinochle_protocol.view import Forfeit
from pinochle_server.storage.players import Person
from pinochle_server.table import play, taking_seats
from pinochle_server.table.table import STAND_IN, Seat, Table

WATCHER_LIMIT = 250
BOT_NAMES = ("Acorn", "Bell", "Clover", "Dix", "Ember", "Fern", "Gem", "Holly")


def free_seat(table: Table, wanted: int | None) -> int:
    if wanted is None:
        if all(table.seats):
            raise Refusal("not_allowed", "Every seat is taken.")
        return table.seats.index(None)
    if table.seat_asked_for(wanted):
        raise Refusal("not_allowed", "That seat is taken.")
    return wanted


def _require_free(table: Table, player: str) -> None:
    if table.is_playing(player):
        raise Refusal("not_allowed", "You are in a game. Finish it or leave it first.")


def _require_open_to(table: Table, person: Person) -> None:
    if table.options.tutorial and person.id != table.host:
        raise Refusal("not_allowed", "That table is someone's tutorial.")


def sit(table: Table, person: Person, wanted: int | None) -> Table:
    _require_open_to(table, person)
    seat = table.seated.get(person.id)
    if seat is not None and wanted in (None, seat):
        return play.dismiss_stand_in(table, seat)
    table.require_no_game()
    seat = free_seat(table, wanted)
    return taking_seats.take(play.cleared(table), person, seat)


def watch(table: Table, person: Person) -> Table:
    _require_free(table, person.id)
    _require_open_to(table, person)
    if table.round:
        raise Refusal("not_allowed", "Nobody can watch a tournament's tables: they all play the same cards.")
    table = table.stood_up(person.id)
    if len(table.watchers) >= WATCHER_LIMIT:
        raise Refusal("limit", "Too many are watching that table.")
    return replace(table, watchers=(*table.watchers, person))


def bot_seat(table: Table, level: Level) -> Seat:
    taken = {name_key(seat.name) for seat in table.seats if seat}
    return Seat(next(name for name in BOT_NAMES if name_key(name) not in taken), bot=level)


def add_bot(table: Table, seat: int, level: Level) -> Table:
    return play.cleared(table).with_seat(seat, bot_seat(table, level))


def remove_bot(table: Table, seat: int) -> Table:
    table.require_no_game()
    if not ((occupant := table.seat_asked_for(seat)) and occupant.bot):
        raise Refusal("not_allowed", "No bot sits there.")
    return play.cleared(table).with_seat(seat, None)


def with_seats_for(table: Table, players: int) -> Table:
    """With that many seats. Empty ones go first and then bots', the last of them first."""
    seats = [*table.seats, *[None] * (players - len(table.seats))]
    while len(seats) > players:
        spare = [number for number, seat in enumerate(seats) if seat is None]
        spare = spare or [number for number, seat in enumerate(seats) if seat and seat.bot]
        if not spare:
            raise Refusal(
                "not_allowed",
                "These rules have {n} seats. Someone must stand up first.",
                n=players,
                cause="too_many_seated",
            )
        del seats[spare[-1]]
    return replace(table, seats=tuple(seats))


def depart(table: Table, player: str) -> Table:
    """Take away someone who is not in a game."""
    _require_free(table, player)
    return table.stood_up(player).vacated(player)


def leave(table: Table, player: str) -> Table:
    seat = table.seated.get(player)
    if table.round and seat is not None:
        name = table.occupant(seat).name
        level = table.round.level
        if table.live and table.options.on_timeout == "forfeit" and not table.bot_at(seat):
            table = play.forfeit(table, seat, Forfeit(name, "left"))
        return table.with_seat(seat, Seat(name, bot=level)).vacated(player)
    if table.live and seat is not None:
        if table.options.on_timeout == "bot" or table.bot_at(seat):
            return table.with_seat(seat, bot_seat(table, STAND_IN)).vacated(player, seat)
        table = play.forfeit(table, seat, Forfeit(table.occupant(seat).name, "left"))
    return depart(table, player)


def renamed(table: Table, old: Person, new: Person) -> Table:
    if (seat := table.seated.get(new.id)) is not None:
        table = table.with_seat(seat, replace(table.occupant(seat), name=new.name))
    watchers = tuple(new if each.id == new.id else each for each in table.watchers)
    claims = tuple(
        replace(each, person=new) if each.person.id == new.id else each for each in table.asks.claims
    )
    seen = ((new.id, seat) for who, seat in table.former_holders if who == name_key(old.name))
    table = table.with_asks(claims=claims)
    return replace(table, watchers=watchers, former_holders=(*table.former_holders, *seen))
