"""A finished hand, step by step, with every hand open."""

from pinochle_client.model.history.replay import Replay, ReplayStep
from pinochle_client.terminal.screens import cards, compact_table, felt, sidebar, table_picture
from pinochle_client.terminal.screens.base import ModelDialog
from pinochle_client.terminal.widgets.canvas import Canvas
from pinochle_client.terminal.widgets.dialogs import above_countdown
from pinochle_client.terminal.widgets.text import Text, columns, width_of, wrap

NAME_WIDTH = 13
STEP_KEYS = {"up": -4, "down": 4, "enter": 1, "home": -(10**6), "end": 10**6}


def _hands(step: ReplayStep, width: int) -> list[Text]:
    """Card by card if there is room, and else by suit."""
    rows = [cards.labels(held) for _name, held in step.hands]
    if max(map(width_of, rows)) > width - NAME_WIDTH:
        rows = [cards.by_suit(held) for _name, held in step.hands]
    name_width = max(3, min(NAME_WIDTH, width - max(map(width_of, rows)) + 1))
    names = (columns([name], (name_width,), "strong") for name, _held in step.hands)
    return [[*name, *row] for name, row in zip(names, rows, strict=True)]


class ReplayPage(ModelDialog[Replay]):
    def press(self, key: str) -> bool:
        self.dialog.move(STEP_KEYS.get(key, 0))
        return key in STEP_KEYS

    def draw(self, canvas: Canvas) -> None:
        room = above_countdown(canvas).filled("")
        if (step := self.dialog.shown()) is None:
            canvas.area(1, canvas.height // 3).paragraph(0, self.dialog.why_empty, align="centre")
            return
        table_picture.draw_header(canvas.area(0, 0, height=1), step.header)
        if table_picture.is_compact(canvas):
            compact_table.draw_seats(room.area(0, 1, height=len(step.felt.seats)), step.felt)
            lines = _hands(step, room.width)
            lines += [[("key", line)] for line in wrap(step.caption, room.width)]
            room.lines(len(step.felt.seats) + 1, lines + compact_table.fact_lines(step.facts, room.width))
            return
        parts = table_picture.layout(canvas)
        felt.draw_felt(parts.felt.framed("felt"), step.felt, parts.size)
        sidebar.draw_sidebar(parts.sidebar.area(1, 0, parts.sidebar.width - 2), step.facts)
        hands = canvas.area(0, parts.hand.y - canvas.y, height=len(step.hands) + 1).filled("felt").area(1, 0)
        hands.lines(0, [*_hands(step, hands.width), [("key", step.caption)]])
