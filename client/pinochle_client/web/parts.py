"""Which macro draws each part of the page, and from which values. A part whose values stay is not redrawn."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple, assert_never

from pinochle_client.model.action import Action, Dialog
from pinochle_client.model.common.chat import ChatBox
from pinochle_client.model.editor import Editor
from pinochle_client.model.game.screen import GameScreen
from pinochle_client.model.history.replay import Replay
from pinochle_client.model.lobby.screen import LobbyScreen
from pinochle_client.model.page import Page
from pinochle_client.model.player import Player
from pinochle_client.model.questions import Question, TextQuestion
from pinochle_client.model.seating.screen import SeatingScreen
from pinochle_client.model.visit import Screen
from pinochle_client.text.i18n import _
from pinochle_client.web import drawing
from pinochle_protocol.cards import Card

NAMES = ("top", "main", "panel", "hand", "tools", "aside", "notice", "dialog")


class Part(NamedTuple):
    macro: str
    values: tuple[object, ...]

    def markup(self) -> str:
        values = (each.markup() if isinstance(each, Part) else each for each in self.values)
        return drawing.markup(self.macro, *values)


def part(macro: str, *values: object) -> Part:
    return Part(macro, values)


def _icons(player: Player, menu: Action) -> list[tuple[Action, str]]:
    settings = player.settings
    label = _("Turn the sound off") if settings.bell else _("Turn the sound on")
    sound = Action("sound", label, partial(settings.change, bell=not settings.bell), harmless=True)
    return [(sound, "sound" if settings.bell else "muted"), (menu, "menu")]


def _noted(screen: GameScreen, kitty_in_sight: bool) -> Sequence[tuple[str, Sequence[Card]]]:
    """The few cards to show above the table, with their titles."""
    if screen.report or kitty_in_sight:
        return ()
    if screen.facts.last_trick:
        return [(_("Last trick"), screen.facts.last_trick)]
    return screen.facts.cards_of_note


def _of_game(player: Player, screen: GameScreen, icons: Sequence[tuple[Action, str]]) -> dict[str, Part]:
    chat = player.known.chat
    controls = screen.controls
    # While someone else chooses trump, the middle is the kitty's.
    by_trump = () if screen.felt.kitty and not screen.my_turn else screen.by_trump
    noted = _noted(screen, bool(screen.felt.kitty) and not by_trump)
    # Where there are no totals, the top of the page has the first heading.
    headings = screen.header.facts if screen.header.totals else screen.header.facts[1:]
    remarks = chat.newest(5, player.view.table)
    table = headings, screen.felt, screen.facts, noted, by_trump, screen.report, not player.in_tutorial
    asked = controls.question or screen.awaiting_others, controls.answers
    choosing = controls.steps, screen.my_turn, screen.panel, screen.how_by_touch
    return {
        "top": part("game.top", screen.header, screen.clock, icons),
        "main": part("game.main", *table, remarks[-1:], chat.count),
        "panel": part("game.panel", *asked, screen.lesson, screen.prompt, *choosing),
        "hand": part("game.hand", screen.hand, screen.why_no_hand),
        "aside": part("game.aside", headings, screen.facts.points, screen.facts.auction, remarks),
    }


def of_screen(player: Player, screen: Screen) -> dict[str, Part]:
    icons = _icons(player, screen.controls.menu)
    tools = {"tools": part("bits.buttons", screen.controls.tools)}
    match screen:
        case LobbyScreen():
            return tools | {
                "top": part("lobby.top", screen.name, screen.change_name, icons),
                "main": part("lobby.main", screen, player.known.chat.newest(3)),
            }
        case SeatingScreen():
            return tools | {
                "top": part("seating.top", screen.name, screen.id, icons),
                "main": part("seating.main", screen.chairs, player.known.chat.newest(1, screen.id)),
                "panel": part("seating.panel", screen),
            }
        case GameScreen():
            return tools | _of_game(player, screen, icons)
    assert_never(screen)


def _body(player: Player, dialog: Dialog, unsent: str) -> Part:
    match dialog:
        case Question():
            answers = [
                replace(each, does=partial(player.answer, dialog, each), look="", harmless=False)
                for each in dialog.answers
            ]
            return part("dialogs.question", dialog.text, answers)
        case TextQuestion():
            return part("dialogs.text_question", dialog.text)
        case Editor():
            fields = [(row, dialog.text(row), dialog.problems.get(row.name)) for row in dialog.rows]
            save = Action("save", _("Save"), partial(player.save, dialog), look="primary")
            return part("dialogs.editor", fields, [save])
        case ChatBox():
            return part("dialogs.chat", player.known.chat.newest(50), unsent, dialog.actions())
        case Replay() if step := dialog.shown():
            return part("dialogs.replay", step, dialog.actions())
    assert isinstance(dialog, Page)
    return part("dialogs.page", dialog.blocks(), dialog.actions())


def of_dialog(player: Player, dialog: Dialog, unsent: str) -> Part:
    """`unsent` is a remark that was refused, so that it need not be typed again."""
    body = _body(player, dialog, unsent)
    close = Action("close", _("Close"), partial(player.close, dialog), ("escape", *dialog.opened_by))
    label = dialog.title or getattr(dialog, "text", "")
    return part(
        "dialogs.frame", body.macro.split(".")[1], len(player.dialogs), dialog.title, label, close, body
    )


def entry(
    player: Player, dialog: Dialog, name: str, give_back: Callable[[str], object]
) -> Callable[[str], object]:
    """What takes the text of the dialog's field of that name."""
    match dialog:
        case TextQuestion() if name == "answer":
            return lambda text: player.answer(dialog, dialog.answer(text))
        case Editor() if row := dialog.row(name):
            return partial(dialog.enter, row)
        case ChatBox() if name == "remark":
            give_back("")
            return lambda text: dialog.send(text, give_back) if text.strip() else None
    return lambda text: None
