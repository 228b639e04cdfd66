"""Editing a table's house rules. It offers only what goes with the rest."""

from functools import partial
from typing import get_args

from msgspec.structs import fields, replace

from pinochle_client.model.action import Action
from pinochle_client.model.editor import Editor, Row, Value, allowed_numbers
from pinochle_client.model.player import Player
from pinochle_client.text import house_rules, scale
from pinochle_client.text.i18n import _
from pinochle_protocol import requests
from pinochle_protocol.house import PRESETS, Rules, changed, conflict

_USUAL = {
    "target": (500, 1000, 1200, 1500, 2000, 3500, 5000),
    "hands": (0, 1, 2, 4, 6, 8),
    "min_bid": (10, 100, 150, 200, 250, 300, 500),
    "fifties_from": (0, 300, 600),
    "meld_to_save": (0, 100, 200),
    "tricks_to_save": (0, 100, 200),
}
_CHOICES = {rule.name: get_args(rule.type) or (False, True) for rule in fields(Rules)} | _USUAL


def _allowed(rules: Rules, name: str) -> range:
    """The numbers for one rule, in the figures that this table's players type."""
    if name not in house_rules.IN_POINTS:
        return allowed_numbers(Rules, name) if name in _USUAL else range(0)
    points = allowed_numbers(Rules, name)
    unit = scale.unit(rules)
    return range(points.start // unit, points[-1] // unit + 1, max(1, points.step // unit))


class RulesEditor(Editor):
    def __init__(self, player: Player) -> None:
        super().__init__(_("House rules"), [], {}, self._request)
        self._reference = player.known.reference
        self._show(player.view.rules, house_rules.nearest_preset(player.view.rules))

    def _request(self) -> requests.Configure:
        return requests.Configure(rules=changed(self._rules))

    def _as_typed(self, rules: Rules, name: str) -> Value:
        value: Value = getattr(rules, name)
        return int(value) // scale.unit(rules) if name in house_rules.IN_POINTS else value

    def _row(self, name: str, label: str) -> Row:
        tried = (replace(self._rules, **{name: value}) for value in _CHOICES[name])
        choices = {
            self._as_typed(each, name): house_rules.value(each, name, self._reference)
            for each in tried
            if not conflict(each)
        }
        return Row(name, label, choices, _allowed(self._rules, name))

    def _show(self, rules: Rules, preset: str) -> None:
        self._rules = rules
        names: dict[Value, str] = {name: house_rules.presets()[name][0] for name in PRESETS}
        rows = [self._row(*each) for each in house_rules.labels(rules, self._reference).items()]
        rows = [row for row in rows if len(row.choices) > 1]
        self.rows = [Row("preset", _("Start from"), names), *rows]
        self.values = {"preset": preset, **{row.name: self._as_typed(rules, row.name) for row in rows}}

    def change(self, name: str, value: Value) -> None:
        self._forget_text(name)
        if name == "preset":
            for each in house_rules.IN_POINTS:
                self._forget_text(each)
            self._show(PRESETS[str(value)], str(value))
            return
        meant = scale.typed(self._rules, int(value)) if name in house_rules.IN_POINTS else value
        self._show(replace(self._rules, **{name: meant}), str(self.values["preset"]))


def edit_rules(player: Player) -> Action:
    def typed(text: str) -> object:
        name, _space, value = text.lower().partition(" ")
        return RulesEditor(player).save_typed([name if value else "preset"], value or name)

    editor = partial(RulesEditor, player)
    return Action("rules", _("Rules"), editor, ("r",), usage="house PRESET | RULE VALUE", typed=typed)
