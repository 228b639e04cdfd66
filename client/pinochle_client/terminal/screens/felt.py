"""The table itself: four seats with their melds, and the trick between them."""

from pinochle_client.model import game
from pinochle_client.terminal.screens import cards
from pinochle_client.terminal.widgets.canvas import Align, Canvas
from pinochle_client.terminal.widgets.text import Span, flow, shortened, width_of
from pinochle_client.text import words
from pinochle_client.text.i18n import _
from pinochle_protocol.cards import SEATS
from pinochle_protocol.view import Meld, View

BOTTOM, LEFT, TOP, RIGHT = range(4)
CENTRE_WIDTH = 27  # kept free for bidding and for choosing trump

_TAG_STYLES = {"place": "faint", "bot": "faint", "away": "urgent", "stand-in": "notice", "role": "key"}


def place_of(view: View, seat: int) -> int:
    return (seat - (view.you.seat or 0)) % 4


def seat_name(view: View, seat: int, width: int) -> list[Span]:
    if view.to_act == seat:
        return [("turn", "▶ "), ("turn", shortened(words.who(view, seat), width - 3) + " ")]
    return [("strong", shortened(words.who(view, seat), width))]


def meld_lines(melds: tuple[Meld, ...], width: int, rows: int) -> list[list[Span]]:
    """As many melds as fit, and a count of the rest."""
    for shown in range(len(melds), -1, -1):
        pieces: list[list[Span]] = []
        for meld in melds[:shown]:
            name, held = [("", words.meld_name(meld.name))], cards.labels(dict.fromkeys(meld.cards))
            whole = [*name, ("", " "), *held]
            pieces += [whole] if width_of(whole) <= width else [name, held]
        if shown < len(melds):
            pieces.append([("faint", _("+{n} more (m)", n=len(melds) - shown))])
        if len(lines := flow(pieces, width, "  ")) <= rows:
            break
    return lines


def _details(view: View, seat: int, width: int, rows: int) -> list[list[Span]]:
    if view.melds:
        return meld_lines(view.melds[seat], width, rows) or [[("faint", _("no melds"))]]
    return [call] if (call := last_call(view, seat)) else []


def last_call(view: View, seat: int) -> list[Span]:
    calls = [amount for caller, amount in view.bids if caller == seat]
    return [("notice" if calls[-1] else "faint", f" {words.call(calls[-1])} ")] if calls else []


def seat_tags(view: View, seat: int) -> list[list[Span]]:
    return [[(_TAG_STYLES[kind], text)] for kind, text in game.seat_tags(view, seat)]


def draw_seats(felt: Canvas, view: View, size: cards.Size) -> None:
    centre = 3 * size.width + 1 if view.melds else CENTRE_WIDTH
    side = (felt.width - centre) // 2 - 1
    spare = max(1, (felt.height - 2 * size.height) // 2 - 1)
    for seat in SEATS:
        place = place_of(view, seat)
        tags = seat_tags(view, seat)
        if place in (TOP, BOTTOM):
            name = seat_name(view, seat, felt.width - sum(width_of(tag) + 2 for tag in tags))
            lines = [*flow([name, *tags], felt.width, "  "), *_details(view, seat, felt.width, spare)]
            if place == TOP:
                felt.lines(0, lines, align="centre")
            else:
                felt.lines(felt.height - len(lines), [*lines[1:], lines[0]], align="centre")
        else:
            align: Align = "left" if place == LEFT else "right"
            x = 1 if place == LEFT else felt.width - side - 1
            column = felt.area(x, spare + 1, side, felt.height - 2 * spare - 2)
            lines = [seat_name(view, seat, side), *flow(tags, side, "  ")]
            lines += _details(view, seat, side, column.height - len(lines))
            column.lines(max(0, min(size.height - 2, column.height - len(lines))), lines, align=align)


def draw_trick(felt: Canvas, view: View, size: cards.Size) -> None:
    finished = view.last_trick if view.rest == "trick" else None
    width, height = size
    middle = felt.centred(3 * width, 2 * height)
    spots = {
        TOP: (width, 0),
        LEFT: (0, height // 2),
        RIGHT: (2 * width, height // 2),
        BOTTOM: (width, height),
    }
    for seat, card in finished.cards if finished else view.trick:
        look = "picked" if finished and seat == finished.winner else ""
        cards.draw_card(middle.area(*spots[place_of(view, seat)], *size), card, look)
