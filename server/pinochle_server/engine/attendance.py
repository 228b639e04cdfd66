"""People coming, going away and being gone, and what that does to their table and their entry."""

from msgspec.structs import replace

from pinochle_protocol import pushes
from pinochle_protocol.address import is_loopback
from pinochle_protocol.errors import Refusal
from pinochle_protocol.text import name_key
from pinochle_server.engine.link import Link
from pinochle_server.engine.state import State
from pinochle_server.engine.versions import can_read, require_readable
from pinochle_server.storage.players import Guest, Person
from pinochle_server.table import presence, seating
from pinochle_server.tournament import renaming, substitutions

GONE_SECONDS = 8 * 3600
MOST_AWAY = 2000  # besides those with a seat or an entry
GONE_AT_ONCE = 500


def connect(state: State, link: Link, guest: Guest, keeps_name: bool) -> None:
    people = state.people
    person = guest.person
    if person.id in state.table_ids and not can_read(link, (table := state.table_of(person)).options.rules):
        if table.is_playing(person.id):
            require_readable(link, table.options.rules)
        state.take_from_table(person)
    people.put(guest)
    hang_up(state, person, pushes.Bye("replaced"), coming_back=True)
    address = None if is_loopback(link.origin) else link.origin
    people.change_visit(
        person.id, version=link.version, moves=link.moves, address=address, keeps_name=keeps_name
    )
    people.add_link(person.id, link)
    if person.id in state.table_ids:
        table = state.table_of(person)
        if person.id in table.seated and table.occupant(table.seated[person.id]).stand_in:
            state.step.tell(link, pushes.BotStoodIn())
        state.put(presence.returned(table, person.id))


def disconnect(state: State, person: Person, coming_back: bool = False) -> None:
    """If they are `coming_back` in this same job, their table never has them as away."""
    dead_seconds = state.people.links[person.id].dead_seconds()
    state.people.remove_link(person.id)
    if person.id in state.table_ids:
        table = presence.refund_dead_time(state.table_of(person), person.id, dead_seconds)
        state.put(table if coming_back else presence.dropped(table, person.id))


def hang_up(state: State, person: Person, bye: pushes.Bye, coming_back: bool = False) -> None:
    if link := state.people.links.get(person.id):
        state.step.hang_up(link, bye)
        disconnect(state, person, coming_back)


def let_go(state: State, person: Person) -> None:
    """Someone who is away, and in no game, is now gone."""
    if person.id in state.table_ids:
        state.take_from_table(person)
    state.people.drop(person.id)


def let_the_long_away_go(state: State) -> None:
    """However long someone is away, a seat or an entry keeps them."""
    people = state.people
    longest_first = sorted(people.away_since, key=people.away_since.__getitem__)
    tournament = state.unfinished_tournament
    entered = tournament.entered_or_asking if tournament else set()
    unattached = [
        player for player in longest_first if player not in state.table_ids and player not in entered
    ]
    excess = len(unattached) - MOST_AWAY
    for number, player in enumerate(unattached[:GONE_AT_ONCE]):
        has_quit = people.guests[player].visit.has_quit
        if has_quit or number < excess or state.step.now - people.away_since[player] >= GONE_SECONDS:
            people.drop(player)


def gives_way(state: State, holder: Person) -> bool:
    """A program that comes back with no token must find its name free, unless it left something behind."""
    visit = state.people.guests[holder.id].visit
    kept = holder.id in state.people.links or (visit.keeps_name and not visit.has_quit)
    return not (kept or state.has_seat_or_entry(holder.id))


def free_name(state: State, name: str, player: str) -> None:
    """Make sure that nobody but this player has it."""
    holder = state.people.called(name)
    if holder is None or holder.id == player:
        return
    if not gives_way(state, holder):
        raise Refusal("name", "Someone here already has that name.", cause="name_taken")
    let_go(state, holder)


def rename(state: State, guest: Guest, name: str) -> Guest:
    old = guest.person
    new = Person(guest.person.id, name)
    if name_key(name) in state.bans:
        raise Refusal("name", "The organiser has banned that name.")
    free_name(state, name, old.id)
    state.people.put(guest := replace(guest, person=new))
    state.people.save(new.id)
    if new.id in state.table_ids:
        state.put(seating.renamed(state.table_of(new), old, new))
    if tournament := state.unfinished_tournament:
        state.put_tournament(renaming.renamed(tournament, old, new))
        if place := substitutions.held_by(tournament, new.id):
            table = state.table(place.table)
            if (seat := table.occupant(place.seat)).bot and seat.name == old.name:  # it is held for them
                state.put(table.with_seat(place.seat, replace(seat, name=name)))
    return guest
