"""Editing a player's own settings, and the rows that editors of a table's options share."""

from collections.abc import Collection
from functools import partial
from typing import get_args

from msgspec import Struct

from pinochle_client.model.action import Action, shortcut
from pinochle_client.model.editor import Editor, Row, Value, number_row, switch_row
from pinochle_client.model.player import Player
from pinochle_client.profile.settings import Settings
from pinochle_client.text import i18n, words
from pinochle_client.text.i18n import _
from pinochle_protocol.fields import Level, Speed


def level_row() -> Row:
    return Row("level", _("Bots"), {each: words.level_name(each) for each in get_args(Level)})


def speed_row() -> Row:
    return Row("speed", _("Speed"), {each: words.speed_name(each) for each in get_args(Speed)})


def _outcomes() -> dict[Value, str]:
    return {"forfeit": _("that side forfeits"), "bot": _("a bot plays")}


def clock_rows(request: type[Struct]) -> list[Row]:
    return [
        number_row(request, "turn_seconds", _("Seconds a turn"), (0, 15, 30, 45, 60, 120), _("no clock")),
        Row("on_timeout", _("When time runs out"), _outcomes()),
    ]


def table_rows(request: type[Struct]) -> list[Row]:
    return [
        *clock_rows(request),
        number_row(
            request, "grace_seconds", _("Seconds of grace for a dropped player"), (0, 30, 60, 120, 300)
        ),
        Row("on_away", _("When time runs out for someone away"), _outcomes()),
        switch_row("hints", _("Hints and forecasts")),
        speed_row(),
    ]


def settings_editor(settings: Settings, without: Collection[str] = ()) -> Editor:
    rows = [
        Row("language", _("Language"), {code: i18n.name_of(code) for code in i18n.languages()}),
        switch_row("colour", _("Colour")),
        switch_row("four_colours", _("A colour for each suit")),
        switch_row("letters", _("Letters in place of symbols")),
        switch_row("bell", _("Ring the bell on my turn")),
        switch_row("title", _("Show my turn in the window's title")),
        switch_row("auto_play", _("Play my only legal card for me")),
        switch_row("low_first", _("Low cards first in my hand")),
        switch_row("trump_first", _("Trump first in my hand")),
        switch_row("beginner", _("I am new: seat me at learning tables")),
        switch_row("lessons", _("While I am new, explain as I play")),
        level_row(),
    ]
    rows = [row for row in rows if row.name not in without]
    values = {row.name: getattr(settings, row.name) for row in rows}

    def save() -> None:
        settings.change(**{name: new for name, new in values.items() if new != getattr(settings, name)})

    return Editor(_("Settings"), rows, values, save)


def open_settings(player: Player) -> Action:
    editor = partial(settings_editor, player.settings, player.unused_settings)
    return Action("settings", _("Settings"), editor, ("o", "f9"), harmless=True)


def lessons_switch(player: Player) -> Action:
    def switch(word: str) -> None:
        settings_editor(player.settings).save_typed(["lessons"], word)
        player.session.say(_("Done."))

    return shortcut("lessons on|off", _("While I am new, explain as I play"), switch)
