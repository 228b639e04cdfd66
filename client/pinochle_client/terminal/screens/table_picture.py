"""The parts of the table that a game and a replay share, or that any size of window has."""

import math
from typing import NamedTuple

from pinochle_client.model.game.countdown import Countdown
from pinochle_client.model.game.felt import Header
from pinochle_client.model.game.reports import Report
from pinochle_client.model.game.screen import GameScreen
from pinochle_client.terminal.screens import blocks, cards
from pinochle_client.terminal.screens.choices import Doing
from pinochle_client.terminal.widgets.canvas import Button, Canvas, buttons_height
from pinochle_client.terminal.widgets.text import shortened, width_of, wrap
from pinochle_client.text.i18n import _

BAR_CELLS = 10
# below either, the table is drawn compactly
NARROW = 76
SHORT = 22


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


def draw_header(canvas: Canvas, header: Header) -> None:
    bar = canvas.filled("bar")
    room = min(12, max(4, bar.width // max(1, len(header.totals)) - 12))
    totals = [("key", f"{shortened(name, room)} {points}  ") for name, points in header.totals]
    if header.goal and bar.width >= (NARROW if len(totals) > 2 else 56):
        totals.append(("faint", header.goal + " "))
    bar.write(0, totals, align="right")
    title = [("strong", " " + " · ".join(header.facts)), ("faint", " · "), ("faint", header.table_name)]
    bar.area(0, 0, bar.width - width_of(totals) - 1).write(0, title)


def draw_hand(canvas: Canvas, shown: GameScreen, size: cards.Size, doing: Doing) -> None:
    canvas = canvas.filled("felt")
    canvas.write(2, shown.why_no_hand, "faint", "centre")
    suits = [*dict.fromkeys(held.card[1] for held in shown.hand)]
    room = canvas.width - size.width - (len(suits) - 1)  # a column is left between suits
    step = min(size.width, room // max(1, len(shown.hand) - 1))
    left = (room - step * (len(shown.hand) - 1)) // 2
    for index, held in enumerate(shown.hand):
        x = left + step * index + suits.index(held.card[1])
        spot = canvas.area(x, int(not held.lifted), *size)
        cards.draw_card(
            spot, held.card, "picked" if held.lifted else "dimmed" if held.dimmed else "", step < 4
        )
        if held.has_cursor:
            canvas.write(0, "▼", "key", x=x + min(2, step - 2))
        spot.clickable(f"{held.click.name} {shown.moment}", doing(held.click))


def short_clock(clock: Countdown) -> str:
    grace = f"{math.ceil(clock.grace)}+" if clock.grace else ""
    return f"{grace}{clock.seconds} s" + ("!" if clock.urgent else "")


def draw_status(canvas: Canvas, shown: GameScreen, text: str) -> None:
    clock = shown.clock
    line = canvas.filled(("urgent" if clock and clock.urgent else "turn") if shown.my_turn else "bar")
    right = ""
    if clock:
        canvas.sheet.pinned = line.y
    if clock and line.width < NARROW:
        right = short_clock(clock) + " "
    elif clock and clock.grace:
        right = _("away: {grace} s of grace, then {n} s", grace=math.ceil(clock.grace), n=clock.seconds) + " "
    elif clock:
        full = min(BAR_CELLS, math.ceil(BAR_CELLS * clock.seconds / max(1, clock.whole)))
        bar = ("■" * full).ljust(BAR_CELLS, "·")
        right = f"{bar} {clock.seconds:>2} s" + ("! " if clock.urgent else " ")
    line.write(0, right, align="right")
    room = line.area(1, 0, line.width - width_of(right) - 2)
    first, *rest = (wrap(text, room.width) if line.height > 1 else []) or [text]
    room.write(0, first)
    line.area(1, 1).write(0, " ".join(rest))


def draw_report(canvas: Canvas, report: Report, buttons: list[Button]) -> None:
    """A short one is kept narrow, so that the seats stay in sight."""
    width = min(canvas.width - 4, 64) if len(report.blocks) > 1 else 23
    rows = buttons_height(buttons, width)
    lines = blocks.lines_of(report.blocks, width)
    if len(lines) + rows + 2 > canvas.height:
        lines = blocks.lines_of(report.blocks, width, brief=True)
    height = len(lines) + 2 + rows + bool(rows)
    if height > canvas.height - 6:
        height = canvas.height  # half-covered seats would only be clutter
    inside = canvas.centred(width + 4, height).framed("panel", report.title, margin=1)
    inside.lines(int(inside.height > len(lines) + max(1, rows) + 1), lines[: inside.height - rows])
    inside.buttons(inside.height - rows, buttons, "centre", focusable=False)
