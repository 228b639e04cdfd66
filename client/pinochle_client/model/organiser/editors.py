"""The organiser's editors: the options of Play now, and a new tournament's."""

from collections.abc import Iterable
from typing import Any

from pinochle_client.model.common import settings
from pinochle_client.model.editor import Editor, Row, Value, number_row
from pinochle_client.text import house_rules
from pinochle_client.text.i18n import _
from pinochle_protocol import requests
from pinochle_protocol.house import PRESETS
from pinochle_protocol.view import PARTNERSHIPS, Options


def _rules_row(presets: Iterable[str], with_present: bool = False) -> Row:
    names: dict[Value, str] = {name: house_rules.presets()[name][0] for name in presets}
    return Row("rules", _("House rules"), {"": _("as they are"), **names} if with_present else names)


def _fields(values: dict[str, Value]) -> dict[str, Any]:
    return {**values, "rules": {"preset": values["rules"]} if values["rules"] else None}


def play_now(present: Options) -> Editor:
    preset = house_rules.preset_name(present.rules)
    rows = [*settings.table_rows(requests.SetPlayNow), _rules_row(PRESETS, with_present=preset is None)]
    values = {row.name: getattr(present, row.name) for row in rows} | {"rules": preset or ""}
    return Editor(
        _("Play now"), rows, values, lambda: requests.SetPlayNow(**_fields(values)), hides_turn=True
    )


def tournament(mixer: bool) -> Editor:
    order = requests.OpenTournament
    rows = [
        number_row(order, "minutes", _("Minutes"), (0, 30, 45, 60, 90, 120), _("go by rounds")),
        number_row(order, "rounds", _("Rounds"), range(1, 7)),
        number_row(order, "deals", _("Deals in a round"), range(1, 7)),
        *settings.clock_rows(order),
        settings.speed_row(),
        settings.level_row(),
        _rules_row(name for name in PRESETS if PRESETS[name].players == len(PARTNERSHIPS)),
    ]
    values = {row.name: getattr(order(), row.name) for row in rows} | {"rules": "default"}
    title = _("Open a mixer") if mixer else _("Open a tournament")
    return Editor(title, rows, values, lambda: order(mixer=mixer, **_fields(values)), hides_turn=True)
