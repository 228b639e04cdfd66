"""A finished hand, step by step, with every hand open."""

from pinochle_client.model.history import Replay, as_watched, caption, open_hands
from pinochle_client.terminal.screens import cards, compact_table, felt, sidebar, table_picture
from pinochle_client.terminal.screens.base import ModelDialog
from pinochle_client.terminal.widgets.canvas import Canvas
from pinochle_client.terminal.widgets.text import Text, columns, width_of, wrap
from pinochle_protocol.record import Position

NAME_WIDTH = 13
STEP_KEYS = {"up": -4, "down": 4, "enter": 1, "home": -(10**6), "end": 10**6}


def _hands(position: Position, width: int) -> list[Text]:
    """Card by card if there is room, and else by suit."""
    hands = open_hands(position)
    rows = [cards.labels(held) for _name, held in hands]
    if max(map(width_of, rows)) > width - NAME_WIDTH:
        rows = [cards.by_suit(held) for _name, held in hands]
    name_width = max(3, min(NAME_WIDTH, width - max(map(width_of, rows)) + 1))
    return [
        [*columns([name], (name_width,), "strong"), *row]
        for (name, _held), row in zip(hands, rows, strict=True)
    ]


class ReplayPage(ModelDialog[Replay]):
    def press(self, key: str) -> bool:
        self.dialog.move(STEP_KEYS.get(key, 0))
        return key in STEP_KEYS

    def _draw_compact(self, canvas: Canvas, position: Position) -> None:
        view = as_watched(position)
        table_picture.draw_header(canvas.area(0, 0, height=1), view)
        compact_table.draw_seats(canvas.area(0, 1, height=len(view.seats)), view)
        lines = _hands(position, canvas.width)
        lines += [[("key", line)] for line in wrap(caption(position), canvas.width)]
        canvas.lines(len(view.seats) + 1, lines + compact_table.facts(view, canvas.width, None, None))

    def draw(self, canvas: Canvas) -> None:
        parts, room = table_picture.layout(canvas), self.room(canvas).filled("")
        if self.dialog.reply is None:
            canvas.area(1, canvas.height // 3).paragraph(0, self.dialog.excuse, align="centre")
            return
        if table_picture.is_compact(canvas):
            self._draw_compact(room, self.dialog.reply.position)
            return
        view = as_watched(position := self.dialog.reply.position)
        table_picture.draw_header(parts.header, view)
        inside = parts.felt.framed("felt")
        felt.draw_seats(inside, view, parts.size)
        felt.draw_trick(inside, view, parts.size)
        sidebar.draw_sidebar(parts.sidebar.area(1, 0, parts.sidebar.width - 2), view, [])
        below = canvas.area(0, parts.hand.y - canvas.y, height=len(position.held) + 2)
        hands = below.filled("felt").area(1, 0)
        hands.lines(0, [*_hands(position, hands.width), [("key", caption(position))]])
