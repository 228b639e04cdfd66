"""A finished hand, step by step, with all four hands open."""

from pinochle_client.model.history import Replay, as_watched, caption
from pinochle_client.model.turn import sorted_hand
from pinochle_client.terminal.screens import cards, compact_table, felt, sidebar, table_picture
from pinochle_client.terminal.screens.base import ModelDialog
from pinochle_client.terminal.widgets.canvas import Canvas
from pinochle_client.terminal.widgets.text import Text, columns, wrap
from pinochle_client.text import words
from pinochle_protocol.record import Position

STEP_KEYS = {"up": -4, "down": 4, "enter": 1, "home": -(10**6), "end": 10**6}


class ReplayPage(ModelDialog[Replay]):
    def press(self, key: str) -> bool:
        self.dialog.move(STEP_KEYS.get(key, 0))
        return key in STEP_KEYS

    def _draw_compact(self, canvas: Canvas, position: Position) -> None:
        view = as_watched(position)
        table_picture.draw_header(canvas.area(0, 0, height=1), view)
        compact_table.draw_seats(canvas.area(0, 1, height=4), view)
        lines: list[Text] = []
        for seat in (1, 2, 3, 0):
            held = cards.by_suit(sorted_hand(position.held[seat]))
            lines.append([*columns([words.who(view, seat)], (min(13, canvas.width - 32),), "strong"), *held])
        lines += [[("key", line)] for line in wrap(caption(position), canvas.width)]
        canvas.lines(5, lines + compact_table.facts(view, canvas.width, None, None))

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
        hands = parts.hand.filled("felt").area(1, 0)
        for seat, held in enumerate(position.held):
            name = columns([words.compass(seat), words.who(view, seat)], (7, 13), "strong")
            hands.write(seat, [*name, *cards.labels(sorted_hand(held))])
        hands.write(4, caption(position), "key")
