"""Our rules: sets of house rules that the server keeps by name. An `owner` of None is the organiser."""

from msgspec.structs import replace

from pinochle_protocol import replies, requests
from pinochle_protocol.errors import Refusal
from pinochle_protocol.house import PRESETS, NamedRules, Rules
from pinochle_protocol.messages import OK, Ok
from pinochle_protocol.text import checked_name, name_key
from pinochle_server.engine.link import Link
from pinochle_server.engine.loop import Engine
from pinochle_server.engine.state import State
from pinochle_server.engine.versions import can_read
from pinochle_server.requests.handlers import action, order, query
from pinochle_server.rules.house_rules_check import checked_rules
from pinochle_server.storage.organiser_settings import KeptRules, Policies
from pinochle_server.storage.players import Person

NAME_LIMIT = 24
MOST_SETS = 20
MOST_EACH = 5  # so that one guest cannot fill the list


def readable_sets(policies: Policies, link: Link, reader: str | None) -> tuple[NamedRules, ...]:
    return tuple(
        NamedRules(each.name, each.rules, yours=reader in (None, each.owner))
        for each in policies.our_rules
        if can_read(link, each.rules)
    )


def _all_but(state: State, name: str, owner: str | None) -> list[KeptRules]:
    """The other sets, if this person may do away with any of that name."""
    others = []
    for each in state.policies.our_rules:
        if name_key(each.name) != name_key(name):
            others.append(each)
        elif owner not in (None, each.owner):
            raise Refusal("not_allowed", "Someone else saved the rules called {name}.", name=each.name)
    return others


def _save(state: State, name: str, rules: Rules, owner: str | None) -> Ok:
    name = checked_name(name, NAME_LIMIT)
    if name_key(name) in PRESETS:
        raise Refusal("name", "That is the name of a built-in game. Choose another.")
    others = _all_but(state, name, owner)
    if len(others) >= MOST_SETS:
        raise Refusal(
            "limit", "The server keeps {limit} sets of rules at most. Delete one first.", limit=MOST_SETS
        )
    if owner and sum(each.owner == owner for each in others) >= MOST_EACH:
        raise Refusal(
            "limit", "You can save {limit} sets of rules at most. Delete one first.", limit=MOST_EACH
        )
    kept = sorted([*others, KeptRules(name, rules, owner)], key=lambda each: name_key(each.name))
    state.put_policies(replace(state.policies, our_rules=tuple(kept)))
    return OK


def _delete(state: State, name: str, owner: str | None) -> Ok:
    others = _all_but(state, checked_name(name, NAME_LIMIT), owner)
    if len(others) == len(state.policies.our_rules):
        raise Refusal("not_found", "No rules are saved under that name.")
    state.put_policies(replace(state.policies, our_rules=tuple(others)))
    return OK


@query(requests.OurRules)
async def _our_rules(engine: Engine, link: Link, request: requests.OurRules) -> replies.OurRules:
    def listed() -> tuple[NamedRules, ...]:
        people = engine.state.people
        return readable_sets(
            engine.state.policies, link, people.on(link).id if link in people.players else ""
        )

    return replies.OurRules(await engine.read(listed))


@action(requests.SaveRules)
def _save_rules(state: State, person: Person, request: requests.SaveRules) -> Ok:
    rules = checked_rules(request.rules)
    state.require_reader(person, rules)
    return _save(state, request.name, rules, person.id)


@action(requests.DeleteRules)
def _delete_rules(state: State, person: Person, request: requests.DeleteRules) -> Ok:
    return _delete(state, request.name, person.id)


@order(requests.KeepRules)
def _keep_rules(state: State, request: requests.KeepRules) -> Ok:
    return _save(state, request.name, checked_rules(request.rules), None)


@order(requests.DropRules)
def _drop_rules(state: State, request: requests.DropRules) -> Ok:
    return _delete(state, request.name, None)
