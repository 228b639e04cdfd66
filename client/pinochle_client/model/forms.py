"""The forms: a player's own settings, and a table's."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import get_args, get_type_hints

from msgspec.structs import asdict

from pinochle_client.model.dialogs import Action, Form, Row, Value
from pinochle_client.model.player import Player
from pinochle_client.profile.settings import Settings
from pinochle_client.text import house_rules, i18n, words
from pinochle_client.text.i18n import _
from pinochle_protocol import requests
from pinochle_protocol.house import PRESETS, Rules


def _switch(name: str, label: str) -> Row:
    return Row(name, label, {False: _("off"), True: _("on")})


def _number(name: str, label: str, usual: Sequence[int], zero: str = "0") -> Row:
    return Row(name, label, {each: str(each) if each else zero for each in usual}, numeric=True)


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
        Row("level", _("Bots"), {level: words.level_name(level) for level in get_args(requests.Level)}),
    ]
    rows = [row for row in rows if row.name not in without]
    values = {row.name: getattr(settings, row.name) for row in rows}

    def save() -> None:
        settings.change(**{name: new for name, new in values.items() if new != getattr(settings, name)})

    return Form(_("Settings"), rows, values, save)


def open_settings(player: Player) -> Action:
    return Action("settings", _("Settings"), partial(settings_form, player.settings, player.idle_settings))


def options_form(player: Player) -> Form:
    outcomes: dict[Value, str] = {"forfeit": _("the team forfeits"), "bot": _("a bot plays")}
    rows = [
        _number("turn_seconds", _("Seconds a turn"), (0, 15, 30, 45, 60, 120), _("no clock")),
        Row("on_timeout", _("When time runs out"), outcomes),
        _number("grace_seconds", _("Seconds of grace for a dropped player"), (0, 30, 60, 120, 300)),
        _switch("hints", _("Hints and forecasts")),
    ]
    values = {row.name: getattr(player.view.options, row.name) for row in rows}
    return Form(_("Table options"), rows, values, lambda: requests.Configure(**values))


class RulesForm(Form):
    def __init__(self, player: Player) -> None:
        labels, rules, kinds = house_rules.labels(), player.view.options.rules, get_type_hints(Rules)
        reference = player.session.reference
        counters = {each: house_rules.counters(each, reference) for each in get_args(kinds["counters"])}
        passed = {each: str(each) for each in get_args(kinds["pass_cards"])}
        special = [
            _number("target", labels["target"], (500, 1000, 1200, 1500, 2000)),
            _number("min_bid", labels["min_bid"], (10, 100, 150, 200, 250, 300)),
            Row("pass_cards", labels["pass_cards"], passed),
            Row("counters", labels["counters"], counters),
        ]
        rows = {name: _switch(name, label) for name, label in labels.items()}
        rows |= {row.name: row for row in special}
        presets = Row("preset", _("Start from"), {name: name for name in PRESETS})
        values = {"preset": house_rules.preset_name(rules) or "default", **asdict(rules)}
        super().__init__(
            _("House rules"), [presets, *rows.values()], values, lambda: requests.Configure(rules=values)
        )

    def change(self, name: str, value: Value) -> None:
        super().change(name, value)
        if name == "preset":
            self.values.update(asdict(PRESETS[str(value)]))
