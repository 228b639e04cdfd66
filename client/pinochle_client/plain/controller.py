"""A session told line by line."""

import asyncio
import sys
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from msgspec import ValidationError

from pinochle_client.model import table_actions
from pinochle_client.model.countdown import URGENT_SECONDS, countdown
from pinochle_client.net.connection import Garbled, Trouble
from pinochle_client.net.session import Session
from pinochle_client.plain import narration
from pinochle_client.plain.commands import Command, Commands
from pinochle_client.plain.console import Console
from pinochle_client.plain.typed_moves import move_in
from pinochle_client.profile.settings import Settings
from pinochle_client.text import lessons
from pinochle_client.text.i18n import _
from pinochle_protocol import requests
from pinochle_protocol.view import View


class PlainVisit:
    def __init__(self, session: Session, settings: Settings, console: Console) -> None:
        self.session = session
        self.settings = settings
        self.console = console
        commands = [
            *Commands(session).all(),
            Command(
                "leave", _("Leave the table"), partial(self._go, self._leave, table_actions.leaving_forfeits)
            ),
            Command("quit", _("Quit"), partial(self._go, self._quit, table_actions.absence_may_forfeit)),
            Command("help", _("Help"), self._help),
        ]
        self._commands = {command.usage.split()[0]: command for command in commands}
        self._told: View | None = None
        self._remarks_told = session.chat.count
        self._online = True
        self._if_yes: Callable[[], Awaitable[object]] | None = None
        self._warning: asyncio.TimerHandle | None = None
        self._over = False
        self._slow: asyncio.Task[None] | None = None  # the newest slow command, which follows any before it

    async def run(self) -> None:
        self.session.say = self.console.say
        self.session.listeners.append(self._follow)
        self.console.say(self.session.greeting, self.session.reminder, _("Type help for the commands."))
        tasks = [asyncio.create_task(work) for work in (self.session.keep_up(), self._listen())]
        try:
            if self.session.view_missed:
                self.console.say(str(Garbled()))
            self._follow()
            done, _running = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            self.session.listeners.remove(self._follow)
            for task in tasks:
                task.cancel()
            if self._slow:
                self._slow.cancel()
            if self._warning:
                self._warning.cancel()

    def _follow(self) -> None:
        session, say = self.session, self.console.say
        if session.online != self._online:
            self._online = session.online
            say(_("Connected again.") if session.online else _("The connection is lost. Reconnecting..."))
        fresh = list(session.chat.remarks)[
            len(session.chat.remarks) - (session.chat.count - self._remarks_told) :
        ]
        self._remarks_told = session.chat.count
        say(
            *(
                _("{name} says: {text}", name=name, text=text)
                for name, text in fresh
                if not session.chat.is_muted(name)
            )
        )
        old, self._told = self._told, session.view
        if session.view and session.view is not old:
            say(*narration.news(old, session.view))
            self._call_to_move(old, session.view)

    def _call_to_move(self, old: View | None, view: View) -> None:
        if self._warning:
            self._warning.cancel()
        if not view.you.legal or self.session.covered:
            return
        if (clock := countdown(view, 0)) and not clock.urgent:
            self._warning = asyncio.get_running_loop().call_later(clock.turn - URGENT_SECONDS, self._warn)
        if not (old and old.you.legal and old.turn == view.turn):
            self.console.ring()
            if self.settings.auto_play and (forced := table_actions.only_card(view)):
                self.session.make(forced)

    def _warn(self) -> None:
        self.console.say(_("You have {n} seconds.", n=URGENT_SECONDS))
        self.console.ring()

    async def _listen(self) -> None:
        if self.session.view is None:
            await self._obey("tables")
        with suppress(EOFError):
            while not self._over:
                await self._obey(await self.console.read())
        if self._slow:
            await self._slow

    @contextmanager
    def _telling_trouble(self) -> Iterator[None]:
        try:
            yield
        except Trouble as trouble:
            self.console.say(str(trouble))
        except ValidationError:
            self.console.say(str(Garbled()))

    async def _obey(self, line: str) -> None:
        with self._telling_trouble():
            await self._do(line.strip())
            # So that the next line meets the view that this one caused. It would wait behind a slow answer.
            if self.session.online and not self._over and (self._slow is None or self._slow.done()):
                await self.session.ask(requests.Ping())

    async def _run_slow(self, command: Command, text: str, earlier: asyncio.Task[None] | None) -> None:
        if earlier:
            await earlier
        with self._telling_trouble():
            self.console.say(*await command.run(text) or ())

    async def _run(self, command: Command, text: str) -> None:
        """A move typed next must not wait for a slow answer. A script with no clock keeps its order."""
        view = self.session.view
        if command.slow and view and (view.options.turn_seconds or sys.stdin.isatty()):
            self._slow = asyncio.create_task(self._run_slow(command, text, self._slow))
        else:
            self.console.say(*await command.run(text) or ())

    async def _do(self, line: str) -> None:
        view, (word, _space, rest) = self.session.view, line.partition(" ")
        yes, no = line.lower() in ("y", "yes", _("Yes")), line.lower() in ("n", "no", _("No"))
        if_yes, self._if_yes = self._if_yes, None
        if if_yes and (yes or no):
            if yes:
                await if_yes()
        elif view and (yes or no) and (query := table_actions.query(view)):
            await self.session.ask(query.yes if yes else query.no)
        elif not line:
            await self._go_on(view)
        elif command := self._commands.get(word.lower()) or self._commands.get(word.lower() + "s"):
            await self._run(command, rest.strip())
        elif view and (move := move_in(line, view)):
            await self._move(view, move)
        else:
            self.console.say(_("That is not a move or a command. Type help."))

    async def _go_on(self, view: View | None) -> None:
        if view and view.options.tutorial and (view.rest == "scored" or view.result):
            self.console.say(lessons.farewell())
            await self._leave()
        elif view and view.you.legal:
            self.console.say(*narration.prompt(view))
        elif view and view.rest and self.session.playing:
            await self.session.ask(requests.Ready())

    async def _move(self, view: View, move: requests.Move) -> None:
        async def make() -> None:
            self.session.make(move)

        if not view.you.legal:
            self.console.say(_("It is not your turn."))
        elif doubt := table_actions.doubt(view, move):
            self._confirm(doubt, make)
        else:
            await make()

    def _confirm(self, question: str, if_yes: Callable[[], Awaitable[object]]) -> None:
        self.console.say(question + " " + _("Type yes or no."))
        self._if_yes = if_yes

    async def _go(
        self, away: Callable[[], Awaitable[None]], forfeits: Callable[[View], bool], text: str
    ) -> None:
        session = self.session
        if (
            session.view
            and session.playing
            and forfeits(session.view)
            and not (session.private or session.covered)
        ):
            self._confirm(_("Your team may forfeit; type handover first to let a bot play. Go anyway?"), away)
        elif self.session.playing:
            self._confirm(_("The game is not over. Go anyway?"), away)
        else:
            await away()

    async def _leave(self) -> None:
        await (self._quit() if self.session.private else self.session.leave())

    async def _quit(self) -> None:
        self._over = True

    async def _help(self, text: str) -> list[str]:
        moves = _("On your turn, type a bid (250), pass, a suit (hearts) or a card (qs, 10h).")
        return [moves, *(f"{each.usage}: {each.about}." for each in self._commands.values())]
