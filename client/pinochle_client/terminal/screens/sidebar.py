"""Beside the table: the contract, the points so far, the last trick and the auction."""

from collections.abc import Sequence

from pinochle_client.model.game.felt import Call, Facts
from pinochle_client.model.game.screen import ByTrump
from pinochle_client.terminal.screens import cards
from pinochle_client.terminal.widgets.canvas import Canvas
from pinochle_client.terminal.widgets.text import Span, Text, columns, flow, folded, shortened, width_of
from pinochle_client.text import words
from pinochle_client.text.i18n import _
from pinochle_protocol.cards import Card


def trump_line(suit: str) -> Text:
    return [("strong", _("Trump") + " "), cards.suit_label(suit, " ", f" {words.suit_name(suit)} ")]


def noted(title: str, held: Sequence[Card], width: int) -> list[list[Span]]:
    """In pieces for `flow`. The cards stay together if a line can hold them."""
    together = cards.labels(held)
    pieces = [together] if width_of(together) <= width else [[cards.label(card)] for card in held]
    return [[("title", title)], *pieces]


def _contract(facts: Facts, width: int) -> list[Text]:
    lines = folded([[("strong", facts.contract)]], width)
    if facts.trump:
        lines.append(trump_line(facts.trump))
    if facts.points:
        widths = (width - 17, -5, -7, -5)
        lines.append(columns(["", _("meld"), _("tricks"), _("sum")], widths, "faint"))
        lines += [*(columns(row, widths) for row in facts.points), facts.progress]
    return lines


def _auction(calls: Sequence[Call], width: int, rows: int, is_over: bool) -> list[Text]:
    if rows > len(calls) or not is_over:
        lines = [columns([call.name, call.text], (width - 6, -6)) for call in calls]
    else:
        lines = flow(
            [f"{shortened(call.name, 6)} {call.text}" for call in calls if not call.passed], width, ", "
        )
    hidden = len(lines) - (rows - 1)
    return [[("title", _("Auction") + (" …" if hidden > 0 else ""))], *lines[max(0, hidden) :]]


def _by_trump(rows: Sequence[ByTrump]) -> list[Text]:
    signs = {row.suit: cards.suit_label(row.suit, " ", " ") for row in rows}
    if any(row.likely for row in rows):
        widths = (6, -6, -10)
        heads = columns([_("Trump"), _("meld"), _("forecast")], widths, "title")
        return [heads, *(columns([[signs[row.suit]], row.meld, row.likely], widths) for row in rows)]
    figures = [span for row in rows for span in (signs[row.suit], ("strong", f" {row.meld:<5}"))]
    return [[("title", _("Your melds, by trump"))], figures[:4], figures[4:]] if rows else []


def draw_sidebar(canvas: Canvas, facts: Facts, by_trump: Sequence[ByTrump] = ()) -> None:
    """The auction gets what room is left."""
    foot = _by_trump(by_trump)
    for title, held in facts.cards_of_note:
        foot += flow(noted(title, held, canvas.width), canvas.width)
    lines: list[Text] = [*_contract(facts, canvas.width), ""] if facts.contract else []
    if facts.last_trick:
        lines += [[("title", _("Last trick"))], cards.labels(facts.last_trick), facts.last_winner, ""]
    if len(lines) + len(foot) > canvas.height + 1:
        lines = [line for line in lines if line]
    room = canvas.height - len(lines) - len(foot) - bool(foot)
    canvas.lines(
        0, lines + (_auction(facts.auction, canvas.width, room, bool(facts.trump)) if room > 1 else [])
    )
    canvas.lines(canvas.height - len(foot), foot)
