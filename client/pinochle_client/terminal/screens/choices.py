"""The box in which a move is being chosen."""

from functools import partial

from pinochle_client.model.choices import BidChoice, Choice, GiveChoice, TrumpChoice
from pinochle_client.terminal.screens import cards
from pinochle_client.terminal.screens.felt import CENTRE_WIDTH
from pinochle_client.terminal.screens.forecasts import Forecasts, odds
from pinochle_client.terminal.widgets.canvas import Button, Canvas
from pinochle_client.text import words
from pinochle_client.text.i18n import _
from pinochle_protocol import requests


def _draw_bid(felt: Canvas, choice: BidChoice, forecasts: Forecasts | None) -> None:
    box = felt.centred(CENTRE_WIDTH, 8).framed("panel", _("Your bid"))
    passing = Button("pass", _("Pass (p)"), choice.pass_turn)
    if choice.legal.min_bid is None:
        box.paragraph(0, _("No higher bid exists."), align="centre")
        box.buttons(5, [passing], "centre", focusable=False)
        return
    box.write(0, choice.least, "faint", "centre")
    row = box.area((box.width - 19) // 2, 1, 19, 1)
    row.buttons(0, [Button("less", "-", partial(choice.step, -1))], focusable=False)
    row.area(6, 0, 7).filled("entry").write(0, f" {choice.typed}_", "strong")
    row.buttons(0, [Button("more", "+", partial(choice.step, 1))], "right", focusable=False)
    if forecasts:
        box.lines(2, odds(choice.rules, forecasts, choice.amount, box.width), align="centre")
    box.write(4, choice.meaning(choice.amount), "key", "centre")
    bidding = Button("bid", _("Bid"), choice.bid)
    box.buttons(5, [bidding, passing] if choice.legal.can_pass else [bidding], "centre", focusable=False)


def _draw_trump(felt: Canvas, choice: TrumpChoice, forecasts: Forecasts | None) -> None:
    box = felt.centred(CENTRE_WIDTH, 7 if forecasts else 6).framed("panel", _("Choose trump"))
    box.write(4, choice.key_to_chances, "faint", "centre")
    for row, suit in enumerate(choice.suits):
        text = [cards.suit_label(suit, " ", " "), ("", f" {words.suit_name(suit):<8}")]
        if forecasts and choice.contract:
            text.append(("", f" {forecasts[suit].chance(choice.contract):>4.0%}"))
        name = partial(choice.make, requests.Trump(choice.turn, suit))
        box.buttons(row, [Button(suit, text, name, suit == choice.suit)], "centre", focusable=False)


def draw_choice(felt: Canvas, choice: Choice, forecasts: Forecasts | None) -> None:
    match choice:
        case BidChoice():
            _draw_bid(felt, choice, forecasts)
        case TrumpChoice():
            _draw_trump(felt, choice, forecasts)
        case GiveChoice():
            box = felt.centred(CENTRE_WIDTH, 5).framed("panel", choice.title)
            box.write(0, choice.progress, align="centre")
            box.buttons(2, [Button("give", choice.verb + " (Enter)", choice.give)], "centre", focusable=False)
