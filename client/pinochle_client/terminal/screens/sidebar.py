"""Beside the table: the contract, the points so far, the last trick and the auction."""

from pinochle_client.model import game
from pinochle_client.model.turn import SUIT_ORDER
from pinochle_client.terminal.screens import cards
from pinochle_client.terminal.widgets.canvas import Canvas
from pinochle_client.terminal.widgets.text import Text, columns, flow, shortened
from pinochle_client.text import sides, words
from pinochle_client.text.i18n import _
from pinochle_client.text.scale import points
from pinochle_protocol.house import Rules
from pinochle_protocol.replies import OwnMelds
from pinochle_protocol.view import View


def trump_line(suit: str) -> Text:
    return [("strong", _("Trump") + " "), cards.suit_label(suit, " ", f" {words.suit_name(suit)} ")]


def _contract(view: View, width: int) -> list[Text]:
    assert view.declarer is not None and view.contract is not None
    name = shortened(sides.who(view, view.declarer), width - 10)
    lines: list[Text] = [[("strong", _("{name} bid {n}", name=name, n=points(view.rules, view.contract)))]]
    if view.trump is None:
        return lines
    lines.append(trump_line(view.trump))
    if view.melds is None:
        return lines
    widths = (width - 17, -5, -7, -5)
    lines.append(columns(["", _("meld"), _("tricks"), _("sum")], widths, "faint"))
    lines += [columns(row, widths) for row in game.points_so_far(view)]
    return [*lines, game.contract_progress(view)]


def _last_trick(view: View) -> list[Text]:
    assert view.last_trick
    won = _("won by {name}", name=sides.who(view, view.last_trick.winner))
    return [[("title", _("Last trick"))], cards.labels(card for _seat, card in view.last_trick.cards), won]


def _auction(view: View, width: int, rows: int) -> list[Text]:
    if view.trump is None or rows > len(view.bids):
        said = [(sides.who(view, seat), words.call(view.rules, bid)) for seat, bid in view.bids]
        calls = [columns(each, (width - 6, -6)) for each in said]
    else:
        made = [(shortened(sides.who(view, seat), 6), bid) for seat, bid in view.bids if bid]
        bids = [f"{name} {points(view.rules, bid)}" for name, bid in made]
        calls = flow(bids, width, ", ")
    hidden = len(calls) - (rows - 1)
    return [[("title", _("Auction") + (" …" if hidden > 0 else ""))], *calls[max(0, hidden) :]]


def own_melds(rules: Rules, melds: OwnMelds) -> list[Text]:
    figures = []
    for suit in SUIT_ORDER:
        total = points(rules, sum(meld.points for meld in melds.suits[suit]))
        figures += [cards.suit_label(suit, " ", " "), ("strong", f" {total:<5}")]
    return [[("title", _("Your melds, by trump"))], figures[:4], figures[4:]]


def draw_sidebar(canvas: Canvas, view: View, extra: list[Text]) -> None:
    """`extra` goes at the foot; the auction gets what room is left."""
    lines: list[Text] = []
    if view.declarer is not None:
        lines += [*_contract(view, canvas.width), ""]
    if view.last_trick:
        lines += [*_last_trick(view), ""]
    if len(lines) + len(extra) > canvas.height + 1:
        lines = [line for line in lines if line]
    room = canvas.height - len(lines) - len(extra) - bool(extra)
    canvas.lines(0, lines + (_auction(view, canvas.width, room) if room > 1 else []))
    canvas.lines(canvas.height - len(extra), extra)
