"""The lobby: its tables, and what can be done from it."""

from functools import partial

from pinochle_client.model import chat, forms, invitation, leaving
from pinochle_client.model.dialogs import Action
from pinochle_client.model.history import History
from pinochle_client.model.pages import HouseRules
from pinochle_client.model.player import Player
from pinochle_client.model.tournament import Tournament
from pinochle_client.text.i18n import _
from pinochle_protocol import requests
from pinochle_protocol.house import DEFAULT
from pinochle_protocol.standings import Standings
from pinochle_protocol.view import Listing


def new_table(player: Player) -> Action:
    return Action("new", _("New table"), partial(player.session.open_table, requests.Create()))


def tutorial(player: Player, label: str) -> Action:
    return Action("tutorial", label, player.session.start_tutorial)


def _tournament(player: Player) -> Action:
    return Action("tournament", _("Tournament"), partial(Tournament, player))


def tournament_step(player: Player, event: Standings) -> Action:
    if event.stage == "playing" and any(player.session.name in each.team for each in event.teams):
        return Action("return", _("Take my seat"), requests.SignUp())
    return _tournament(player)


def actions(player: Player, event: Standings | None) -> list[Action]:
    return [
        new_table(player),
        _tournament(player) if event else tutorial(player, _("Tutorial")),
        Action("history", _("History"), partial(History, player)),
        *invitation.invite(player),
        chat.open_chat(),
        forms.open_settings(player),
        leaving.quit_client(player),
    ]


def state_of(table: Listing) -> str:
    if free := table.seats.count(None):
        return _("{n} of 4 seats free", n=free)
    return {"waiting": _("full"), "over": _("Game over")}.get(table.phase, _("playing"))


def ways_in(table: Listing) -> list[Action]:
    ways = [] if all(table.seats) else [Action(f"sit {table.table}", _("Sit"), requests.Sit(table.table))]
    if not table.tournament:
        ways.append(Action(f"watch {table.table}", _("Watch"), requests.Watch(table.table)))
    return ways


def house_rules(table: Listing) -> list[Action]:
    if table.options.rules == DEFAULT:
        return []
    return [Action(f"rules {table.table}", _("Rules"), HouseRules(table))]
