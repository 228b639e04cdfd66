"""The move that is being chosen: in a box on the table or, in a small window, on two lines."""

from collections.abc import Iterator
from functools import partial

from pinochle_client.model.choices import BidChoice, Choice, GiveChoice, TrumpChoice
from pinochle_client.terminal.screens import cards
from pinochle_client.terminal.screens.felt import CENTRE_WIDTH
from pinochle_client.terminal.screens.forecasts import Forecasts, odds
from pinochle_client.terminal.widgets.canvas import Button, Canvas
from pinochle_client.terminal.widgets.text import Text, spans
from pinochle_client.text import words
from pinochle_client.text.i18n import _
from pinochle_protocol import requests


def _pass_button(choice: BidChoice) -> list[Button]:
    return [Button("pass", _("Pass (p)"), choice.pass_turn)] if choice.legal.can_pass else []


def _step_buttons(choice: BidChoice) -> tuple[Button, Button]:
    return Button("less", "-", partial(choice.step, -1)), Button("more", "+", partial(choice.step, 1))


def _suit_buttons(choice: TrumpChoice, forecasts: Forecasts | None, named: bool) -> Iterator[Button]:
    for suit in choice.suits:
        label = [cards.suit_label(suit)]
        if named:
            label = [cards.suit_label(suit, " ", " "), ("", f" {words.suit_name(suit):<8}")]
        if forecasts and choice.contract:
            label.append(("", f"{forecasts[suit].chance(choice.contract):>{5 if named else 4}.0%}"))
        name_it = partial(choice.make, requests.Trump(choice.turn, suit))
        yield Button(suit, label, name_it, suit == choice.suit)


def in_brief(choice: Choice | None, forecasts: Forecasts | None) -> tuple[Text, list[Button]]:
    """For a small window: a line about the move being chosen, and its buttons."""
    match choice:
        case BidChoice() if choice.legal.min_bid is None:
            return _("No higher bid exists."), _pass_button(choice)
        case BidChoice():
            meaning, (less, more) = choice.meaning(choice.amount), _step_buttons(choice)
            chance = odds(choice.rules, forecasts, choice.amount, 20)[1] if forecasts else []
            typed = [("", _("Bid")), ("", " "), ("entry strong", f"{choice.typed}_".ljust(5))]
            line = [("key", meaning) if meaning else ("faint", choice.least), ("", " "), *spans(chance)]
            return line, [less, Button("bid", typed, choice.bid), more, *_pass_button(choice)]
        case TrumpChoice():
            title = choice.key_to_chances if forecasts else _("Choose trump")
            return title, [*_suit_buttons(choice, forecasts, named=False)]
        case GiveChoice():
            return choice.progress, [Button("give", choice.verb + " (Enter)", choice.give)]
    return "", []


def _draw_bid(felt: Canvas, choice: BidChoice, forecasts: Forecasts | None) -> None:
    box = felt.centred(CENTRE_WIDTH, 8).framed("panel", _("Your bid"))
    if choice.legal.min_bid is None:
        box.paragraph(0, _("No higher bid exists."), align="centre")
        box.buttons(5, _pass_button(choice), "centre", focusable=False)
        return
    box.write(0, choice.least, "faint", "centre")
    row, (less, more) = box.area((box.width - 19) // 2, 1, 19, 1), _step_buttons(choice)
    row.buttons(0, [less], focusable=False)
    row.area(6, 0, 7).filled("entry").write(0, f" {choice.typed}_", "strong")
    row.buttons(0, [more], "right", focusable=False)
    if forecasts:
        box.lines(2, odds(choice.rules, forecasts, choice.amount, box.width), align="centre")
    box.write(4, choice.meaning(choice.amount), "key", "centre")
    box.buttons(5, [Button("bid", _("Bid"), choice.bid), *_pass_button(choice)], "centre", focusable=False)


def draw_choice(felt: Canvas, choice: Choice, forecasts: Forecasts | None) -> None:
    match choice:
        case BidChoice():
            _draw_bid(felt, choice, forecasts)
        case TrumpChoice():
            box = felt.centred(CENTRE_WIDTH, 7 if forecasts else 6).framed("panel", _("Choose trump"))
            box.write(4, choice.key_to_chances, "faint", "centre")
            for row, button in enumerate(_suit_buttons(choice, forecasts, named=True)):
                box.buttons(row, [button], "centre", focusable=False)
        case GiveChoice():
            box = felt.centred(CENTRE_WIDTH, 5).framed("panel", choice.title)
            progress, buttons = in_brief(choice, forecasts)
            box.write(0, progress, align="centre")
            box.buttons(2, buttons, "centre", focusable=False)
