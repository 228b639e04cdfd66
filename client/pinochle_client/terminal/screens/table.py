"""Being at a game: which keys do what, and when a move is sent."""

from collections.abc import Sequence
from functools import partial
from time import monotonic

from pinochle_client.model import leaving, table_actions
from pinochle_client.model.countdown import Countdown, countdown
from pinochle_client.net import decoding
from pinochle_client.terminal.screens import cards, forecasts, reports, sidebar, table_picture
from pinochle_client.terminal.screens.base import SessionScreen
from pinochle_client.terminal.screens.chat import draw_remarks
from pinochle_client.terminal.screens.choices import Choice, choice_for
from pinochle_client.terminal.screens.forms import open_settings
from pinochle_client.terminal.screens.help import help_lines
from pinochle_client.terminal.screens.replay import Replay
from pinochle_client.terminal.screens.tournament import TournamentPage
from pinochle_client.terminal.widgets.canvas import Action, Button, Canvas
from pinochle_client.terminal.widgets.dialogs import Question
from pinochle_client.terminal.widgets.screen import Command
from pinochle_client.terminal.widgets.text import Text
from pinochle_client.text import words
from pinochle_client.text.i18n import _
from pinochle_protocol import requests

AUTO_PLAY_SECONDS = 0.5
STRAY_SECONDS = 0.4  # typing that began before the turn is ignored until it stops for this long

_BUTTON_KEYS = {"again": "g", "unpause": "g", "leave": "l", "ready": "enter", "finish": "enter"}


class TableScreen(SessionScreen):
    choice: Choice | None = None
    _stray_at: float | None = None
    _forecast: forecasts.Forecasts | None = None
    _forecast_for: tuple[object, int | None] | None = None

    @property
    def clock(self) -> Countdown | None:
        return countdown(self.view, self.session.view_age) if self.session.online else None

    @property
    def _choosing_contract(self) -> bool:
        return self.session.playing and self.view.trump is None

    def update(self) -> None:
        if not (self.choice and self.view.you.legal and self.choice.turn == self.view.turn):
            self.choice = choice_for(self.view, self._make, self.shell.say)
            forced = table_actions.only_card(self.view) if self.shell.settings.auto_play else None
            if forced and not self.session.covered:
                self.shell.later("auto", AUTO_PLAY_SECONDS, partial(self.session.make, forced))

    def next_change(self) -> float | None:
        if self.view.pause and self.view.pause.ends_ms:
            return (self.view.pause.ends_ms / 1000 - self.session.view_age) % 1 + 0.01
        return self.clock.until_tick if self.clock else None

    def _make(self, move: requests.Move) -> None:
        if doubt := table_actions.doubt(self.view, move):
            answers = [(_("No"), None), (_("Yes"), partial(self.session.make, move))]
            self.shell.open(Question(self.shell, doubt, answers))
        else:
            self.session.make(move)

    def _hand_state(self) -> object:
        return self.view.table, self.view.you.hand

    def _meld_lines(self, width: int) -> Sequence[Text]:
        if not self._choosing_contract:
            return reports.meld_lines(self.view, width)
        return self.report(
            requests.Melds(),
            self._hand_state(),
            lambda reply: reports.own_meld_lines(decoding.melds(reply), width),
        )

    def _sheet_lines(self, width: int) -> Sequence[Text]:
        view = self.view
        state = view.table, view.last_hand, view.scores
        return self.report(
            requests.Sheet(), state, lambda reply: reports.sheet_lines(view, decoding.sheet(reply))
        )

    def _review_lines(self, width: int) -> Sequence[Text]:
        view, page = self.view, self.shell.top  # asked anew each time that the page is opened
        return self.report(
            requests.Review(),
            (page, view.last_hand),
            lambda reply: forecasts.review_lines(*decoding.review(reply, view), width),
        )

    def _forecasts(self) -> forecasts.Forecasts | None:
        """Asked for anew at each of this player's turns, since the auction tells something of the hands."""
        if not (self.view.hints and self._choosing_contract):
            return None
        turn = self.view.turn if self.view.you.legal else None
        if self._forecast_for is None or self._forecast_for[0] != self._hand_state():
            self._forecast_for, self._forecast = (self._hand_state(), turn), None
        elif turn is not None:
            self._forecast_for = self._hand_state(), turn
        if (reply := self.session.look_up(requests.Forecast(), self._forecast_for)) and reply["type"] == "ok":
            self._forecast = decoding.forecasts(reply)
        return self._forecast

    async def _hint(self) -> None:
        choice = self.choice
        if not (reply := await self.session.hint()):
            return
        self.shell.say(decoding.hint(reply, words.card_label))
        if choice:
            choice.suggest(requests.parse(reply["move"]))

    def commands(self) -> list[Command]:
        commands = [
            self.page(
                ("?", "f1"),
                _("Help"),
                lambda width: help_lines(self.commands(), self.view.options.rules, width),
            ),
            self.page(("m", "f2"), _("Melds"), self._meld_lines),
            Command(
                ("b", "f3"), _("Standings"), lambda: self.shell.open(TournamentPage(self.shell, self.session))
            )
            if self.view.round
            else self.page(("b", "f3"), _("Scores"), self._sheet_lines),
        ]
        if self.view.hints and self.view.you.legal:
            commands.append(Command(("i", "f5"), _("Hint"), lambda: self.shell.start(self._hint())))
        if self.view.you.legal and self.view.you.legal.can_throw_in:
            commands.append(
                Command(("x",), _("Give up"), partial(self._make, requests.ThrowIn(self.view.turn)))
            )
        elif self.view.last_hand or self.view.round:
            commands.append(self.page(("r", "f6"), _("Review"), self._review_lines))
        if not self.session.private:
            commands.append(self.chat_command())
        if table_actions.seats_to_claim(self.view):
            commands.append(Command(("t",), _("Take a seat"), self._choose_seat))
        if query := table_actions.query(self.view):
            # Keys of their own, not a dialog: a question must not catch the keys of a move.
            yes, no = self.asks(query.yes), self.asks(query.no)
            commands[:0] = [Command(("y",), _("Yes"), yes), Command(("n",), _("No"), no)]
        return [*commands, Command(("escape",), _("Menu"), self._menu)]

    def _choose_seat(self) -> None:
        answers = [
            (offer.label, self.asks(offer.request)) for offer in table_actions.seats_to_claim(self.view)
        ]
        self.shell.open(Question(self.shell, "", answers, _("Take a seat")))

    def _menu(self) -> None:
        answers: list[tuple[str, Action | None]] = [(_("Back to the table"), None)]
        if self.session.playing and not (self.view.pause or self.view.round):
            answers.append((_("Ask for a pause"), self.asks(requests.Pause())))
        if self.view.last_hand and (game := self.view.game):
            number = self.view.hand_number - (
                self.view.phase not in ("scored", "over") or bool(self.view.forfeit)
            )
            answers.append(
                (
                    _("Replay the last hand"),
                    lambda: self.shell.open(Replay(self.shell, self.session, game, number)),
                )
            )
        answers.append((_("Settings"), partial(open_settings, self.shell)))
        if not self.session.private:
            answers.append((_("Leave the table"), partial(leaving.leave_table, self)))
        self.shell.open(
            Question(self.shell, self.session.reminder, [*answers, (_("Quit"), self.quit)], _("Menu"))
        )

    def quit(self) -> None:
        leaving.quit_client(self)

    def buttons(self) -> list[Button]:
        """On the panel of a pause. A stray Enter must not press one that matters, so those have letters."""
        view, waited_for = self.view, self.view.you.seat not in (None, *self.view.ready)
        if view.phase == "over" and not view.round:
            again = Button("again", _("Rematch") + " (g)", self.asks(requests.Rematch()))
            return [again] * waited_for + [Button("leave", _("Leave") + " (l)", self.leave)]
        if view.pause:
            offer = table_actions.way_out_of_pause(view)
            return [Button("unpause", f"{offer.label} (g)", self.asks(offer.request))] if offer else []
        if view.rest in ("meld", "scored") and waited_for:
            return [Button("ready", _("Go on (Enter)"), self.asks(requests.Ready()))]
        return []

    def press(self, key: str) -> bool:
        still_typing = self._stray_at is not None and monotonic() - self._stray_at < STRAY_SECONDS
        stray = still_typing or (self.choice.is_stray(key) if self.choice else len(key) == 1)
        self._stray_at = monotonic() if stray else None
        if self.session.covered and (key == "enter" or not self.view.pause):
            self.ask(requests.Back())
        elif self.choice and not stray and key not in ("i", "r"):
            self.choice.press(key)
        elif button := next((each for each in self.buttons() if _BUTTON_KEYS[each.name] == key), None):
            self._stray_at = None
            button.action()
        elif len(key) == 1 and key.isalpha():
            self.shell.say(self._why_not(key))
        return True

    def _why_not(self, letter: str) -> str:
        if letter == "i" and not self.view.hints:
            return _("Hints are off at this table.")
        if letter == "r" and not self.view.last_hand:
            return _("No hand has been scored yet.")
        if self.choice:
            return _("That key was ignored.") + " " + self.choice.how()
        if self.session.playing and not self.view.pause:
            return _("It is not your turn.")
        return _("The key {key} does nothing here. The bottom line shows those that do.", key=letter)

    def _click_card(self, place: int) -> None:
        if self.session.covered:
            self.ask(requests.Back())
        elif self.choice:
            self.choice.click_card(place)
        else:
            self.shell.say(_("It is not your turn."))

    def draw_side(self, canvas: Canvas) -> None:
        extra: list[Text] = []
        if forecast := self._forecasts():
            extra = forecasts.by_trump(forecast)
        elif self.view.you.received:
            extra = [[("title", _("Passed to you"))], cards.labels(self.view.you.received)]
        elif self._choosing_contract:
            reply = self.session.look_up(requests.Melds(), self._hand_state())
            if reply and reply["type"] == "ok":
                extra = sidebar.own_melds(decoding.melds(reply))
        sidebar.draw_sidebar(canvas.area(1, 0, canvas.width - 2), self.view, extra)

    def draw(self, canvas: Canvas) -> None:
        view, choice, parts = self.view, self.choice, table_picture.layout(canvas)
        table_picture.draw_header(parts.header, view)
        felt = table_picture.draw_felt(parts, view, self.session.view_age, self.buttons())
        self.draw_side(parts.sidebar)
        table_picture.draw_hand(parts.hand, view, parts.size, choice, self._click_card)
        status = words.situation(view, self.session.view_age)
        if self.session.covered:
            status = _("A bot is playing for you. Press Enter to take over.")
        table_picture.draw_status(parts.status, view, status, self.clock)
        if choice:
            choice.draw(felt, self._forecasts())
        if query := table_actions.query(view):
            parts.foot.write(0, f" {query.text} (y/n) ", "notice")
        elif pending := table_actions.pending(view):
            parts.foot.write(0, f" {pending} ", "notice")
        elif choice:
            parts.foot.write(0, choice.how(), "faint")
        draw_remarks(parts.foot.area(0, 1), self.session.chat)
