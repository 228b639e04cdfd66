"""Who sits where: sitting, watching, leaving, and adding bots."""

from msgspec.structs import replace

from pinochle_protocol.errors import Refusal
from pinochle_protocol.requests import Level
from pinochle_protocol.text import name_key
from pinochle_protocol.view import Forfeit
from pinochle_server.storage.players import Person
from pinochle_server.tables import play
from pinochle_server.tables.table import STAND_IN, Seat, Table

BOT_NAMES = ("Acorn", "Bell", "Clover", "Dix", "Ember", "Fern", "Gem", "Holly")


def free_seat(table: Table, wanted: int | None) -> int:
    if wanted is None:
        if all(table.seats):
            raise Refusal("not_allowed", "All four seats are taken.")
        return table.seats.index(None)
    if table.seats[wanted]:
        raise Refusal("not_allowed", "That seat is taken.")
    return wanted


def _stand_up(table: Table, player: str) -> Table:
    if (seat := table.seated.get(player)) is not None:
        table = table.with_seat(seat, None)
    return replace(table, watchers=tuple(each for each in table.watchers if each.id != player))


def _require_free(table: Table, player: str) -> None:
    if table.live and player in table.seated:
        raise Refusal("not_allowed", "You are in a game. Finish it or leave it first.")


def sit(table: Table, person: Person, wanted: int | None) -> Table:
    seat = table.seated.get(person.id)
    if seat is not None and wanted in (None, seat):
        return play.dismiss_stand_in(table, seat)
    table.require_no_game()
    seat = free_seat(table, wanted)
    return _stand_up(play.cleared(table), person.id).with_seat(seat, Seat(person.name, person.id))


def watch(table: Table, person: Person) -> Table:
    _require_free(table, person.id)
    table = _stand_up(table, person.id)
    return replace(table, watchers=(*table.watchers, person))


def bot_seat(table: Table, level: Level) -> Seat:
    taken = {name_key(seat.name) for seat in table.seats if seat}
    return Seat(next(name for name in BOT_NAMES if name_key(name) not in taken), bot=level)


def add_bot(table: Table, seat: int, level: Level) -> Table:
    if level == "expert":
        raise Refusal("not_allowed", "There is no expert bot yet. Choose easy or normal.")
    return play.cleared(table).with_seat(seat, bot_seat(table, level))


def depart(table: Table, player: str) -> Table:
    """Take away someone who is not in a game."""
    _require_free(table, player)
    table = _stand_up(table, player)
    away = {each: since for each, since in table.away.items() if each != player}
    if table.host == player and table.people:
        heir = min(table.people, key=lambda person: person.id in away)
        table = replace(table, host=heir.id)
    return replace(table, away=away)


def leave(table: Table, player: str) -> Table:
    seat = table.seated.get(player)
    if table.live and seat is not None:
        if table.options.on_timeout == "bot":
            table = table.with_seat(seat, bot_seat(table, STAND_IN))
        else:
            table = play.forfeit(table, seat, Forfeit(table.occupant(seat).name, "left"))
    return depart(table, player)
