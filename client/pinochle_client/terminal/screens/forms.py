"""The forms: a player's own settings, and a table's."""

from typing import get_args

from msgspec.structs import asdict

from pinochle_client.net.session import Session
from pinochle_client.terminal.widgets.form import Form, Row, number, switch
from pinochle_client.terminal.widgets.shell import Shell
from pinochle_client.text import house_rules, i18n, words
from pinochle_client.text.i18n import _
from pinochle_protocol import requests
from pinochle_protocol.house import PRESETS


def open_settings(shell: Shell) -> None:
    rows = [
        Row("language", _("Language"), {code: i18n.name_of(code) for code in i18n.languages()}),
        switch("colour", _("Colour")),
        switch("four_colours", _("A colour for each suit")),
        switch("letters", _("Letters in place of symbols")),
        switch("bell", _("Ring the bell on my turn")),
        switch("title", _("Show my turn in the window's title")),
        switch("auto_play", _("Play my only legal card for me")),
        Row("level", _("Bots"), {level: words.level_name(level) for level in get_args(requests.Level)}),
    ]
    values = {row.name: getattr(shell.settings, row.name) for row in rows}

    def save() -> None:
        shell.settings.change(
            **{name: new for name, new in values.items() if new != vars(shell.settings)[name]}
        )
        form.close()

    shell.open(form := Form(shell, _("Settings"), rows, values, save))


def open_table_options(shell: Shell, session: Session) -> None:
    assert session.view
    rows = [
        number("turn_seconds", _("Seconds a turn"), (0, 15, 30, 45, 60, 120), _("no clock")),
        Row(
            "on_timeout",
            _("When time runs out"),
            {"forfeit": _("the team forfeits"), "bot": _("a bot plays")},
        ),
        number("grace_seconds", _("Seconds of grace for a dropped player"), (0, 30, 60, 120, 300)),
        switch("hints", _("Hints and forecasts")),
    ]
    values = {row.name: asdict(session.view.options)[row.name] for row in rows}

    async def save() -> None:
        await session.ask(requests.Configure(**values))
        form.close()

    shell.open(form := Form(shell, _("Table options"), rows, values, lambda: shell.start(save())))


class RulesForm(Form):
    def __init__(self, shell: Shell, session: Session) -> None:
        assert session.view
        labels, rules = house_rules.labels(), session.view.options.rules
        special = [
            number("target", labels["target"], (500, 1000, 1200, 1500, 2000)),
            number("min_bid", labels["min_bid"], (10, 100, 150, 200, 250, 300)),
            Row("pass_cards", labels["pass_cards"], {0: "0", 3: "3", 4: "4"}),
            Row("counters", labels["counters"], house_rules.COUNTERS),
        ]
        rows = {name: switch(name, label) for name, label in labels.items()} | {
            row.name: row for row in special
        }
        presets = Row("preset", _("Start from"), {name: name for name in PRESETS})
        values = {"preset": house_rules.preset_name(rules) or "default", **asdict(rules)}
        super().__init__(
            shell, _("House rules"), [presets, *rows.values()], values, lambda: shell.start(self._save())
        )
        self.session = session

    def change(self, name: str, value: object) -> None:
        super().change(name, value)
        if name == "preset":
            self.values.update(asdict(PRESETS[str(value)]))

    async def _save(self) -> None:
        await self.session.ask(requests.Configure(rules=self.values))
        self.close()
