"""A finished hand, step by step, with all four hands open."""

from functools import partial

from pinochle_client.net import decoding
from pinochle_client.net.session import Session
from pinochle_client.terminal.screens import cards, felt, sidebar, table_picture
from pinochle_client.terminal.widgets.canvas import Canvas
from pinochle_client.terminal.widgets.dialogs import Dialog
from pinochle_client.terminal.widgets.screen import Command
from pinochle_client.terminal.widgets.shell import Shell
from pinochle_client.terminal.widgets.text import columns
from pinochle_client.text import words
from pinochle_client.text.i18n import _, from_server
from pinochle_protocol import requests
from pinochle_protocol.record import Position

STEP_KEYS = {"up": -4, "down": 4, "home": -(10**6), "end": 10**6}


class Replay(Dialog):
    position: Position | None = None

    def __init__(self, shell: Shell, session: Session, game: str, hand: int) -> None:
        super().__init__(shell)
        self.session, self.game, self.hand, self.step = session, game, hand, 0

    def commands(self) -> list[Command]:
        return [
            Command(("right", " ", "enter"), _("Next"), partial(self._move, 1)),
            Command(("left",), _("Back"), partial(self._move, -1)),
            Command(("pagedown",), _("Next hand"), partial(self._turn, 1)),
            Command(("pageup",), _("Hand before"), partial(self._turn, -1)),
            *super().commands(),
        ]

    def press(self, key: str) -> bool:
        self._move(STEP_KEYS.get(key, 0))
        return key in STEP_KEYS

    def _move(self, steps: int) -> None:
        self.step = max(0, min(self.step + steps, self.position.steps if self.position else 0))

    def _turn(self, hands: int) -> None:
        self.hand, self.step = max(1, min(self.hand + hands, self.position.hands if self.position else 1)), 0

    def draw(self, canvas: Canvas) -> None:
        # During a game of the player's own, its countdown stays in sight.
        parts, height = table_picture.layout(canvas), canvas.height
        (canvas.area(0, 0, height=parts.status.y - canvas.y) if self.session.playing else canvas).filled("")
        reply = self.session.look_up(requests.Replay(self.game, self.hand, self.step), self)
        if reply and reply["type"] == "error":
            canvas.area(1, height // 3).paragraph(0, from_server(reply), align="centre")
            return
        if reply:
            self.position = decoding.positions(reply)[0]
        if self.position is None:
            return
        view = decoding.as_watched(self.position)
        table_picture.draw_header(parts.header, view)
        inside = parts.felt.framed("felt")
        felt.draw_seats(inside, view, parts.size)
        felt.draw_trick(inside, view, parts.size)
        sidebar.draw_sidebar(parts.sidebar.area(1, 0, parts.sidebar.width - 2), view, [])
        hands = parts.hand.filled("felt").area(1, 0)
        for seat, held in enumerate(self.position.held):
            name = columns([words.compass(seat), words.who(view, seat)], (7, 13), "strong")
            hands.write(seat, [*name, *cards.labels(cards.sorted_hand(held))])
        over = view.last_hand and view.phase == "scored"
        told = words.verdict(view, view.last_hand) if view.last_hand and over else words.situation(view)
        hands.write(4, f"{self.position.step}/{self.position.steps}  {told}", "key")
