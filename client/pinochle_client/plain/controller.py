"""The model told line by line, and typed lines as its actions."""

import asyncio
from contextlib import suppress
from functools import partial

from pinochle_client.model.action import Action, actions_in
from pinochle_client.model.game import moves, narration
from pinochle_client.model.game.alerts import Alert
from pinochle_client.model.game.countdown import URGENT_SECONDS
from pinochle_client.model.game.typed_moves import how_to_type, move_in
from pinochle_client.model.lobby.screen import LobbyScreen
from pinochle_client.model.page import Page
from pinochle_client.model.player import Player
from pinochle_client.model.spoken_events import Announcements
from pinochle_client.model.visit import Visit
from pinochle_client.plain import lines
from pinochle_client.plain.console import Console
from pinochle_client.plain.dialogs import DialogLines, answer_among
from pinochle_client.text import words
from pinochle_client.text.i18n import _

MOST_DIALOGS = 16  # open at once, since a gateway's guests share its memory


class Controller:
    def __init__(self, player: Player, console: Console) -> None:
        self.player = player
        self.console = console
        self._alerts: list[Alert] = []
        self._visit = Visit(player, self._alerts.append, draws=False)
        self._announcements = Announcements(self._visit)
        self._dialogs = DialogLines(player, console)
        self._offers: list[str] = []  # as they were last told
        self._prompted: tuple[str, int] | None = None  # the table and the turn
        player.known.chat.unheard()  # an ssh guest may have read those on the full screen
        player.session.say = console.say
        player.name_card = narration.card_name

    async def run(self, inviting: bool = False) -> None:
        if not self.player.onlooker:
            self.console.say(self.player.session.venue.reminder, _("Type help for the commands."))
        self.player.start(self._listen())
        self._visit.inviting = inviting
        await self._visit.run(self._tell)

    def _prompt(self) -> None:
        view = self.player.known.view
        if view and view.you.legal:
            self._prompted = view.table, view.turn
            self.console.say(f"{words.situation(view)} {how_to_type(view, view.you.legal)}")

    def _tell_offers(self) -> None:
        controls = self._visit.controls()
        offers = lines.of_question(controls.question, controls.answers) if controls.question else []
        if self.player.in_tutorial and controls.steps:
            offers.append(_("Press Enter to go on."))
        else:
            offers += lines.how_to_do(each for each in controls.steps if each.name != "ready")
        self.console.say(*(line for line in offers if line not in self._offers))
        self._offers = offers

    def _tell(self) -> None:
        view = self.player.known.view
        self.console.say(*self._announcements.take())
        if not self.player.onlooker:
            self._tell_offers()
        is_new_turn = view and view.you.legal and self._prompted != (view.table, view.turn)
        if is_new_turn:
            self._prompt()
        while self._alerts:
            if self._alerts.pop() == "hurry" and not is_new_turn:
                self.console.say(_("You have {n} seconds.", n=URGENT_SECONDS))
            self.console.ring()
        self._dialogs.show()

    async def _listen(self) -> None:
        player = self.player
        await player.start(self._settle())
        if not player.onlooker:
            self._list_tables()
        with suppress(EOFError):
            while not player.gone.done():
                await player.start(self._obey((await self.console.read()).strip()))
        await player.start(self._settle(patient=True))
        player.quit()

    async def _settle(self, patient: bool = False) -> None:
        """So that the next line meets what this one caused. A person's move must not wait for the expert."""
        player = self.player
        view = player.known.view
        patient = patient or not (view and (view.options.turn_seconds or self.console.interactive))
        await self._wait_for_pages(patient)
        await asyncio.sleep(0)  # for a question that has just been started to be sent
        is_behind_expert = player.session.link.expert_questions and not patient
        if player.session.online and not (player.gone.done() or is_behind_expert):
            await player.session.catch_up()
        await self._wait_for_pages(patient)  # catching up may have set one loading again
        self._tell()

    async def _wait_for_pages(self, patient: bool) -> None:
        for page in self.player.dialogs:
            if isinstance(page, Page) and page.loading and (patient or not page.slow):
                await asyncio.wait([page.loading])

    async def _obey(self, line: str) -> None:
        player = self.player
        player.close(*player.dialogs[:-MOST_DIALOGS])
        answer = self._dialogs.take(line)
        open_before = list(player.dialogs)
        if task := player.do(answer or self._command(line)):
            await task
        if answer and player.dialogs and player.dialogs[-1] in open_before:
            self._dialogs.print_again(player.dialogs[-1])
        await self._settle()

    def _command(self, line: str) -> Action:
        view = self.player.known.view
        controls = self._visit.controls()
        word, _space, rest = line.partition(" ")
        if answer := answer_among(controls.answers, line):
            return answer
        if not line:
            go_on = (each for each in controls.steps if "enter" in each.keys and each.name != "take_over")
            return next(go_on, Action("prompt", "", self._prompt))
        if view and self.player.session.playing and (move := move_in(line, view)):
            return moves.making(self.player, move)
        listed = {each.word: each for each in self._listed()}
        on_screen = {each.name: each for each in actions_in(self._visit.screen())}
        action = listed.get(word.lower()) or listed.get(word.lower() + "s")
        if line.lower() in on_screen and (rest or action is None):
            return on_screen[line.lower()]
        if action and action.typed:
            return Action(word, "", partial(action.typed, rest.strip()))
        if action and not rest:
            return action
        return Action(
            "", "", partial(self.console.say, _("That is not a move or a command here. Type help."))
        )

    def _listed(self) -> list[Action]:
        own = (
            [Action("tables", _("List the tables"), self._list_tables)]
            if self.player.location == "lobby"
            else []
        )
        return [*self._visit.typed_actions(), *own, Action("help", _("Help"), self._help)]

    def _list_tables(self) -> None:
        if isinstance(screen := self._visit.screen(), LobbyScreen):
            self.console.say(*lines.of_lobby(screen))

    def _help(self) -> None:
        bid = words.example_bid(self.player.rules)
        self.console.say(
            _("On your turn, type a bid ({n}), pass, a suit (hearts) or a card (qs, 10h).", n=bid)
        )
        at_seats = actions_in(getattr(self._visit.screen(), "chairs", ()))
        self.console.say(
            *(f"{each.usage or each.name}: {each.label}." for each in (*at_seats, *self._listed()))
        )
