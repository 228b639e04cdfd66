"""Being at a game: which keys do what, and when a move is sent."""

from collections.abc import Callable, Sequence

from pinochle_client import words
from pinochle_client.i18n import _
from pinochle_client.screens import reports, table_picture
from pinochle_client.screens.base import SessionScreen
from pinochle_client.screens.choices import Choice, choice_for
from pinochle_client.screens.countdown import Countdown, countdown
from pinochle_client.screens.help import help_lines
from pinochle_client.screens.sidebar import draw_sidebar
from pinochle_client.ui.canvas import Button, Canvas
from pinochle_client.ui.dialogs import Page, Question
from pinochle_client.ui.screen import Command
from pinochle_client.ui.text import Text
from pinochle_protocol import requests


class TableScreen(SessionScreen):
    choice: Choice | None = None

    @property
    def playing(self) -> bool:
        return self.view.you.seat is not None and self.view.phase != "over"

    @property
    def covered(self) -> bool:
        """Whether a bot is standing in for this player."""
        seat = None if self.view.you.seat is None else self.view.seats[self.view.you.seat]
        return bool(seat and seat.stand_in)

    @property
    def clock(self) -> Countdown | None:
        return countdown(self.view, self.session.view_age)

    def update(self) -> None:
        if not (self.choice and self.view.you.legal and self.choice.turn == self.view.turn):
            self.choice = choice_for(self.view, self._make, self.shell.say)

    def next_change(self) -> float | None:
        return self.clock.until_tick if self.clock else None

    def _make(self, move: requests.Move) -> None:
        self.shell.start(self.session.make(move))

    def _page(self, keys: tuple[str, ...], title: str, lines: Callable[[int], Sequence[Text]]) -> Command:
        return Command(keys, title, lambda: self.shell.open(Page(self.shell, title, lines, keys)))

    def commands(self) -> list[Command]:
        return [
            self._page(("?", "f1"), _("Help"), lambda width: help_lines(self.commands(), width)),
            self._page(("m", "f2"), _("Melds"), lambda width: reports.meld_lines(self.view, width)),
            Command(("escape", "c-c"), _("Quit"), self.quit),
        ]

    def quit(self) -> None:
        if not self.playing:
            self.shell.exit()
        else:
            answers = [(_("Keep playing"), None), (_("Quit"), self.shell.exit)]
            self.shell.open(Question(self.shell, _("The game is not over. Quit anyway?"), answers))

    def _buttons(self) -> list[Button]:
        """On the panel of a pause. Enter presses the first."""
        view = self.view
        if view.phase == "over":
            again = Button("again", _("Play again (Enter)"), self.asks(requests.Start()))
            return [again] * (view.hosting and all(view.seats)) + [Button("leave", _("Leave"), self.leave)]
        if view.rest in ("meld", "scored") and self.playing and view.you.seat not in view.ready:
            return [Button("ready", _("Go on (Enter)"), self.asks(requests.Ready()))]
        return []

    def press(self, key: str) -> bool:
        if self.covered:
            self.ask(requests.Back())
        elif self.choice:
            self.choice.press(key)
        elif key == "enter" and (buttons := self._buttons()):
            buttons[0].action()
        return True

    def _click_card(self, place: int) -> None:
        if self.covered:
            self.ask(requests.Back())
        elif self.choice:
            self.choice.click_card(place)
        else:
            self.shell.say(_("It is not your turn."))

    def draw(self, canvas: Canvas) -> None:
        view, choice, parts = self.view, self.choice, table_picture.layout(canvas)
        table_picture.draw_header(parts.header, view)
        felt = table_picture.draw_felt(parts, view, self._buttons())
        draw_sidebar(parts.sidebar, view, [])
        table_picture.draw_hand(
            parts.hand, view, parts.size, choice.picked if choice else (), self._click_card
        )
        status = (
            _("A bot is playing for you. Press Enter to take over.")
            if self.covered
            else words.situation(view)
        )
        table_picture.draw_status(parts.status, view, status, self.clock)
        if choice:
            choice.draw(felt)
            parts.foot.write(0, choice.how(), "faint")
