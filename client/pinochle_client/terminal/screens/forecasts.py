"""Forecasts on screen: beside the bid being typed, in the sidebar, and in a hand's review."""

from collections.abc import Mapping, Sequence

from pinochle_client.model.turn import in_suit_order, likely_range, outlook, spread
from pinochle_client.terminal.screens import cards
from pinochle_client.terminal.widgets.text import Span, Text, columns, wrap
from pinochle_client.text import results, sides
from pinochle_client.text.i18n import _
from pinochle_client.text.scale import points
from pinochle_protocol.cards import Suit
from pinochle_protocol.forecast import Forecast, ReviewedBid, best_suit
from pinochle_protocol.house import Rules
from pinochle_protocol.view import View

Forecasts = Mapping[Suit, Forecast]

_BARS = " ▁▂▃▄▅▆▇█"


def histogram(rules: Rules, forecast: Forecast, bid: int | None, width: int) -> list[Span]:
    """One line of bars between two figures. Those that would make the bid stand out."""
    edges, heights = spread(forecast, width - 10)
    drawn = [
        ("key" if edge >= (bid or 0) else "faint", _BARS[round(height * 8)])
        for edge, height in zip(edges, heights, strict=True)
    ]
    return [
        ("faint", f"{points(rules, edges.start):>4} "),
        *drawn,
        ("faint", f" {points(rules, edges.stop):<4}"),
    ]


def odds(rules: Rules, forecasts: Forecasts, bid: int | None, width: int) -> list[Text]:
    suit = best_suit(forecasts, bid)
    forecast = forecasts[suit]
    text = outlook(rules, forecast, bid)
    return [
        histogram(rules, forecast, bid, width),
        [cards.suit_label(suit, " ", " "), ("strong", " " + text)],
    ]


def by_trump(rules: Rules, forecasts: Forecasts) -> list[Text]:
    widths = (6, -6, -10)
    lines: list[Text] = [columns([_("Trump"), _("meld"), _("forecast")], widths, "title")]
    for suit, each in in_suit_order(forecasts):
        label = [cards.suit_label(suit, " ", " ")]
        lines.append(columns([label, points(rules, each.meld), likely_range(rules, each)], widths))
    return lines


def review_lines(view: View, bids: Sequence[ReviewedBid], width: int) -> list[Text]:
    assert view.last_hand
    beside = width >= 68  # whether the histograms fit beside the figures
    widths = (14, -5, -4, -7, -10, -8, width - 48) if beside else (width - 28, -4, -2, -5, -10, -7, 0)
    heads = [_("bidder"), _("bid"), "", _("meld"), _("forecast"), _("chance"), ""]
    lines: list[Text] = [
        *wrap(results.account(view, view.last_hand), width),
        "",
        columns(heads, widths, "faint"),
    ]
    for bid in bids:
        each, rules = bid.forecast, view.rules
        call = [sides.who(view, bid.seat), points(rules, bid.amount), [cards.suit_label(bid.suit)]]
        figures = [points(rules, each.meld), points(rules, each.median), f"{each.chance(bid.amount):.0%}"]
        bars = [("", " "), *histogram(rules, each, bid.amount, width - 49 if beside else width - 1)]
        lines.append(columns([*call, *figures, bars if beside else []], widths))
        lines += [] if beside else [bars]
    return lines
