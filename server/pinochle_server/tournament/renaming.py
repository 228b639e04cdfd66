"""A tournament after one of its people has changed their name."""

from msgspec.structs import replace

from pinochle_protocol.errors import Refusal
from pinochle_protocol.text import name_key
from pinochle_server.storage.players import Person
from pinochle_server.table.table import Seat
from pinochle_server.tournament.tournament import Entry, Tournament


def renamed(tournament: Tournament, old: Person, new: Person) -> Tournament:
    old_key = name_key(old.name)
    new_key = name_key(new.name)
    seats = [seat for team in tournament.teams for seat in team]
    has_place = any(seat.player == new.id for seat in seats)
    if has_place and any(seat.player != new.id and name_key(seat.name) == new_key for seat in seats):
        raise Refusal("name", "Someone here already has that name.")
    # In a file of an older format, two people can have one name. An invitation is then the entrant's.
    namesake = any(
        each.person.id != new.id and name_key(each.person.name) == old_key for each in tournament.entries
    )

    def person(each: Person) -> Person:
        return new if each.id == new.id else each

    def entry(each: Entry) -> Entry:
        asks_for_them = name_key(each.partner or "") == old_key and not namesake
        return Entry(person(each.person), new.name if asks_for_them else each.partner)

    def place(each: Seat) -> Seat:
        return replace(each, name=new.name) if each.player == new.id else each

    seen = ((new.id, number) for who, number in tournament.displaced if who == old_key)
    return replace(
        tournament,
        entries=tuple(map(entry, tournament.entries)),
        teams=tuple((place(one), place(other)) for one, other in tournament.teams),
        members=tuple(map(person, tournament.members)),
        latecomers=tuple(map(person, tournament.latecomers)),
        arrivals=tuple(replace(each, person=person(each.person)) for each in tournament.arrivals),
        displaced=tuple(sorted({*tournament.displaced, *seen})),
    )
