"""The move that is being chosen: in a box on the table or, in a small window, on two lines."""

from collections.abc import Callable

from pinochle_client.model.action import Action
from pinochle_client.model.game.screen import BidPanel, GivePanel, TrumpPanel
from pinochle_client.terminal.screens import blocks, cards
from pinochle_client.terminal.screens.felt import CENTRE_WIDTH
from pinochle_client.terminal.widgets.canvas import Button, Canvas
from pinochle_client.terminal.widgets.text import Span, Text
from pinochle_client.text.i18n import _

Panel = BidPanel | TrumpPanel | GivePanel
Doing = Callable[[Action], Callable[[], object]]


def _pass_button(panel: BidPanel, doing: Doing) -> list[Button]:
    return [Button("pass", f"{panel.passing.label} (p)", doing(panel.passing))] if panel.passing else []


def _step_buttons(panel: BidPanel, doing: Doing) -> tuple[Button, Button]:
    return Button("less", "-", doing(panel.lower)), Button("more", "+", doing(panel.higher))


def _odds(panel: BidPanel) -> list[Span]:
    outlook = panel.outlook
    return [cards.suit_label(outlook.suit, " ", " "), ("strong", " " + outlook.text)] if outlook else []


def _suit_buttons(panel: TrumpPanel, doing: Doing, named: bool) -> list[Button]:
    buttons = []
    for option in panel.options:
        label = [cards.suit_label(option.suit)]
        if named:
            label = [cards.suit_label(option.suit, " ", " "), ("", f" {option.pick.label:<8}")]
        if option.chance:
            label.append(("", option.chance.rjust(5 if named else 4)))
        buttons.append(Button(option.suit, label, doing(option.name_it), option.pick.look == "chosen"))
    return buttons


def in_brief(panel: Panel | None, doing: Doing) -> tuple[Text, list[Button]]:
    """For a small window: a line about the move being chosen, and its buttons."""
    match panel:
        case BidPanel() if not panel.least:
            return _("No higher bid exists."), _pass_button(panel, doing)
        case BidPanel():
            less, more = _step_buttons(panel, doing)
            typed = [("", _("Bid")), ("", " "), ("entry strong", f"{panel.typed}_".ljust(5))]
            line = [
                ("key", panel.meaning) if panel.meaning else ("faint", panel.least),
                ("", " "),
                *_odds(panel),
            ]
            return line, [less, Button("bid", typed, doing(panel.bid)), more, *_pass_button(panel, doing)]
        case TrumpPanel():
            return panel.key_to_chances or _("Choose trump"), _suit_buttons(panel, doing, named=False)
        case GivePanel():
            return panel.progress, [Button("give", f"{panel.give.label} (Enter)", doing(panel.give))]
    return "", []


def _draw_bid(felt: Canvas, panel: BidPanel, doing: Doing) -> None:
    box = felt.centred(CENTRE_WIDTH, 8).framed("panel", _("Your bid"))
    if not panel.least:
        box.paragraph(0, _("No higher bid exists."), align="centre")
        box.buttons(5, _pass_button(panel, doing), "centre", focusable=False)
        return
    box.write(0, panel.least, "faint", "centre")
    row = box.area((box.width - 19) // 2, 1, 19, 1)
    less, more = _step_buttons(panel, doing)
    row.buttons(0, [less], focusable=False)
    row.area(6, 0, 7).filled("entry").write(0, f" {panel.typed}_", "strong")
    row.buttons(0, [more], "right", focusable=False)
    if panel.outlook:
        box.lines(2, [blocks.histogram(panel.outlook.histogram), _odds(panel)], align="centre")
    box.write(4, panel.meaning, "key", "centre")
    buttons = [Button("bid", _("Bid"), doing(panel.bid)), *_pass_button(panel, doing)]
    box.buttons(5, buttons, "centre", focusable=False)


def draw_choice(felt: Canvas, panel: Panel | None, doing: Doing) -> None:
    match panel:
        case BidPanel():
            _draw_bid(felt, panel, doing)
        case TrumpPanel():
            box = felt.centred(CENTRE_WIDTH, 7 if panel.key_to_chances else 6).framed(
                "panel", _("Choose trump")
            )
            box.write(4, panel.key_to_chances, "faint", "centre")
            for row, button in enumerate(_suit_buttons(panel, doing, named=True)):
                box.buttons(row, [button], "centre", focusable=False)
        case GivePanel():
            box = felt.centred(CENTRE_WIDTH, 5).framed("panel", panel.title)
            progress, buttons = in_brief(panel, doing)
            box.write(0, progress, align="centre")
            box.buttons(2, buttons, "centre", focusable=False)
