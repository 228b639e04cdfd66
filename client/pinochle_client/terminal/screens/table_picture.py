"""The whole table as a pure function of the view, and of what the player is choosing."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pinochle_client.model.choices import Choice
from pinochle_client.model.countdown import Countdown
from pinochle_client.model.turn import sorted_hand
from pinochle_client.terminal.screens import cards, felt, reports
from pinochle_client.terminal.widgets.canvas import Button, Canvas, buttons_height
from pinochle_client.terminal.widgets.text import Text, shortened, width_of, wrap
from pinochle_client.text import sides, words
from pinochle_client.text.i18n import _
from pinochle_client.text.scale import points
from pinochle_protocol.view import View

BAR_CELLS = 10
NARROW, SHORT = 76, 22  # below either, the table is drawn compactly


class Layout(NamedTuple):
    size: cards.Size
    header: Canvas
    felt: Canvas
    sidebar: Canvas
    hand: Canvas
    status: Canvas
    foot: Canvas


def is_compact(canvas: Canvas) -> bool:
    return canvas.width < NARROW or canvas.height < SHORT


def layout(canvas: Canvas) -> Layout:
    size = cards.size_for(canvas)
    side = max(24, min(36, canvas.width * 3 // 10))
    spare = canvas.height - (3 * size.height + 11)
    foot = 2 + spare // 2
    middle = canvas.height - foot - size.height - 3
    return Layout(
        size,
        header=canvas.area(0, 0, height=1),
        felt=canvas.area(0, 1, canvas.width - side, middle),
        sidebar=canvas.area(canvas.width - side, 1, side, middle),
        hand=canvas.area(0, middle + 1, height=size.height + 1),
        status=canvas.area(0, canvas.height - foot - 1, height=1),
        foot=canvas.area(1, canvas.height - foot, canvas.width - 2),
    )


def draw_header(canvas: Canvas, view: View) -> None:
    bar = canvas.filled("bar")
    room = max(4, bar.width // len(view.scores) - 12)
    names = {side: shortened(sides.name(view, side), min(12, room)) for side in sides.in_turn(view)}
    totals = [("key", f"{name} {points(view.rules, view.scores[side])}  ") for side, name in names.items()]
    if bar.width >= (NARROW if sides.alone(view) else 56):
        totals.append(("faint", _("game to {n}", n=points(view.rules, view.rules.target)) + " "))
    if view.round:
        totals = []
    bar.write(0, totals, align="right")
    title = [("strong", " " + " · ".join(words.heading(view))), ("faint", " · "), ("faint", view.name)]
    bar.area(0, 0, bar.width - width_of(totals) - 1).write(0, title)


def draw_hand(
    canvas: Canvas, view: View, size: cards.Size, choice: Choice | None, click: Callable[[int], None]
) -> None:
    canvas = canvas.filled("felt")
    if view.you.seat is None:
        canvas.write(2, _("You are watching, so no hand is shown."), "faint", "centre")
    hand = sorted_hand(view.you.hand)
    picked = choice.picked if choice else ()
    playable = view.you.legal.cards if view.you.legal else ()
    suits = [*dict.fromkeys(card[1] for card in hand)]
    room = canvas.width - size.width - (len(suits) - 1)  # a column is left between suits
    step = min(size.width, room // max(1, len(hand) - 1))
    left = (room - step * (len(hand) - 1)) // 2
    for place, card in enumerate(hand):
        x = left + step * place + suits.index(card[1])
        spot = canvas.area(x, int(place not in picked), *size)
        barred = playable and card not in playable
        look = "picked" if place in picked else "dimmed" if barred else ""
        cards.draw_card(spot, card, look, narrow=step < 4)
        if choice and place == choice.cursor:
            canvas.write(0, "▼", "key", x=x + min(2, step - 2))
        spot.clickable(cards.target_name(view, place), partial(click, place))


def short_clock(clock: Countdown) -> str:
    grace = f"{math.ceil(clock.grace)}+" if clock.grace else ""
    return f"{grace}{clock.seconds} s" + ("!" if clock.urgent else "")


def draw_status(canvas: Canvas, view: View, text: str, clock: Countdown | None) -> None:
    mine = view.you.legal is not None
    line = canvas.filled(("urgent" if clock and clock.urgent else "turn") if mine else "bar")
    right = ""
    if clock:
        canvas.sheet.pinned = line.y
    if clock and line.width < NARROW:
        right = short_clock(clock) + " "
    elif clock and clock.grace:
        right = _("away: {grace} s of grace, then {n} s", grace=math.ceil(clock.grace), n=clock.seconds) + " "
    elif clock:
        full = min(BAR_CELLS, math.ceil(BAR_CELLS * clock.seconds / max(1, view.options.turn_seconds)))
        bar = ("■" * full).ljust(BAR_CELLS, "·")
        right = f"{bar} {clock.seconds:>2} s" + ("! " if clock.urgent else " ")
    line.write(0, right, align="right")
    room = line.area(1, 0, line.width - width_of(right) - 2)
    first, *rest = (wrap(text, room.width) if line.height > 1 else []) or [text]
    room.write(0, first)
    line.area(1, 1).write(0, " ".join(rest))


def _panel(canvas: Canvas, title: str, width: int, lines: list[Text], buttons: list[Button]) -> None:
    rows = buttons_height(buttons, width)
    height = len(lines) + 2 + rows + bool(rows)
    if height > canvas.height - 6:
        height = canvas.height  # half-covered seats would only be clutter
    inside = canvas.centred(width + 4, height).framed("panel", title, margin=1)
    inside.lines(int(inside.height > len(lines) + max(1, rows) + 1), lines[: inside.height - rows])
    inside.buttons(inside.height - rows, buttons, "centre", focusable=False)


def report(view: View, age: float, width: int, rows: int | None = None) -> tuple[str, list[Text]] | None:
    """The title and the lines of what takes the place of play, while there is none."""
    if view.phase == "over":
        return _("Deal over") if view.round else _("Game over"), reports.outcome_lines(view, width)
    if view.pause:
        return _("Paused"), [*wrap(words.pause_notice(view, age), width)]
    if view.rest == "meld":
        too_many = rows is not None and len(reports.meld_lines(view, width)) > rows
        return _("Melds"), reports.meld_lines(view, width, brief=too_many)
    if view.rest == "scored" and view.last_hand:
        return _("Hand {n}", n=view.hand_number), reports.sum_lines(view, view.last_hand, width)
    return None


def draw_felt(parts: Layout, view: View, age: float, buttons: list[Button]) -> Canvas:
    """The seats and what lies between them; `buttons` go on the panel that a pause shows."""
    inside = parts.felt.framed("felt")
    felt.draw_seats(inside, view, parts.size)
    felt.draw_trick(inside, view, parts.size)
    width = 23 if view.pause and view.phase != "over" else min(parts.felt.width - 4, 64)
    if shown := report(view, age, width, inside.height - 1):
        _panel(parts.felt, shown[0], width, shown[1], buttons)
    return inside
