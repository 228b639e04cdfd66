"""Forecasts on screen: beside the bid being typed, in the sidebar, and in a hand's review."""

from collections.abc import Mapping, Sequence

from pinochle_client.model.turn import SUIT_ORDER, best_suit, outlook, spread
from pinochle_client.terminal.screens import cards
from pinochle_client.terminal.widgets.text import Span, Text, columns, wrap
from pinochle_client.text import words
from pinochle_client.text.i18n import _
from pinochle_protocol.cards import Suit
from pinochle_protocol.forecast import Forecast, ReviewedBid
from pinochle_protocol.view import View

Forecasts = Mapping[Suit, Forecast]

_BARS = " ▁▂▃▄▅▆▇█"


def histogram(forecast: Forecast, bid: int | None, width: int) -> list[Span]:
    """One line of bars between two figures. Those that would make the bid stand out."""
    edges, heights = spread(forecast, width - 10)
    drawn = [
        ("key" if edge >= (bid or 0) else "faint", _BARS[round(height * 8)])
        for edge, height in zip(edges, heights, strict=True)
    ]
    return [("faint", f"{edges.start:>4} "), *drawn, ("faint", f" {edges.stop:<4}")]


def odds(forecasts: Forecasts, bid: int | None, width: int) -> list[Text]:
    suit = best_suit(forecasts, bid)
    forecast = forecasts[suit]
    text = outlook(forecast, bid)
    return [histogram(forecast, bid, width), [cards.suit_label(suit, " ", " "), ("strong", " " + text)]]


def by_trump(forecasts: Forecasts) -> list[Text]:
    widths = (6, -6, -10)
    lines: list[Text] = [columns([_("Trump"), _("meld"), _("forecast")], widths, "title")]
    for suit in SUIT_ORDER:
        each, label = forecasts[suit], [cards.suit_label(suit, " ", " ")]
        lines.append(columns([label, each.meld, f"{each.low}-{each.high}"], widths))
    return lines


def review_lines(view: View, bids: Sequence[ReviewedBid], width: int) -> list[Text]:
    assert view.last_hand
    beside = width >= 68  # whether the histograms fit beside the figures
    widths = (14, -5, -4, -7, -10, -8, width - 48) if beside else (width - 28, -4, -2, -5, -10, -7, 0)
    heads = [_("bidder"), _("bid"), "", _("meld"), _("forecast"), _("chance"), ""]
    lines: list[Text] = [
        *wrap(words.verdict(view, view.last_hand), width),
        "",
        columns(heads, widths, "faint"),
    ]
    for bid in bids:
        each, call = bid.forecast, [words.who(view, bid.seat), bid.amount, [cards.suit_label(bid.suit)]]
        figures = [each.meld, each.median, f"{each.chance(bid.amount):.0%}"]
        bars = [("", " "), *histogram(each, bid.amount, width - 49 if beside else width - 1)]
        lines.append(columns([*call, *figures, bars if beside else []], widths))
        lines += [] if beside else [bars]
    return lines
