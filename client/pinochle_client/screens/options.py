"""The forms: a player's own settings, and a table's."""

from typing import get_args

from msgspec.structs import asdict

from pinochle_client import i18n, words
from pinochle_client.i18n import _
from pinochle_client.session import Session
from pinochle_client.ui.form import Form, Row, number, switch
from pinochle_client.ui.shell import Shell
from pinochle_protocol import requests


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
