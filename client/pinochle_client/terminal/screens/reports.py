"""Melds and scores as lines of text, for the panels that show them."""

from collections.abc import Sequence
from functools import partial

from pinochle_client.model import game
from pinochle_client.model.turn import SUIT_ORDER
from pinochle_client.terminal.screens import cards
from pinochle_client.terminal.widgets.text import Span, Text, columns, flow, spans, wrap
from pinochle_client.text import results, sides, words
from pinochle_client.text.i18n import _
from pinochle_client.text.scale import points, signed
from pinochle_protocol.house import Rules
from pinochle_protocol.replies import OwnMelds
from pinochle_protocol.view import HandScore, Meld, View

NARROW = 49  # below this, tables give way to shorter forms
SHEET_COLUMN = 25  # for the contract, and for each side


def _holding(
    rules: Rules, owner: list[Span] | str, melds: Sequence[Meld], width: int, none: str, brief: bool = False
) -> list[Text]:
    total = points(rules, sum(meld.points for meld in melds))
    listed = []
    for meld in melds:
        name, figure = ("", words.meld_name(meld.name) + " "), ("strong", points(rules, meld.points))
        listed.append([name, *([] if brief else _shown(meld)), figure])
    if width < NARROW:
        return [*flow([[*spans(owner, "key"), ("strong", f" {total}")], *listed], width, "  ")]
    rows = flow(listed, width - 18, "   ") or [[("faint", none)]]
    lead = columns([owner, total, ""], (12, -4, 2), "strong")
    return [[*lead, *rows[0]], *([("", " " * 18), *row] for row in rows[1:])]


def _shown(meld: Meld) -> list[Span]:
    """The name of a long one says how many times it is held."""
    return [*cards.labels(meld.cards if len(meld.cards) <= 5 else dict.fromkeys(meld.cards)), ("", " ")]


def meld_lines(view: View, width: int, brief: bool = False) -> list[Text]:
    if view.melds is None:
        return [_("Melds are shown once trump is named.")]
    lines: list[Text] = []
    for side in sides.in_turn(view):
        for seat in sides.members(view, side):
            name, none = sides.who(view, seat), words.no_melds(view, seat)
            lines += _holding(view.rules, name, view.melds[seat], width, none, brief)
        lines.append("")
    lines += [[("title", title), ("", " "), *cards.labels(held)] for title, held in game.cards_of_note(view)]
    return lines if lines[-1] else lines[:-1]


def own_meld_lines(rules: Rules, melds: OwnMelds, width: int) -> list[Text]:
    lines: list[Text] = [[("title", _("Your melds, by trump"))]]
    for suit in SUIT_ORDER:
        owner = [cards.suit_label(suit, "", " " + words.suit_name(suit))]
        lines += ["", *_holding(rules, owner, melds.suits[suit], width, _("no melds"))]
    return lines


def _figures(view: View, hands: Sequence[HandScore], side: int) -> list[object]:
    """Of the last of these hands: the side's melds and tricks, what it scored, and its total."""
    hand, shown = hands[-1], partial(points, view.rules)
    total = [("strong", shown(sum(each.change[side] for each in hands)))]
    return [
        f"{shown(hand.meld[side])}+{shown(hand.tricks[side])}",
        signed(view.rules, hand.change[side]),
        total,
    ]


def _trump(hand: HandScore) -> list[Span]:
    return [cards.suit_label(hand.trump)] if hand.trump else []


def _narrow_sheet(view: View, hands: Sequence[HandScore]) -> list[Text]:
    widths = (10, -12, -7, -7)
    lines: list[Text] = [columns(["", _("meld+tricks"), _("scored"), _("total")], widths, "faint")]
    for number, hand in enumerate(hands, 1):
        bid = words.bid_by(view, hand.declarer, hand.contract)
        lines.append([("title", f"{number}. "), ("title", bid), ("", " "), *_trump(hand)])
        for side in sides.in_turn(view):
            lines.append(columns([sides.name(view, side), *_figures(view, hands[:number], side)], widths))
    return lines


def sheet_lines(view: View, hands: Sequence[HandScore], width: int) -> list[Text]:
    if not hands:
        return [_("No hand has been scored yet.")]
    order = sides.in_turn(view)
    if width < SHEET_COLUMN * (1 + len(order)):
        return _narrow_sheet(view, hands)
    widths = (4, 13, -5, 3, *(-12, -7, -6) * len(order))
    names = ["", *(sides.name(view, side) for side in order)]
    heads = ["", _("bidder"), _("bid"), "", *[_("meld+tricks"), _("scored"), _("total")] * len(order)]
    lines: list[Text] = [
        columns(names, [-SHEET_COLUMN] * len(names), "title"),
        columns(heads, widths, "faint"),
    ]
    for number, hand in enumerate(hands, 1):
        row = [number, sides.who(view, hand.declarer), points(view.rules, hand.contract), _trump(hand)]
        row += [cell for side in order for cell in _figures(view, hands[:number], side)]
        lines.append(columns(row, widths))
    return lines


def sum_lines(view: View, score: HandScore, width: int) -> list[Text]:
    widths = (width - 42, -7, -9, -8, -9, -9) if width >= NARROW else (width - 34, -6, -7, -7, -7, -7)
    lines: list[Text] = [*wrap(results.account(view, score), width), ""]
    lines.append(columns(["", _("melds"), _("tricks"), _("sum"), _("scored"), _("total")], widths, "faint"))
    shown = partial(points, view.rules)
    for side in sides.in_turn(view):
        meld, tricks = score.meld[side], score.tricks[side]
        addition = [shown(meld), f"+ {shown(tricks):>3}", f"= {shown(meld + tricks):>3}"]
        figures = [*addition, signed(view.rules, score.change[side]), shown(view.scores[side])]
        lines.append(columns([sides.name(view, side), *figures], widths))
    return lines


def outcome_lines(view: View, width: int) -> list[Text]:
    headline, reason = results.outcome(view)
    lines: list[Text] = [*([("title", line)] for line in wrap(headline, width)), *wrap(reason, width)]
    if view.last_hand and not view.forfeit:
        lines += sum_lines(view, view.last_hand, width)
    return lines
