"""The lobby: its tables, and what can be done from it."""

from functools import partial

from msgspec.structs import replace

from pinochle_client.model import chat, forms, identity, invitation, leaving
from pinochle_client.model.dialogs import Action, Question
from pinochle_client.model.history import History
from pinochle_client.model.pages import HouseRules
from pinochle_client.model.player import Player
from pinochle_client.model.tournament import Tournament
from pinochle_client.text import words
from pinochle_client.text.house_rules import preset_line
from pinochle_client.text.i18n import _
from pinochle_protocol import requests
from pinochle_protocol.house import DEFAULT
from pinochle_protocol.standings import Standings
from pinochle_protocol.view import LEARNING, STANDARD, Listing, Options


async def _find_a_seat(player: Player, request: requests.PlayNow) -> None:
    placed = await player.session.ask(request)
    await player.session.catch_up()
    if placed.offer:
        player.open(_offer_of_a_seat(player, placed.offer))
    elif placed.seat is None:
        player.session.say(_("You watch this deal, and play from the next."))


def _offer_of_a_seat(player: Player, table: Listing) -> Question:
    names = ", ".join(seat.name for seat in table.seats if seat and not seat.bot)
    text = _(
        "A game is under way with {names}. Take a bot's seat there? If not, you get a new table.", names=names
    )
    decline = partial(_find_a_seat, player, requests.PlayNow(learning=player.settings.beginner))
    accept = partial(_find_a_seat, player, requests.PlayNow(offer=True, table=table.table))
    answers = [Action("yes", _("Take the bot's seat"), accept), Action("no", _("Open a new table"), decline)]
    return Question(text, answers, _("Play now"))


async def _play_now(player: Player, beginner: bool) -> None:
    player.settings.change(beginner=beginner, asked_if_new=True)
    await _find_a_seat(player, requests.PlayNow(offer=True, learning=beginner))


def play_now(player: Player) -> Action:
    return Action("play", _("Play now"), partial(_play_now, player, player.settings.beginner))


def play_as_beginner(player: Player) -> Action:
    return Action("beginner", _("I am new: play with help"), partial(_play_now, player, True))


def ways_to_play_now(player: Player) -> list[Action]:
    """Choosing between the two, the first time, is how a player says whether they are new."""
    if not player.session.has_play_now:
        return []
    answered = player.settings.asked_if_new or player.settings.beginner
    return [play_now(player), *([] if answered else [play_as_beginner(player)])]


def kinds_of_table(player: Player, preset: str) -> list[Action]:
    def kind(name: str, label: str, options: Options) -> Action:
        create = requests.Create(
            turn_seconds=options.turn_seconds,
            grace_seconds=options.grace_seconds,
            on_timeout=options.on_timeout,
            on_away=options.on_away,
            hints=options.hints,
            rules={"preset": preset},
        )
        return Action(name, f"{label}: {words.clock(options)}", partial(player.session.open_table, create))

    return [
        kind("standard", _("Standard"), STANDARD),
        kind("learning", _("Learning, with hints"), LEARNING),
        kind("untimed", "", replace(STANDARD, turn_seconds=0))._replace(label=_("No clock")),
    ]


def new_table(player: Player) -> Action:
    def clocks(preset: str) -> Question:
        kinds = kinds_of_table(player, preset)
        return Question(_("Other rules can be changed at the table."), kinds, _("New table"))

    presets = [Action(name, preset_line(name), partial(clocks, name)) for name in player.session.presets]
    return Action("new", _("New table"), Question(_("Which game?"), presets, _("New table")))


def tutorial(player: Player, label: str) -> Action:
    return Action("tutorial", label, player.session.start_tutorial)


def _tournament(player: Player) -> Action:
    return Action("tournament", _("Tournament"), partial(Tournament, player))


def tournament_step(player: Player, tournament: Tournament) -> Action:
    if tournament.event and tournament.event.stage == "playing" and tournament.own.team:
        return Action("return", _("Take my seat"), requests.SignUp())
    return _tournament(player)


def actions(player: Player, event: Standings | None) -> list[Action]:
    return [
        *([play_now(player)] if player.session.has_play_now else []),
        new_table(player),
        _tournament(player) if event else tutorial(player, _("Tutorial")),
        Action("history", _("History"), partial(History, player)),
        *invitation.invite(player),
        chat.open_chat(),
        forms.open_settings(player),
        identity.change_name(player),
        leaving.quit_client(player),
    ]


def state_of(table: Listing) -> str:
    if free := table.seats.count(None):
        return _("{n} of {total} seats free", n=free, total=len(table.seats))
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
