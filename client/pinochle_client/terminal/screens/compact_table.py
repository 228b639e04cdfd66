"""The parts of the table for a small window: a line for each seat, and cards two rows high."""

from collections.abc import Callable
from functools import partial

from pinochle_client.model import game
from pinochle_client.model.choices import Choice
from pinochle_client.model.turn import in_suit_order, likely_range, sorted_hand
from pinochle_client.terminal.screens import cards, felt, sidebar
from pinochle_client.terminal.screens.forecasts import Forecasts
from pinochle_client.terminal.widgets.canvas import Canvas
from pinochle_client.terminal.widgets.text import Span, Text, columns, flow, shortened, spans, width_of
from pinochle_client.text import words
from pinochle_client.text.i18n import _
from pinochle_client.text.scale import points
from pinochle_protocol.replies import OwnMelds
from pinochle_protocol.view import View

HAND_ROWS = 3


def _contribution(view: View, seat: int) -> list[Span]:
    """The seat's card in the trick, or its last call."""
    finished = view.last_trick if view.rest == "trick" else None
    if card := dict(finished.cards if finished else view.trick).get(seat):
        return [cards.label(card), ("key", "•" if finished and finished.winner == seat else "")]
    return [] if view.melds else felt.last_call(view, seat)


def draw_seats(canvas: Canvas, view: View) -> None:
    """In the order of play, ending with the player's own."""
    gaps = len(view.seats) - 1
    spacing = 2 if canvas.height > 2 * gaps else 1
    canvas = canvas.filled("felt").centred(min(canvas.width, 100), gaps * spacing + 1)
    name_width = min(21, canvas.width // 4 + 1)
    for seat in range(len(view.seats)):
        name = felt.seat_name(view, seat, name_width - 1)
        line = canvas.area(0, (seat - (view.you.seat or 0) - 1) % len(view.seats) * spacing, height=1)
        rest = line.area(line.write(0, columns([name, _contribution(view, seat)], (name_width, 7))), 0)
        tags = sorted(felt.seat_tags(view, seat), key=lambda tag: tag[0][0] not in ("urgent", "notice"))
        tags = [*([] if view.melds else felt.meaning_of_call(view, seat)), *tags]
        melds = rest.area(rest.write(0, flow(tags, 1000)[0] if tags else "") + bool(tags), 0)
        if view.melds and melds.width >= 24:
            melds.lines(0, felt.meld_lines(view.melds[seat], melds.width, 1))


def draw_hand(canvas: Canvas, view: View, choice: Choice | None, click: Callable[[int], None]) -> None:
    """Each rank above its suit. A card that may not be played has no face, and a dot over it."""
    canvas = canvas.filled("felt")
    if view.you.seat is None:
        canvas.paragraph(1, _("You are watching, so no hand is shown."), "faint", "centre")
    hand = sorted_hand(view.you.hand)
    playable = view.you.legal.cards if view.you.legal else ()
    suits = [*dict.fromkeys(card[1] for card in hand)]
    even = min(4, (canvas.width + 1) // max(1, len(hand)) - 1)
    ranks = [words.rank(card) for card in hand]
    if width_of("".join(ranks)) + len(suits) - 1 > canvas.width:
        ranks = [card[0] for card in hand]
    widths = [max(even, len(rank)) for rank in ranks]
    gap = int(sum(widths) + len(hand) - 1 <= canvas.width)
    used = sum(widths) + gap * (len(hand) - 1)
    suit_gap = int(used + len(suits) - 1 <= canvas.width)
    x = (canvas.width - used - suit_gap * (len(suits) - 1)) // 2
    for place, (card, width) in enumerate(zip(hand, widths, strict=True)):
        spot = canvas.area(x + suit_gap * suits.index(card[1]), 0, width)
        picked, barred = choice and place in choice.picked, playable and card not in playable
        face = spot.area(0, 1).filled(f"card {'picked' if picked else 'dimmed' if barred else ''}")
        suit = cards.suit_label(card[1])
        face.lines(0, [[(suit[0], ranks[place])], [suit]], align="centre")
        if choice and place == choice.cursor:
            spot.write(0, "▼", "key", "centre")
        elif picked or barred:
            spot.write(0, "•" if picked else "·", "key" if picked else "faint", "centre")
        spot.clickable(cards.target_name(view, place), partial(click, place))
        x += width + gap


def facts(view: View, width: int, forecasts: Forecasts | None, melds: OwnMelds | None) -> list[Text]:
    """What the sidebar would tell."""
    pieces: list[Text] = [sidebar.trump_line(view.trump)] if view.trump else []
    if view.declarer is not None:
        pieces.append(words.bid_by(view, view.declarer, view.contract))
    if view.melds:
        for name, meld, tricks, _sum in game.points_so_far(view):
            pieces.append([("", shortened(name, 10)), ("", f" {meld}+{tricks}")])
        pieces.append(game.contract_progress(view))
    if view.last_trick:
        played = cards.labels(card for _seat, card in view.last_trick.cards)
        pieces.append([("title", _("Last trick")), ("", " "), *played])
    if forecasts:
        pieces.append([("title", _("meld")), ("", ", "), ("title", _("forecast"))])
        for suit, each in in_suit_order(forecasts):
            figures = f" {points(view.rules, each.meld)}, {likely_range(view.rules, each)}"
            pieces.append([cards.suit_label(suit), ("", figures)])
    elif melds:
        title, *rows = sidebar.own_melds(view.rules, melds)
        pieces += [title, [span for row in rows for span in spans(row)]]
    pieces += [[("title", title), ("", " "), *cards.labels(held)] for title, held in game.cards_of_note(view)]
    return [*flow(pieces, width, "  ")]
