"""Chat: the newest remarks, and the box to type in. While the box is open, no key reaches the game."""

from pinochle_client.model.common.chat import ChatBox
from pinochle_client.model.visit import Visit
from pinochle_client.net.chat_log import ChatLog
from pinochle_client.terminal.screens.base import ModelDialog
from pinochle_client.terminal.widgets.canvas import Canvas
from pinochle_client.terminal.widgets.dialogs import above_countdown
from pinochle_client.terminal.widgets.field import Field
from pinochle_client.terminal.widgets.screen import Command
from pinochle_client.terminal.widgets.shell import Shell
from pinochle_client.terminal.widgets.text import Span, shortened, width_of, wrap
from pinochle_client.text.i18n import _
from pinochle_protocol.text import CHAT_LIMIT

BOX_HEIGHT = 12


def draw_remarks(canvas: Canvas, chat: ChatLog) -> None:
    """As many of the newest as fit. A remark's later lines are indented, so none can pose as another's."""
    if not canvas.height:
        return
    lines: list[list[Span]] = []
    for name, text, _table in chat.newest(canvas.height):
        lead = [("strong", shortened(name, min(20, canvas.width // 3))), ("", ": ")]
        parts = wrap(text, canvas.width - width_of(lead))
        if len(parts) > canvas.height:
            parts[canvas.height - 1 :] = [" ".join(parts[canvas.height - 1 :])]
        for row, part in enumerate(parts):
            lines.append([*([("", " " * width_of(lead))] if row else lead), ("", part)])
    canvas.lines(0, lines[-canvas.height :])


class ChatDialog(ModelDialog[ChatBox]):
    def __init__(self, shell: Shell, visit: Visit, dialog: ChatBox) -> None:
        super().__init__(shell, visit, dialog)
        self.field = Field(limit=CHAT_LIMIT)

    def commands(self) -> list[Command]:
        return [Command(("enter",), _("Send"), self._send), *super().commands()]

    def typing_in(self) -> Field:
        return self.field

    def _send(self) -> None:
        if text := self.field.text.strip():
            self.field = Field(limit=CHAT_LIMIT)
            self.dialog.send(text, lambda text: self.field.insert(text))
        else:
            self.player.close(self.dialog)

    def draw(self, canvas: Canvas) -> None:
        box = above_countdown(canvas).area(0, 1, min(canvas.width, 100), BOX_HEIGHT)
        inside = box.framed("panel", self.dialog.title, margin=1)
        draw_remarks(inside.area(0, 0, height=inside.height - 2), self.player.known.chat)
        inside.area(0, inside.height - 1).entry("chat", self.field, self._send)
