"""The seats around the table, and the trick between them."""

from collections.abc import Sequence

from pinochle_client.model.blocks import Holding
from pinochle_client.model.game.felt import Felt, ShownSeat
from pinochle_client.terminal.screens import cards
from pinochle_client.terminal.widgets.canvas import Align, Canvas
from pinochle_client.terminal.widgets.text import Span, flow, shortened, width_of
from pinochle_client.text.i18n import _
from pinochle_protocol.cards import Card

CENTRE_WIDTH = 27  # kept free for bidding and for choosing trump
_TAG_STYLES = {"place": "faint", "bot": "faint", "away": "urgent", "stand-in": "notice", "role": "key"}


def seat_name(seat: ShownSeat, width: int) -> list[Span]:
    if seat.acting:
        return [("turn", "▶ "), ("turn", shortened(seat.name, width - 3) + " ")]
    return [("strong", shortened(seat.name, width))]


def meld_lines(holding: Holding, width: int, rows: int) -> list[list[Span]]:
    """As many melds as fit, and a count of the rest."""
    for shown in range(len(holding.melds), -1, -1):
        pieces: list[list[Span]] = []
        for meld in holding.melds[:shown]:
            name = [("", meld.name)]
            held = cards.labels(dict.fromkeys(meld.cards))
            whole = [*name, ("", " "), *held]
            pieces += [whole] if width_of(whole) <= width else [name, held]
        if shown < len(holding.melds):
            pieces.append([("faint", _("+{n} more (m)", n=len(holding.melds) - shown))])
        if len(lines := flow(pieces, width, "  ")) <= rows:
            break
    return lines


def call_pieces(seat: ShownSeat) -> list[list[Span]]:
    """Their latest call, and then any meaning that it has."""
    if seat.call is None:
        return []
    call = [("faint" if seat.call.passed else "notice", f" {seat.call.text} ")]
    return [call, [("key", seat.call.meaning)]] if seat.call.meaning else [call]


def seat_tags(seat: ShownSeat) -> list[list[Span]]:
    return [[(_TAG_STYLES[tag.kind], tag.text)] for tag in seat.tags]


def _details(seat: ShownSeat, width: int, rows: int) -> list[list[Span]]:
    if seat.melds:
        return meld_lines(seat.melds, width, rows) or [[("faint", seat.melds.if_none)]]
    return flow(call_pieces(seat), width, " ")


def _draw_seats(canvas: Canvas, seats: Sequence[ShownSeat], size: cards.Size) -> None:
    centre = 3 * size.width + 1 if seats[0].melds else CENTRE_WIDTH
    side = (canvas.width - centre) // 2 - 1
    spare = max(1, (canvas.height - 2 * size.height) // 2 - 1)
    for seat in seats:
        tags = seat_tags(seat)
        if seat.edge in ("north", "south"):
            name = seat_name(seat, canvas.width - sum(width_of(tag) + 2 for tag in tags))
            lines = [*flow([name, *tags], canvas.width, "  "), *_details(seat, canvas.width, spare)]
            if seat.edge == "north":
                canvas.lines(0, lines, align="centre")
            else:
                canvas.lines(canvas.height - len(lines), [*lines[1:], lines[0]], align="centre")
        else:
            align: Align = "left" if seat.edge == "west" else "right"
            top = spare + 1 if len(seats) > 3 else 1
            x = 1 if seat.edge == "west" else canvas.width - side - 1
            column = canvas.area(x, top, side, canvas.height - top - spare - 1)
            lines = [seat_name(seat, side), *flow(tags, side, "  ")]
            lines += _details(seat, side, column.height - len(lines))
            column.lines(max(0, min(size.height - 2, column.height - len(lines))), lines, align=align)


def _draw_kitty(canvas: Canvas, kitty: Sequence[Card], size: cards.Size) -> None:
    step = min(size.width, (CENTRE_WIDTH - size.width) // (len(kitty) - 1))
    middle = canvas.centred(step * (len(kitty) - 1) + size.width, size.height + 1)
    middle.write(0, _("Kitty"), "key", "centre")
    for index, card in enumerate(kitty):
        cards.draw_card(middle.area(step * index, 1, *size), card)


def draw_felt(canvas: Canvas, felt: Felt, size: cards.Size) -> None:
    _draw_seats(canvas, felt.seats, size)
    if felt.kitty:
        _draw_kitty(canvas, felt.kitty, size)
    width, height = size
    middle = canvas.centred(3 * width, 2 * height)
    spots = {"north": (width, 0), "west": (0, height // 2), "east": (2 * width, height // 2), "south": size}
    if len(felt.seats) == 3:
        spots |= {"west": (width // 2 - 1, 0), "east": (2 * width - width // 2 + 1, 0)}
    for seat in felt.seats:
        if seat.card:
            cards.draw_card(
                middle.area(*spots[seat.edge], *size), seat.card, "picked" if seat.won_trick else ""
            )
