"""One player on one server: what is open before them, and the doing of their actions."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any, Literal

from pinochle_client.model.action import Action, Dialog
from pinochle_client.model.editor import Editor
from pinochle_client.model.game.countdown import Countdown, countdown
from pinochle_client.model.questions import Question, TextQuestion
from pinochle_client.model.timers import Timers
from pinochle_client.net.session import Session
from pinochle_client.profile.settings import Settings
from pinochle_client.text import words
from pinochle_client.text.errors import ExplainedError, Garbled, Refused
from pinochle_client.text.i18n import _
from pinochle_protocol.cards import Card
from pinochle_protocol.errors import Error
from pinochle_protocol.house import DEFAULT, Rules
from pinochle_protocol.messages import Request
from pinochle_protocol.view import View

Location = Literal["lobby", "seating", "game"]
PageOpener = Callable[["Player"], Dialog]


class Player:
    def __init__(self, session: Session, settings: Settings, sole_page: PageOpener | None = None) -> None:
        self.session = session
        self.known = session.known
        self.settings = settings
        self.dialogs: list[Dialog] = []  # the last is on top
        self.timers = Timers()
        self.onlooker = sole_page is not None  # then they look at that page, and take no part
        self.unused_settings: tuple[str, ...] = ()  # those that mean nothing to this front
        self.front_actions: list[Action] = []  # what this front adds to the menu
        self.name_card: Callable[[Card], str] = words.card_label
        self.remedies: Callable[[Error], list[Action]] = lambda error: []  # to offer with a refusal
        self.by_touch = False  # then nothing is said of keys
        self.gone: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._tasks: set[asyncio.Task[None]] = set()
        if sole_page:
            self.dialogs.append(sole_page(self))

    @property
    def view(self) -> View:
        if self.session.known.view is None:
            raise ExplainedError(_("You are not at a table."))
        return self.session.known.view

    @property
    def rules(self) -> Rules:
        return self.known.view.rules if self.known.view else DEFAULT

    @property
    def location(self) -> Location:
        if self.known.view is None:
            return "lobby"
        return "seating" if self.view.phase == "waiting" else "game"

    @property
    def has_stand_in(self) -> bool:
        view = self.known.view
        seat = view.seats[view.you.seat] if view and view.you.seat is not None else None
        return bool(seat and seat.stand_in)

    @property
    def in_tutorial(self) -> bool:
        return self.location == "game" and self.view.options.tutorial and self.view.you.seat is not None

    @property
    def taught(self) -> bool:
        """Whether the game is explained to them as it goes."""
        wanted = self.settings.beginner and self.settings.lessons
        return self.in_tutorial or (wanted and self.session.playing and self.view.hints)

    @property
    def clock(self) -> Countdown | None:
        view = self.known.view
        return countdown(view, self.known.view_age) if view and self.session.online else None

    @property
    def until_tick(self) -> float | None:
        """Seconds until a figure that counts down changes."""
        view = self.session.known.view
        if view and view.pause and view.pause.ends_ms:
            return (view.pause.ends_ms / 1000 - self.session.known.view_age) % 1 + 0.01
        return clock.until_tick if (clock := self.clock) else None

    @property
    def banner(self) -> str:
        """What is wrong with the link, for as long as it is."""
        if not self.session.online:
            return _("The connection is lost. Reconnecting...")
        return str(Garbled()) if self.session.known.view_missed else ""

    def do(self, action: Action) -> "asyncio.Task[None] | None":
        """Gives the task, if the action has to wait for the server."""
        try:
            outcome = action.does() if callable(action.does) else action.does
        except ExplainedError as error:
            self.session.say(str(error))
            return None
        if isinstance(outcome, Action):
            return self.do(outcome)
        if isinstance(outcome, Request):
            outcome = self.session.ask(outcome)
        if isinstance(outcome, Dialog):
            outcome.opened_by = action.keys
            self.open(outcome)
        if isinstance(outcome, asyncio.Task):
            return outcome
        return self.start(outcome) if isinstance(outcome, Coroutine) else None

    def answer(self, question: Question | TextQuestion, answer: Action) -> "asyncio.Task[None] | None":
        self.close(question)
        return self.do(answer)

    def save(self, editor: Editor) -> "asyncio.Task[None] | None":
        async def send(request: Request[Any]) -> None:
            await self.session.ask(request)
            self.close(editor)

        if not editor.check():
            self.session.changed()
            return None
        request = editor.save()
        if isinstance(request, Request):
            return self.start(send(request))
        self.close(editor)
        return None

    def start(self, work: Coroutine[Any, Any, object], fatal: bool = False) -> "asyncio.Task[None]":
        """If it is refused, the player is told why. Any other exception ends the visit."""

        async def attempt() -> None:
            try:
                await work
            except Exception as error:
                if isinstance(error, Refused) and not fatal and (remedies := self.remedies(error.error)):
                    self.open(Question(str(error), [Action("no", _("Cancel")), *remedies]))
                elif isinstance(error, ExplainedError) and not fatal:
                    self.session.say(str(error))
                elif not self.gone.done():
                    self.gone.set_exception(error)

        def tidy(task: "asyncio.Task[None]") -> None:
            self._tasks.discard(task)
            work.close()  # it may have been cancelled before it began

        self._tasks.add(task := asyncio.create_task(attempt()))
        task.add_done_callback(tidy)
        return task

    def open(self, dialog: Dialog) -> None:
        self.dialogs.append(dialog)
        self.session.changed()

    def close(self, *dialogs: Dialog) -> None:
        for dialog in dialogs:
            if dialog in self.dialogs:
                self.dialogs.remove(dialog)
                dialog.stop()
        if self.onlooker and not self.dialogs:
            self.quit()
        self.session.changed()

    def quit(self) -> None:
        if not self.gone.done():
            self.gone.set_result(None)

    def stop(self) -> None:
        self.timers.cancel()
        for task in self._tasks:
            task.cancel()
