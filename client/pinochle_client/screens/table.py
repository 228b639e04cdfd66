"""Being at a game: which keys do what, and when a move is sent."""

from collections.abc import Callable, Sequence

from pinochle_client import offers, words
from pinochle_client.i18n import _
from pinochle_client.screens import reports, table_picture
from pinochle_client.screens.base import SessionScreen
from pinochle_client.screens.choices import Choice, choice_for
from pinochle_client.screens.countdown import Countdown, countdown
from pinochle_client.screens.help import help_lines
from pinochle_client.screens.sidebar import draw_sidebar
from pinochle_client.ui.canvas import Action, Button, Canvas
from pinochle_client.ui.dialogs import Page, Question
from pinochle_client.ui.screen import Command
from pinochle_client.ui.text import Text
from pinochle_protocol import requests


class TableScreen(SessionScreen):
    choice: Choice | None = None

    @property
    def covered(self) -> bool:
        """Whether a bot is standing in for this player."""
        seat = None if self.view.you.seat is None else self.view.seats[self.view.you.seat]
        return bool(seat and seat.stand_in)

    @property
    def clock(self) -> Countdown | None:
        return countdown(self.view, self.session.view_age) if self.session.online else None

    def update(self) -> None:
        if not (self.choice and self.view.you.legal and self.choice.turn == self.view.turn):
            self.choice = choice_for(self.view, self._make, self.shell.say)

    def next_change(self) -> float | None:
        if self.view.pause and self.view.pause.ends_ms:
            return (self.view.pause.ends_ms / 1000 - self.session.view_age) % 1 + 0.01
        return self.clock.until_tick if self.clock else None

    def _make(self, move: requests.Move) -> None:
        self.session.make(move)

    def _page(self, keys: tuple[str, ...], title: str, lines: Callable[[int], Sequence[Text]]) -> Command:
        return Command(keys, title, lambda: self.shell.open(Page(self.shell, title, lines, keys)))

    def commands(self) -> list[Command]:
        commands = [
            self._page(("?", "f1"), _("Help"), lambda width: help_lines(self.commands(), width)),
            self._page(("m", "f2"), _("Melds"), lambda width: reports.meld_lines(self.view, width)),
        ]
        if offers.seats_to_claim(self.view):
            commands.append(Command(("t",), _("Take a seat"), self._choose_seat))
        if query := offers.query(self.view):
            # Keys of their own, not a dialog: a question must not catch the keys of a move.
            commands[:0] = [
                Command(("y",), _("Yes"), self.asks(query.yes)),
                Command(("n",), _("No"), self.asks(query.no)),
            ]
        return [*commands, Command(("escape",), _("Menu"), self._menu)]

    def _choose_seat(self) -> None:
        answers = [(offer.label, self.asks(offer.request)) for offer in offers.seats_to_claim(self.view)]
        self.shell.open(Question(self.shell, "", answers, _("Take a seat")))

    def _menu(self) -> None:
        answers: list[tuple[str, Action | None]] = [(_("Back to the table"), None)]
        if self.session.playing and not self.view.pause:
            answers.append((_("Ask for a pause"), self.asks(requests.Pause())))
        if not self.session.private:
            answers.append((_("Leave the table"), self._confirm_leaving))
        self.shell.open(Question(self.shell, "", [*answers, (_("Quit"), self.quit)], _("Menu")))

    def _confirm(self, text: str, *answers: tuple[str, Action]) -> None:
        self.shell.open(Question(self.shell, text, [(_("Keep playing"), None), *answers]))

    def _after_handing_over(self, then: Action) -> Action:
        async def hand_over() -> None:
            await self.session.ask(requests.HandOver())
            then()

        return lambda: self.shell.start(hand_over())

    def _confirm_leaving(self) -> None:
        if self.session.playing:
            to_bot = (_("Give my seat to a bot, and leave"), self._after_handing_over(self.leave))
            giving_up = [(_("Forfeit the game for my team"), self.leave)] * (
                self.view.options.on_timeout == "forfeit"
            )
            self._confirm(_("The game is not over."), to_bot, *giving_up)
        else:
            self.leave()

    def quit(self) -> None:
        if not self.session.playing:
            self.shell.exit()
        elif sum(1 for seat in self.view.seats if seat and not seat.bot) == 1:
            self._confirm(
                _("The game is saved, and waits for you to come back."), (_("Quit"), self.shell.exit)
            )
        else:
            self._confirm(
                _("The game is not over. If your time runs out while you are gone, your team may lose."),
                (_("Let a bot play for me, and quit"), self._after_handing_over(self.shell.exit)),
                (_("Quit; I will be right back"), self.shell.exit),
            )

    def _buttons(self) -> list[Button]:
        """On the panel of a pause. Enter presses the first."""
        view = self.view
        if view.phase == "over":
            again = Button("again", _("Play again (Enter)"), self.asks(requests.Start()))
            return [again] * (view.hosting and all(view.seats)) + [Button("leave", _("Leave"), self.leave)]
        if view.pause:
            offer = offers.way_out_of_pause(view)
            return [Button("unpause", f"{offer.label} (g)", self.asks(offer.request))] if offer else []
        if view.rest in ("meld", "scored") and self.session.playing and view.you.seat not in view.ready:
            return [Button("ready", _("Go on (Enter)"), self.asks(requests.Ready()))]
        return []

    def press(self, key: str) -> bool:
        if self.covered and not self.view.pause:
            self.ask(requests.Back())
        elif self.choice:
            self.choice.press(key)
        elif key == ("g" if self.view.pause else "enter") and (buttons := self._buttons()):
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
        felt = table_picture.draw_felt(parts, view, self.session.view_age, self._buttons())
        draw_sidebar(parts.sidebar, view, [])
        table_picture.draw_hand(
            parts.hand, view, parts.size, choice.picked if choice else (), self._click_card
        )
        status = (
            _("A bot is playing for you. Press Enter to take over.")
            if self.covered
            else words.situation(view, self.session.view_age)
        )
        table_picture.draw_status(parts.status, view, status, self.clock)
        if choice:
            choice.draw(felt)
        if query := offers.query(view):
            parts.foot.write(0, f" {query.text} (y/n) ", "notice")
        else:
            parts.foot.write(0, choice.how() if choice else offers.pending(view), "faint")
