"""What opens over a screen: a question, or a line to type."""

from collections.abc import Callable, Sequence
from functools import partial

from pinochle_client.terminal.widgets.canvas import Action, Button, Canvas, buttons_height
from pinochle_client.terminal.widgets.field import Field
from pinochle_client.terminal.widgets.screen import Command, Screen
from pinochle_client.terminal.widgets.scrolling import ButtonList, ScrollingText
from pinochle_client.terminal.widgets.shell import Shell
from pinochle_client.terminal.widgets.text import wrap
from pinochle_client.text.i18n import _

CLEAR_ROWS = 3  # left uncovered, so that the countdown stays in sight
QUESTION_WIDTH = 56
FULL_HEIGHT = 23  # of a screen, without the key bar, that has rows to spare


def above_countdown(canvas: Canvas) -> Canvas:
    pinned = canvas.sheet.pinned
    clear = 0 if pinned is None else min(CLEAR_ROWS, canvas.y + canvas.height - pinned)
    return canvas.area(0, 0, height=canvas.height - clear)


def panel_room(canvas: Canvas) -> Canvas:
    if canvas.height >= FULL_HEIGHT:
        return canvas.area(0, 0, height=canvas.height - CLEAR_ROWS)
    return above_countdown(canvas)


class Dialog(Screen):
    def __init__(self, shell: Shell, title: str = "") -> None:
        self.shell = shell
        self.title = title
        self.close: Callable[[], object] = partial(shell.close, self)

    def commands(self) -> list[Command]:
        return [Command(("escape",), _("Close"), self.close)]

    def panel(self, canvas: Canvas, width: int, height: int) -> Canvas:
        """The inside of a panel with this much room, or as much as fits."""
        return self.place(panel_room(canvas), width + 4, height + 2).framed("panel", self.title, margin=1)

    def place(self, room: Canvas, width: int, height: int) -> Canvas:
        return room.centred(width, height)


class Question(Dialog):
    """The first answer has the focus, so it should be the harmless one."""

    def __init__(
        self, shell: Shell, text: str, answers: Sequence[tuple[str, Action]], title: str = ""
    ) -> None:
        super().__init__(shell, title)
        self.text = text
        self.answers = answers
        self._text = ScrollingText()
        self._list = ButtonList(self)
        self._opener = shell.last_click.target if shell.last_click else None
        self._answer_rows = 0

    def place(self, room: Canvas, width: int, height: int) -> Canvas:
        """As near the middle as it can be with no answer on the rows of what was clicked to open it."""
        middle = room.centred(width, height)
        if (opener := self._opener) is None:
            return middle

        def is_clear(box: Canvas) -> bool:
            foot = box.y + box.height - 1
            return foot <= opener.y or opener.y + opener.height <= foot - self._answer_rows

        tops = range(room.height - middle.height + 1)
        boxes = [room.area(middle.x - room.x, top, width, height) for top in tops]
        return min(filter(is_clear, boxes), key=lambda box: abs(box.y - middle.y), default=middle)

    def commands(self) -> list[Command]:
        return [*super().commands(), *self._text.commands()]

    def _answer(self, action: Action) -> None:
        self.close()
        action()

    def press(self, key: str) -> bool:
        answers = dict(self.answers)
        words = {"y": _("Yes"), "n": _("No")}
        if key in words and all(word in answers for word in words.values()):  # one alone is someone's name
            self._answer(answers[words[key]])
            return True
        return self._list.press(key) or (self._list.overflows and self._list.jump(key))

    def draw(self, canvas: Canvas) -> None:
        width = min(QUESTION_WIDTH, canvas.width - 4)
        lines = wrap(self.text, width)
        buttons = [
            Button(str(number), label, partial(self._answer, action))
            for number, (label, action) in enumerate(self.answers)
        ]
        gap = int(bool(lines))
        listed = sum(buttons_height([button], width) for button in buttons)
        self._answer_rows = listed
        inside = self.panel(canvas, width, len(lines) + gap + listed)
        text_rows = min(len(lines), inside.height - gap - min(listed, 3))
        self._text.draw(inside.area(0, 0, height=text_rows), lines)
        self._list.draw(inside.area(0, text_rows + gap), buttons)


class Prompt(Dialog):
    """A line to type."""

    def __init__(self, shell: Shell, text: str, field: Field, then: Callable[[str], object]) -> None:
        super().__init__(shell)
        self.text = text
        self.field = field
        self.then = then

    def typing_in(self) -> Field | None:
        return None if self.focus == "ok" else self.field

    def _answer(self) -> None:
        self.close()
        self.then(self.field.text)

    def draw(self, canvas: Canvas) -> None:
        width = min(QUESTION_WIDTH, canvas.width - 4)
        lines = wrap(self.text, width)
        inside = self.panel(canvas, width, len(lines) + 4)
        row = inside.lines(0, lines[4 - inside.height :]) + 1
        inside.area(0, row).entry("answer", self.field, self._answer)
        inside.buttons(row + 2, [Button("ok", _("OK"), self._answer)], "centre")
