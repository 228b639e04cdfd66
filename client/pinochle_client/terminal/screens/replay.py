"""A finished hand, step by step, with all four hands open."""

from pinochle_client.model.history import Replay, as_watched, caption
from pinochle_client.model.turn import sorted_hand
from pinochle_client.terminal.screens import cards, felt, sidebar, table_picture
from pinochle_client.terminal.screens.base import ModelDialog
from pinochle_client.terminal.widgets.canvas import Canvas
from pinochle_client.terminal.widgets.text import columns
from pinochle_client.text import words

STEP_KEYS = {"up": -4, "down": 4, "enter": 1, "home": -(10**6), "end": 10**6}


class ReplayPage(ModelDialog[Replay]):
    def press(self, key: str) -> bool:
        self.dialog.move(STEP_KEYS.get(key, 0))
        return key in STEP_KEYS

    def draw(self, canvas: Canvas) -> None:
        # During a game of the player's own, its countdown stays in sight.
        parts = table_picture.layout(canvas)
        (canvas.area(0, 0, height=parts.status.y - canvas.y) if self.session.playing else canvas).filled("")
        if self.dialog.reply is None:
            canvas.area(1, canvas.height // 3).paragraph(0, self.dialog.excuse, align="centre")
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
