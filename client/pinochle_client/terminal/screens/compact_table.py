"""The parts of the table for a small window: a line for each seat, and cards two rows high."""

from collections.abc import Sequence

from pinochle_client.model.game.felt import Facts, Felt
from pinochle_client.model.game.screen import ByTrump, GameScreen
from pinochle_client.terminal.screens import cards, felt, sidebar
from pinochle_client.terminal.screens.choices import Doing
from pinochle_client.terminal.widgets.canvas import Canvas
from pinochle_client.terminal.widgets.text import Text, columns, flow, shortened, width_of
from pinochle_client.text import words
from pinochle_client.text.i18n import _

HAND_ROWS = 3


def draw_seats(canvas: Canvas, shown: Felt) -> None:
    gaps = len(shown.seats) - 1
    spacing = 2 if canvas.height > 2 * gaps else 1
    canvas = canvas.filled("felt").centred(min(canvas.width, 100), gaps * spacing + 1)
    name_width = min(21, canvas.width // 4 + 1)
    for row, seat in enumerate(shown.seats):
        said, *meaning = felt.call_pieces(seat) or [[]]
        if seat.card:
            said = [cards.label(seat.card), ("key", "•" if seat.won_trick else "")]
        line = canvas.area(0, row * spacing, height=1)
        rest = line.area(
            line.write(0, columns([felt.seat_name(seat, name_width - 1), said], (name_width, 7))), 0
        )
        tags = [
            *meaning,
            *sorted(felt.seat_tags(seat), key=lambda tag: tag[0][0] not in ("urgent", "notice")),
        ]
        melds = rest.area(rest.write(0, flow(tags, 1000)[0] if tags else "", x=0) + bool(tags), 0)
        if seat.melds and melds.width >= 24:
            melds.lines(0, felt.meld_lines(seat.melds, melds.width, 1))


def draw_hand(canvas: Canvas, shown: GameScreen, doing: Doing) -> None:
    """Each rank above its suit. A card that may not be played has no face, and a dot over it."""
    canvas = canvas.filled("felt")
    canvas.paragraph(1, shown.why_no_hand, "faint", "centre")
    hand = shown.hand
    suits = [*dict.fromkeys(held.card[1] for held in hand)]
    even = min(4, (canvas.width + 1) // max(1, len(hand)) - 1)
    ranks = [words.rank(held.card) for held in hand]
    if width_of("".join(ranks)) + len(suits) - 1 > canvas.width:
        ranks = [held.card[0] for held in hand]
    widths = [max(even, len(rank)) for rank in ranks]
    gap = int(sum(widths) + len(hand) - 1 <= canvas.width)
    used = sum(widths) + gap * (len(hand) - 1)
    suit_gap = int(used + len(suits) - 1 <= canvas.width)
    x = (canvas.width - used - suit_gap * (len(suits) - 1)) // 2
    for held, rank, width in zip(hand, ranks, widths, strict=True):
        spot = canvas.area(x + suit_gap * suits.index(held.card[1]), 0, width)
        face = spot.area(0, 1).filled(f"card {'picked' if held.lifted else 'dimmed' if held.dimmed else ''}")
        suit = cards.suit_label(held.card[1])
        face.lines(0, [[(suit[0], rank)], [suit]], align="centre")
        if held.has_cursor:
            spot.write(0, "▼", "key", "centre")
        elif held.lifted or held.dimmed:
            spot.write(0, "•" if held.lifted else "·", "key" if held.lifted else "faint", "centre")
        spot.clickable(f"{held.click.name} {shown.moment}", doing(held.click))
        x += width + gap


def fact_lines(facts: Facts, width: int, by_trump: Sequence[ByTrump] = ()) -> list[Text]:
    """What the sidebar would tell."""
    pieces: list[Text] = [sidebar.trump_line(facts.trump) if facts.trump else "", facts.contract]
    pieces += [[("", shortened(side.name, 10)), ("", f" {side.meld}+{side.tricks}")] for side in facts.points]
    pieces.append(facts.progress)
    if facts.last_trick:
        pieces.append([("title", _("Last trick")), ("", " "), *cards.labels(facts.last_trick)])
    if any(row.likely for row in by_trump):
        pieces.append([("title", _("meld")), ("", ", "), ("title", _("forecast"))])
    elif by_trump:
        pieces.append([("title", _("Your melds, by trump"))])
    for row in by_trump:
        pieces.append(
            [cards.suit_label(row.suit), ("", " " + ", ".join(filter(None, (row.meld, row.likely))))]
        )
    for title, held in facts.cards_of_note:
        pieces += flow(sidebar.noted(title, held, width), width, " ")
    return [*flow(filter(None, pieces), width, "  ")]
