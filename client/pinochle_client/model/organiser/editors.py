"""The organiser's editors: the options of Play now, and a new tournament's."""

from collections.abc import Sequence
from typing import Any

from pinochle_client.model.common import settings
from pinochle_client.model.editor import Editor, Row, Value, number_row
from pinochle_client.text import house_rules
from pinochle_client.text.i18n import _
from pinochle_protocol import requests
from pinochle_protocol.house import PRESETS, NamedRules, Rules, changed, without_redeals
from pinochle_protocol.view import PARTNERSHIPS, Options

Games = dict[Value, Rules]


def _games(saved: Sequence[NamedRules]) -> Games:
    return dict([*PRESETS.items(), *((each.name, each.rules) for each in saved)])


def _rules_row(games: Games, with_present: bool = False) -> Row:
    titles: dict[Value, str] = {name: title for name, (title, _about) in house_rules.presets().items()}
    names = {name: titles.get(name, str(name)) for name in games}
    return Row("rules", _("House rules"), {"": _("as they are"), **names} if with_present else names)


def _fields(values: dict[str, Value], games: Games) -> dict[str, Any]:
    return {**values, "rules": changed(games[values["rules"]]) if values["rules"] else None}


def play_now(present: Options, saved: Sequence[NamedRules]) -> Editor:
    games = _games(saved)
    chosen = next((name for name, rules in games.items() if rules == present.rules), "")
    rows = [*settings.table_rows(requests.SetPlayNow), _rules_row(games, with_present=not chosen)]
    values = {row.name: getattr(present, row.name) for row in rows} | {"rules": chosen}
    return Editor(
        _("Play now"), rows, values, lambda: requests.SetPlayNow(**_fields(values, games)), hides_turn=True
    )


class _TournamentEditor(Editor):
    """Under the chosen rules, it says which of them would be left out."""

    games: Games

    def change(self, name: str, value: Value) -> None:
        super().change(name, value)
        if name == "rules":
            why = house_rules.not_in_tournaments(self.games[value])
            note = why and f"{why} {_('Save to go on without that.')}"
            self.rows = [row._replace(note=note) if row.name == name else row for row in self.rows]


def tournament(mixer: bool, saved: Sequence[NamedRules]) -> Editor:
    games = {name: rules for name, rules in _games(saved).items() if rules.players == len(PARTNERSHIPS)}
    playable = {name: without_redeals(rules) for name, rules in games.items()}
    order = requests.OpenTournament
    rows = [
        number_row(order, "minutes", _("Minutes"), (0, 30, 45, 60, 90, 120), _("go by rounds")),
        number_row(order, "rounds", _("Rounds"), range(1, 7)),
        number_row(order, "deals", _("Deals in a round"), range(1, 7)),
        *settings.clock_rows(order),
        settings.speed_row(),
        settings.level_row(),
        _rules_row(games),
    ]
    values = {row.name: getattr(order(), row.name) for row in rows} | {"rules": "default"}
    title = _("Open a mixer") if mixer else _("Open a tournament")
    editor = _TournamentEditor(
        title, rows, values, lambda: order(mixer=mixer, **_fields(values, playable)), hides_turn=True
    )
    editor.games = games
    return editor
