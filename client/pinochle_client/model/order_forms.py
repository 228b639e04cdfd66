"""The organiser's forms: the settings of Play now, and a new tournament's."""

from collections.abc import Iterable
from typing import Any

from pinochle_client.model import forms
from pinochle_client.model.dialogs import Form, Row, Value
from pinochle_client.text import house_rules
from pinochle_client.text.i18n import _
from pinochle_protocol import requests
from pinochle_protocol.house import PRESETS
from pinochle_protocol.view import PARTNERSHIPS, Options


class OrderForm(Form):
    hides_turn = True


def _rules(presets: Iterable[str], with_present: bool = False) -> Row:
    names: dict[Value, str] = {name: house_rules.presets()[name][0] for name in presets}
    return Row("rules", _("House rules"), {"": _("as they are"), **names} if with_present else names)


def _fields(values: dict[str, Value]) -> dict[str, Any]:
    return {**values, "rules": {"preset": values["rules"]} if values["rules"] else None}


def play_now(present: Options) -> Form:
    preset = house_rules.preset_name(present.rules)
    rows = [
        *forms.clock(requests.SetPlayNow),
        *forms.absence(requests.SetPlayNow),
        forms.hints(),
        _rules(PRESETS, with_present=preset is None),
    ]
    values = {row.name: getattr(present, row.name) for row in rows} | {"rules": preset or ""}
    return OrderForm(_("Play now"), rows, values, lambda: requests.SetPlayNow(**_fields(values)))


def tournament(presets: Iterable[str], with_on_timeout: bool) -> Form:
    order = requests.OpenTournament
    rows = [
        forms.number(order, "rounds", _("Rounds"), range(1, 7)),
        forms.number(order, "deals", _("Deals in a round"), range(1, 7)),
        *(row for row in forms.clock(order) if with_on_timeout or row.name != "on_timeout"),
        forms.level(),
        _rules(name for name in presets if PRESETS[name].players == len(PARTNERSHIPS)),
    ]
    usual = order()
    values = {row.name: getattr(usual, row.name) for row in rows} | {"rules": "default"}
    return OrderForm(_("Open a tournament"), rows, values, lambda: order(**_fields(values)))
