"""The table itself: the seats with their melds, and the trick between them."""

from pinochle_client.model import game
from pinochle_client.terminal.screens import cards
from pinochle_client.terminal.widgets.canvas import Align, Canvas
from pinochle_client.terminal.widgets.text import Span, flow, shortened, width_of
from pinochle_client.text import sides, words
from pinochle_client.text.i18n import _
from pinochle_protocol.cards import Card
from pinochle_protocol.view import Meld, View

BOTTOM, LEFT, TOP, RIGHT = range(4)
_PLACES = {3: (BOTTOM, LEFT, RIGHT), 4: (BOTTOM, LEFT, TOP, RIGHT)}
CENTRE_WIDTH = 27  # kept free for bidding and for choosing trump

_TAG_STYLES = {"place": "faint", "bot": "faint", "away": "urgent", "stand-in": "notice", "role": "key"}


def place_of(view: View, seat: int) -> int:
    return _PLACES[len(view.seats)][(seat - (view.you.seat or 0)) % len(view.seats)]


def seat_name(view: View, seat: int, width: int) -> list[Span]:
    if view.to_act == seat:
        return [("turn", "▶ "), ("turn", shortened(sides.who(view, seat), width - 3) + " ")]
    return [("strong", shortened(sides.who(view, seat), width))]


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
        return meld_lines(view.melds[seat], width, rows) or [[("faint", words.no_melds(view, seat))]]
    return flow(filter(None, [last_call(view, seat), *meaning_of_call(view, seat)]), width, " ")


def last_call(view: View, seat: int) -> list[Span]:
    call = game.last_call(view, seat)
    return [("notice" if call[0] else "faint", f" {words.call(view.rules, call[0])} ")] if call else []


def meaning_of_call(view: View, seat: int) -> list[list[Span]]:
    call = game.last_call(view, seat)
    return [[("key", call[1])]] if call and call[1] else []


def seat_tags(view: View, seat: int) -> list[list[Span]]:
    return [[(_TAG_STYLES[kind], text)] for kind, text in game.seat_tags(view, seat)]


def draw_seats(felt: Canvas, view: View, size: cards.Size) -> None:
    centre = 3 * size.width + 1 if view.melds else CENTRE_WIDTH
    side = (felt.width - centre) // 2 - 1
    spare = max(1, (felt.height - 2 * size.height) // 2 - 1)
    for seat in range(len(view.seats)):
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
            top = spare + 1 if TOP in _PLACES[len(view.seats)] else 1
            column = felt.area(x, top, side, felt.height - top - spare - 1)
            lines = [seat_name(view, seat, side), *flow(tags, side, "  ")]
            lines += _details(view, seat, side, column.height - len(lines))
            column.lines(max(0, min(size.height - 2, column.height - len(lines))), lines, align=align)


def _draw_kitty(felt: Canvas, kitty: tuple[Card, ...], size: cards.Size) -> None:
    step = min(size.width, (CENTRE_WIDTH - size.width) // (len(kitty) - 1))
    middle = felt.centred(step * (len(kitty) - 1) + size.width, size.height + 1)
    middle.write(0, _("Kitty"), "key", "centre")
    for place, card in enumerate(kitty):
        cards.draw_card(middle.area(step * place, 1, *size), card)


def draw_trick(felt: Canvas, view: View, size: cards.Size) -> None:
    if view.kitty and view.phase == "trump":
        _draw_kitty(felt, view.kitty, size)
    finished = view.last_trick if view.rest == "trick" else None
    width, height = size
    middle = felt.centred(3 * width, 2 * height)
    spots = {
        TOP: (width, 0),
        LEFT: (0, height // 2),
        RIGHT: (2 * width, height // 2),
        BOTTOM: (width, height),
    }
    if TOP not in _PLACES[len(view.seats)]:
        spots |= {LEFT: (width // 2 - 1, 0), RIGHT: (2 * width - width // 2 + 1, 0)}
    for seat, card in finished.cards if finished else view.trick:
        look = "picked" if finished and seat == finished.winner else ""
        cards.draw_card(middle.area(*spots[place_of(view, seat)], *size), card, look)
