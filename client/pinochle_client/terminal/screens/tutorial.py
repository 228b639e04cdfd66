"""The table with a teacher beside it."""

from pinochle_client.terminal.screens import cards
from pinochle_client.terminal.screens.table import TableScreen
from pinochle_client.terminal.widgets.canvas import Button, Canvas
from pinochle_client.terminal.widgets.dialogs import Page, Question
from pinochle_client.terminal.widgets.text import wrap
from pinochle_client.text import lessons, words
from pinochle_client.text.i18n import _
from pinochle_protocol import requests


class TutorialScreen(TableScreen):
    welcomed = False

    def update(self) -> None:
        super().update()
        if not self.welcomed:
            self.welcomed = True
            self.shell.open(Page(self.shell, _("Welcome"), self._welcome))

    def _welcome(self, width: int) -> list[str]:
        lines = [line for text in lessons.welcome() for line in (*wrap(text, width), "")]
        return [*lines, _("Press Enter to begin.")]

    def quit(self) -> None:
        self.leave()

    def buttons(self) -> list[Button]:
        if self.view.rest == "scored" or self.view.phase == "over":
            finish = Question(self.shell, lessons.farewell(), [(_("Finish"), self.leave)])
            return [Button("finish", _("Go on (Enter)"), lambda: self.shell.open(finish))]
        if self.view.rest:
            return [Button("ready", _("Go on (Enter)"), self.asks(requests.Ready()))]
        return []

    def draw_side(self, canvas: Canvas) -> None:
        view = self.view
        inside = canvas.framed("panel", _("Tutorial"))
        inside.paragraph(0, lessons.lesson(view))
        if view.rest == "trick":
            inside.buttons(inside.height - 1, self.buttons(), "centre", focusable=False)
        elif view.trump:
            trump = cards.suit_label(view.trump, " ", f" {words.suit_name(view.trump)} ")
            inside.write(inside.height - 1, [("strong", _("Trump") + " "), trump])
