"""What opens over a screen: a question, or a page to read."""

from collections.abc import Callable, Sequence
from functools import partial

from pinochle_client.terminal.widgets.canvas import Action, Button, Canvas
from pinochle_client.terminal.widgets.field import Field
from pinochle_client.terminal.widgets.screen import Command, Screen
from pinochle_client.terminal.widgets.shell import Shell
from pinochle_client.terminal.widgets.text import Text, wrap
from pinochle_client.text.i18n import _

CLEAR_ROWS = 3  # left uncovered, so that the countdown stays in sight
PAGE_WIDTH = 80


class Dialog(Screen):
    def __init__(self, shell: Shell, title: str = "") -> None:
        self.shell = shell
        self.title = title
        self.close: Callable[[], object] = partial(shell.close, self)

    def commands(self) -> list[Command]:
        return [Command(("escape",), _("Close"), self.close)]

    def panel(self, canvas: Canvas, width: int, height: int) -> Canvas:
        """The inside of a panel with this much room, or as much as fits."""
        room = canvas.area(0, 0, height=canvas.height - CLEAR_ROWS)
        return room.centred(width + 4, height + 2).framed("panel", self.title, margin=1)


class Question(Dialog):
    """The first answer has the focus, so it should be the harmless one."""

    def __init__(
        self, shell: Shell, text: str, answers: Sequence[tuple[str, Action]], title: str = ""
    ) -> None:
        super().__init__(shell, title)
        self.text = text
        self.answers = answers

    def _answer(self, action: Action) -> None:
        self.close()
        action()

    def press(self, key: str) -> bool:
        answers, label = dict(self.answers), {"y": _("Yes"), "n": _("No")}.get(key)
        if label and label in answers:
            self._answer(answers[label])
        return label in answers

    def draw(self, canvas: Canvas) -> None:
        lines = wrap(self.text, 56)
        top = len(lines) + bool(lines)
        inside = self.panel(canvas, 56, top + len(self.answers))
        inside.lines(0, lines)
        for row, (label, action) in enumerate(self.answers, top):
            inside.buttons(row, [Button(label, label, partial(self._answer, action))])


class Page(Dialog):
    """Lines that scroll. The key that opened the page closes it too."""

    def __init__(
        self, shell: Shell, title: str, lines: Callable[[int], Sequence[Text]], keys: tuple[str, ...] = ()
    ) -> None:
        super().__init__(shell, title)
        self.lines = lines
        self.keys = keys
        self.extra: Callable[[], list[Command]] = list
        self.first = 0
        self._rows = self._hidden = 0

    def commands(self) -> list[Command]:
        close = Command(("escape", "enter", *self.keys), _("Close"), self.close)
        scroll = [
            Command(("pagedown", " "), _("More"), lambda: self._scroll(self._rows - 1)),
            Command(("pageup",), _("Back"), lambda: self._scroll(1 - self._rows)),
        ]
        return [close, *(scroll if self._hidden else ()), *self.extra()]

    def _scroll(self, rows: int) -> None:
        self.first = max(0, min(self.first + rows, self._hidden))

    def press(self, key: str) -> bool:
        self._scroll({"up": -1, "down": 1}.get(key, 0))
        return key in ("up", "down")

    def draw(self, canvas: Canvas) -> None:
        lines = self.lines(PAGE_WIDTH - 4)
        inside = self.panel(canvas, PAGE_WIDTH - 4, len(lines))
        self._rows, self._hidden = inside.height, len(lines) - inside.height
        self._scroll(0)
        inside.lines(0, lines[self.first :][: inside.height])
        if self.first < self._hidden:
            inside.write(inside.height - 1, " ↓ ", "turn", "right")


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
        lines = wrap(self.text, 56)
        inside = self.panel(canvas, 56, len(lines) + 4)
        row = inside.lines(0, lines) + 1
        inside.area(0, row).entry("answer", self.field, self._answer)
        inside.buttons(row + 2, [Button("ok", _("OK"), self._answer)], "centre")
