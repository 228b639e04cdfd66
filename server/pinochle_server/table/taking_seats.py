"""The one way in which a person comes to hold a seat. The caller has decided that they may."""

from msgspec.structs import replace

from pinochle_server.storage.players import Person
from pinochle_server.table.table import Claim, Seat, Table


def take(table: Table, person: Person, seat: int, stand_in: bool = False) -> Table:
    return table.stood_up(person.id).with_seat(seat, Seat(person.name, person.id, stand_in=stand_in))


def take_claimed(table: Table, claim: Claim) -> Table:
    displaced = table.occupant(claim.seat).player
    table = take(table, claim.person, claim.seat, stand_in=claim.person.id in table.away)
    table = table.with_asks(claims=tuple(each for each in table.asks.claims if each is not claim))
    return table.vacated(displaced, claim.seat) if displaced else table


def at_new_deal(table: Table) -> Table:
    for claim in table.asks.claims:
        if claim.at_next_deal:
            table = take_claimed(table, claim)
    return replace(table, former_holders=()) if table.former_holders else table
