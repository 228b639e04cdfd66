"""The model told line by line, and typed lines as its actions."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress

from pinochle_client.model import game, narration, turn
from pinochle_client.model.alerts import Alert
from pinochle_client.model.countdown import URGENT_SECONDS
from pinochle_client.model.dialogs import Action, Question
from pinochle_client.model.invitation import Invitation
from pinochle_client.model.player import Player
from pinochle_client.model.visit import Visit
from pinochle_client.plain import prompts
from pinochle_client.plain.commands import Command, Commands, Outcome
from pinochle_client.plain.console import Console
from pinochle_client.plain.organiser import OrganiserLines
from pinochle_client.plain.typed_moves import move_in
from pinochle_client.text.i18n import _
from pinochle_protocol.view import View

MOST_SLOW_COMMANDS = 16  # waiting at once, since a gateway's guests share its memory


def _answer_to(question: Question, line: str) -> Action | None:
    meanings = {"y": "yes", _("Yes"): "yes", "n": "no", _("No"): "no"}
    name = meanings.get(line.lower(), line.lower())
    return next((each for each in question.answers if each.name == name), None)


class Controller:
    def __init__(self, player: Player, console: Console) -> None:
        self.player, self.session = player, player.session
        self.console = console
        self._commands = {command.usage.split()[0]: command for command in Commands(player).all()}
        self._organiser = OrganiserLines(player, console)
        self._told: View | None = None
        self.session.chat.unheard()  # an ssh guest may have read those on the full screen
        self._banner = ""
        self._asked: Question | None = None
        self._alerts: list[Alert] = []
        self._visit = Visit(player, self._alerts.append, draws=False)
        self._invitation = ""
        self._slow: asyncio.Task[None] | None = None  # the newest slow command, which follows any before it
        self._slow_places = asyncio.Semaphore(MOST_SLOW_COMMANDS)

    async def run(self, inviting: bool = False) -> None:
        self.session.say, self.player.name_card = self.console.say, narration.card_name
        self.console.say(self.session.reminder, _("Type help for the commands."))
        self.player.start(self._listen())
        self._visit.inviting = inviting
        await self._visit.run(self._tell)

    def _tell(self) -> None:
        session, say = self.session, self.console.say
        if (banner := self.player.banner) != self._banner:
            self._banner = banner
            say(banner or _("Connected again."))
        say(*session.chat.unheard())
        old, self._told = self._told, session.view
        if session.view and session.view is not old:
            say(*prompts.news(old, session.view, session.reference, self.player.taught))
        invitation = prompts.question(asked) if (asked := self._visit.partners.invitation) else ""
        if invitation != self._invitation:
            self._invitation = invitation
            say(invitation)
        while self._alerts:
            if self._alerts.pop() == "hurry" and session.view is old:
                say(_("You have {n} seconds.", n=URGENT_SECONDS))
            self.console.ring()
        if self._organiser.show():
            return
        for dialog in self.player.dialogs[-1:]:
            self._asked = dialog if isinstance(dialog, Question) else None
            self.player.close(dialog)  # a line of text covers nothing, so it needs no closing later
            if isinstance(dialog, Invitation):
                say(_("Friends open this address in a browser."), dialog.link)
            elif self._asked and len(self._asked.answers) == 1:
                say(self._asked.text)
                self.player.do(self._asked.answers[0])
            elif self._asked:
                say(prompts.question(self._asked))

    async def _listen(self) -> None:
        if self.session.view is None:
            await self.player.start(self._obey("tables"))
        with suppress(EOFError):
            while not self.player.gone.done():
                await self.player.start(self._obey((await self.console.read()).strip()))
        if self._slow:
            await self._slow
        self.player.quit()

    async def _obey(self, line: str) -> None:
        view, (word, _space, rest) = self.session.view, line.partition(" ")
        question, self._asked = self._asked or self._visit.question, None
        if question and (answer := _answer_to(question, line)):
            await self._do(answer)
        elif self._organiser.is_open:
            await self._organiser.take(line)
        elif not line:
            await self._go_on()
        elif command := self._commands.get(word.lower()) or self._commands.get(word.lower() + "s"):
            await self._run(command, rest.strip())
        elif view and (move := move_in(line, view)):
            await self._do(turn.making(self.player, move))
        else:
            self.console.say(_("That is not a move or a command. Type help."))
        # So that the next line meets the view that this one caused. It would wait behind a slow answer.
        if self.session.online and not self.player.gone.done() and (self._slow is None or self._slow.done()):
            await self.session.catch_up()

    async def _do(self, outcome: Outcome) -> None:
        if not isinstance(outcome, Action):
            self.console.say(*outcome or ())
        elif task := self.player.do(outcome):
            await task

    async def _run(self, command: Command, text: str) -> None:
        """A move typed next must not wait for a slow answer. A script with no clock keeps its order."""

        async def run(earlier: asyncio.Task[None] | None) -> None:
            if earlier:
                await earlier
            outcome = command.run(text)
            await self._do(await outcome if isinstance(outcome, Awaitable) else outcome)

        view = self.session.view
        if command.slow and view and (view.options.turn_seconds or self.console.interactive):
            await self._slow_places.acquire()
            self._slow = self.player.start(run(self._slow))
            self._slow.add_done_callback(lambda _task: self._slow_places.release())
        else:
            await run(None)

    async def _go_on(self) -> None:
        if self.player.place != "game":
            return
        if self.player.view.you.legal:
            self.console.say(*prompts.prompt(self.player.view))
        await self._do(next((each for each in game.next_steps(self.player) if each.name == "ready"), None))
