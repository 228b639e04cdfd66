"""Melds and scores as lines of text, for the panels that show them."""

from collections.abc import Sequence

from pinochle_client.model.turn import SUIT_ORDER
from pinochle_client.terminal.screens import cards
from pinochle_client.terminal.widgets.text import Span, Text, columns, flow, spans, wrap
from pinochle_client.text import words
from pinochle_client.text.i18n import _
from pinochle_protocol.cards import SEATS
from pinochle_protocol.replies import OwnMelds
from pinochle_protocol.view import HandScore, Meld, View

NARROW = 49  # below this, tables give way to shorter forms
SHEET_WIDTH = 75


def meld_text(meld: Meld) -> list[Span]:
    return [("", words.meld_name(meld.name) + " "), *cards.labels(meld.cards), ("strong", f" {meld.points}")]


def _holding(owner: list[Span] | str, melds: Sequence[Meld], width: int) -> list[Text]:
    if width < NARROW:
        total = ("strong", f" {sum(meld.points for meld in melds)}")
        return [*flow([[*spans(owner, "key"), total], *map(meld_text, melds)], width, "  ")]
    rows = flow(map(meld_text, melds), width - 18, "   ") or [[("faint", _("no melds"))]]
    lead = columns([owner, sum(meld.points for meld in melds), ""], (12, -4, 2), "strong")
    return [[*lead, *rows[0]], *([("", " " * 18), *row] for row in rows[1:])]


def meld_lines(view: View, width: int) -> list[Text]:
    if view.melds is None:
        return [_("Melds are shown once trump is named.")]
    lines: list[Text] = []
    for side in words.sides(view):
        for seat in SEATS[side::2]:
            lines += _holding(words.who(view, seat), view.melds[seat], width)
        lines.append("")
    return lines[:-1]


def own_meld_lines(melds: OwnMelds, width: int) -> list[Text]:
    lines: list[Text] = [[("title", _("Your melds, by trump"))]]
    for suit in SUIT_ORDER:
        owner = [cards.suit_label(suit, "", " " + words.suit_name(suit))]
        lines += ["", *_holding(owner, melds.suits[suit], width)]
    return lines


def _narrow_sheet(view: View, hands: Sequence[HandScore]) -> list[Text]:
    widths = (10, -12, -7, -7)
    lines: list[Text] = [columns(["", _("meld+tricks"), _("scored"), _("total")], widths, "faint")]
    for number, hand in enumerate(hands, 1):
        bid = _("{name} bid {n}", name=words.who(view, hand.declarer), n=hand.contract)
        lines.append([("title", f"{number}. "), ("title", bid), ("", " "), cards.suit_label(hand.trump)])
        for side in words.sides(view):
            total = sum(each.change[side] for each in hands[:number])
            figures = [f"{hand.meld[side]}+{hand.tricks[side]}", f"{hand.change[side]:+}", total]
            lines.append(columns([words.team_name(view, side), *figures], widths))
    return lines


def sheet_lines(view: View, hands: Sequence[HandScore], width: int) -> list[Text]:
    if not hands:
        return [_("No hand has been scored yet.")]
    if width < SHEET_WIDTH:
        return _narrow_sheet(view, hands)
    widths, sides = (4, 13, -5, 3, *(-12, -7, -6) * 2), words.sides(view)
    teams = columns(["", *(words.team_name(view, side) for side in sides)], (25, -25, -25), "title")
    heads = ["", _("bidder"), _("bid"), "", *[_("meld+tricks"), _("scored"), _("total")] * 2]
    lines: list[Text] = [teams, columns(heads, widths, "faint")]
    for number, hand in enumerate(hands, 1):
        row = [number, words.who(view, hand.declarer), hand.contract, [cards.suit_label(hand.trump)]]
        for side in sides:
            total = [("strong", str(sum(each.change[side] for each in hands[:number])))]
            row += [f"{hand.meld[side]}+{hand.tricks[side]}", f"{hand.change[side]:+}", total]
        lines.append(columns(row, widths))
    return lines


def sum_lines(view: View, score: HandScore, width: int) -> list[Text]:
    widths = (width - 42, -7, -9, -8, -9, -9) if width >= NARROW else (width - 34, -6, -7, -7, -7, -7)
    lines: list[Text] = [*wrap(words.verdict(view, score), width), ""]
    lines.append(columns(["", _("melds"), _("tricks"), _("sum"), _("scored"), _("total")], widths, "faint"))
    for side in words.sides(view):
        meld, tricks = score.meld[side], score.tricks[side]
        addition = [meld, f"+ {tricks:>3}", f"= {meld + tricks:>3}"]
        figures = [*addition, f"{score.change[side]:+}", view.scores[side]]
        lines.append(columns([words.team_name(view, side), *figures], widths))
    return lines


def outcome_lines(view: View, width: int) -> list[Text]:
    headline, reason = words.outcome(view)
    lines: list[Text] = [*([("title", line)] for line in wrap(headline, width)), *wrap(reason, width)]
    if view.last_hand and not view.forfeit:
        lines += sum_lines(view, view.last_hand, width)
    return lines
