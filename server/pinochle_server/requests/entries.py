"""Entering a tournament: partners and their invitations, the organiser's teams, and latecomers."""

from msgspec.structs import replace

from pinochle_protocol import pushes, requests
from pinochle_protocol.errors import Refusal
from pinochle_protocol.messages import OK, Ok
from pinochle_protocol.text import checked_name, name_key, typed_key
from pinochle_server.engine import tournament_places
from pinochle_server.engine.state import State
from pinochle_server.requests.handlers import action, order
from pinochle_server.storage.players import Person
from pinochle_server.tournament import entries, substitutions
from pinochle_server.tournament.tournament import Tournament


def _tell(state: State, tournament: Tournament, key: str, message: pushes.Partner) -> None:
    entry = entries.named(tournament, key)
    state.people.tell(entry.person.id if entry else state.people.names.get(key, ""), message)


def _parted(state: State, tournament: Tournament, person: Person, now_with: str = "") -> Tournament:
    """Whoever was this person's partner, and is not to stay so, is told, and stays entered alone."""
    asked = entries.wishes(tournament)
    own = name_key(person.name)
    former = asked.get(own, "")
    if former in ("", own, now_with) or asked.get(former) != own:
        return tournament
    _tell(state, tournament, former, pushes.Partner(person.name, "leaves"))
    return entries.no_longer_asking(tournament, [former], own)


def _mixer_under_way(state: State) -> bool:
    return bool(state.tournament and state.tournament.mixer and state.tournament.stage == "playing")


def withdraw(state: State, person: Person) -> None:
    if _mixer_under_way(state):
        tournament_places.leave_mixer(state, person)
    else:
        tournament = state.tournament_at("sign_up")
        state.put_tournament(entries.without(_parted(state, tournament, person), person.id))


def give_up_entry(state: State, person: Person) -> None:
    """Or a request for a place, if they have either."""
    if (tournament := state.unfinished_tournament) and (tournament.mixer or tournament.stage == "sign_up"):
        withdraw(state, person)
    elif tournament:
        state.put_tournament(substitutions.not_asking(tournament, person.id))


def _enter(state: State, person: Person, partner: str | None) -> None:
    tournament = state.tournament_at("sign_up")
    own = name_key(person.name)
    wanted = name_key(partner or "")
    asked = entries.wishes(tournament)
    if wanted not in ("", own, asked.get(own)):
        asked_first = asked.get(wanted) == own
        _tell(state, tournament, wanted, pushes.Partner(person.name, "accepts" if asked_first else "invites"))
    state.put_tournament(entries.entered(_parted(state, tournament, person, wanted), person, partner))


@action(requests.SignUp)
def _sign_up(state: State, person: Person, request: requests.SignUp) -> Ok:
    tournament = state.tournament_at("sign_up", "playing")
    state.require_able(person, tournament.options.rules)
    if tournament.mixer:
        state.put_tournament(entries.entered(tournament, person, None))
    elif tournament.stage == "sign_up":
        _enter(state, person, None if request.partner is None else checked_name(request.partner))
    elif (place := substitutions.held_by(tournament, person.id)) is None:
        raise Refusal("not_allowed", "The tournament has begun, and its teams cannot change.")
    elif any(arrival.person.id == person.id for arrival in tournament.arrivals):
        raise Refusal("not_allowed", "You will be seated when your deal comes, if you are in no other game.")
    else:
        tournament_places.take_seat(state, person, place)
    return OK


@action(requests.Decline)
def _decline(state: State, person: Person, request: requests.Decline) -> Ok:
    tournament = state.tournament_at("sign_up")
    own = name_key(person.name)
    asker = typed_key(request.name)
    asked = entries.wishes(tournament)
    if asked.get(asker) == own and asked.get(own) != asker:
        _tell(state, tournament, asker, pushes.Partner(person.name, "declines"))
        state.put_tournament(entries.no_longer_asking(tournament, [asker], own))
    return OK


@action(requests.Withdraw)
def _withdraw(state: State, person: Person, request: requests.Withdraw) -> Ok:
    tournament = state.tournament_at("sign_up", "playing")
    if any(each.id == person.id for each in tournament.latecomers):
        state.put_tournament(substitutions.not_asking(tournament, person.id))
    else:
        withdraw(state, person)
    return OK


@action(requests.SitOut)
def _sit_out(state: State, person: Person, request: requests.SitOut) -> Ok:
    tournament = state.tournament_at("sign_up", "playing")
    if not (tournament.mixer and any(each.id == person.id for each in tournament.holders)):
        raise Refusal("not_allowed", "Only someone who is in a mixer can sit a round out.")
    sitting_out = tuple(sorted({*tournament.sitting_out, person.id}))
    state.put_tournament(replace(tournament, sitting_out=sitting_out))
    return OK


@action(requests.AskToJoin)
def _ask_to_join(state: State, person: Person, request: requests.AskToJoin) -> Ok:
    tournament = state.tournament_at("playing")
    state.require_able(person, tournament.options.rules)
    state.put_tournament(substitutions.asking(tournament, person))
    state.log("%r asks for a place in the tournament", person.name)
    return OK


def known_as(state: State, name: str) -> Person:
    """Someone who is here or away, or who was removed and still has a place in the tournament."""
    tournament = state.unfinished_tournament
    people = [state.people.called(name), *(tournament.holders if tournament else ())]
    key = typed_key(name)
    if (person := next((each for each in people if each and name_key(each.name) == key), None)) is None:
        raise Refusal("not_found", "Nobody here has that name.")
    return person


@order(requests.SetTeam)
def _set_team(state: State, request: requests.SetTeam) -> Ok:
    tournament = state.tournament_at("sign_up")
    one = known_as(state, request.name)
    other = known_as(state, request.partner) if request.partner else None
    if other:
        substitutions.require_fixed_teams(tournament)
    if other == one:
        raise Refusal("not_allowed", "A team is two different people.")
    for person, partner in [(one, other), (other, one)] if other else [(one, None)]:
        if person.id in state.people.guests:
            state.require_able(person, tournament.options.rules)
        name = partner.name if partner else None
        tournament = entries.entered(_parted(state, tournament, person, name_key(name or "")), person, name)
        if name:
            state.people.tell(person.id, pushes.Partner(name, "accepts"))
    state.put_tournament(tournament)
    return OK


@order(requests.TurnAway)
def _turn_away(state: State, request: requests.TurnAway) -> Ok:
    tournament = state.tournament_at("sign_up", "playing")
    person = known_as(state, request.name)
    can_withdraw = tournament.stage == "sign_up" or tournament.mixer
    if can_withdraw and any(each.person.id == person.id for each in tournament.entries):
        withdraw(state, person)
    elif any(each.id == person.id for each in tournament.latecomers):
        state.put_tournament(substitutions.not_asking(tournament, person.id))
    else:
        raise Refusal("not_found", "They have not asked for a place.")
    state.people.tell(person.id, pushes.Latecomer("never"))
    return OK
