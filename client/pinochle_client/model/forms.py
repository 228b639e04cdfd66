"""The forms: a player's own settings, and a table's."""

from collections.abc import Collection, Iterable
from functools import partial
from typing import get_args

from msgspec import Struct

from pinochle_client.model import numbers
from pinochle_client.model.dialogs import Action, Form, Row, Value
from pinochle_client.model.player import Player
from pinochle_client.profile.settings import Settings
from pinochle_client.text import i18n, words
from pinochle_client.text.i18n import _
from pinochle_protocol import requests


def _switch(name: str, label: str) -> Row:
    return Row(name, label, {False: _("off"), True: _("on")})


def number(request: type[Struct], name: str, label: str, usual: Iterable[int], zero: str = "0") -> Row:
    """For the field of that name in this request."""
    allowed = numbers.allowed(request, name)
    choices: dict[Value, str] = {each: str(each) if each else zero for each in usual if each in allowed}
    return Row(name, label, choices, allowed)


def level() -> Row:
    return Row("level", _("Bots"), {each: words.level_name(each) for each in get_args(requests.Level)})


def clock(request: type[Struct]) -> list[Row]:
    outcomes: dict[Value, str] = {"forfeit": _("that side forfeits"), "bot": _("a bot plays")}
    return [
        number(request, "turn_seconds", _("Seconds a turn"), (0, 15, 30, 45, 60, 120), _("no clock")),
        Row("on_timeout", _("When time runs out"), outcomes),
    ]


def absence(request: type[Struct]) -> list[Row]:
    outcomes: dict[Value, str] = {"bot": _("a bot plays"), "forfeit": _("that side forfeits")}
    return [
        number(request, "grace_seconds", _("Seconds of grace for a dropped player"), (0, 30, 60, 120, 300)),
        Row("on_away", _("When time runs out for someone away"), outcomes),
    ]


def hints() -> Row:
    return _switch("hints", _("Hints and forecasts"))


def settings_form(settings: Settings, without: Collection[str] = ()) -> Form:
    rows = [
        Row("language", _("Language"), {code: i18n.name_of(code) for code in i18n.languages()}),
        _switch("colour", _("Colour")),
        _switch("four_colours", _("A colour for each suit")),
        _switch("letters", _("Letters in place of symbols")),
        _switch("bell", _("Ring the bell on my turn")),
        _switch("title", _("Show my turn in the window's title")),
        _switch("auto_play", _("Play my only legal card for me")),
        _switch("beginner", _("I am new: seat me at learning tables")),
        _switch("lessons", _("While I am new, explain as I play")),
        level(),
    ]
    rows = [row for row in rows if row.name not in without]
    values = {row.name: getattr(settings, row.name) for row in rows}

    def save() -> None:
        settings.change(**{name: new for name, new in values.items() if new != getattr(settings, name)})

    return Form(_("Settings"), rows, values, save)


def open_settings(player: Player) -> Action:
    return Action("settings", _("Settings"), partial(settings_form, player.settings, player.idle_settings))


def options_form(player: Player) -> Form:
    rows = [*clock(requests.Configure), *absence(requests.Configure), hints()]
    values = {row.name: getattr(player.view.options, row.name) for row in rows}
    return Form(_("Table options"), rows, values, lambda: requests.Configure(**values))
