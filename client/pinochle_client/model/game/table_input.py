"""The move being chosen at a table: the keys and clicks that choose it, and the aids to it."""

import asyncio
from functools import lru_cache, partial
from time import monotonic

from pinochle_client.model.action import Action, shortcut
from pinochle_client.model.game import controls, moves
from pinochle_client.model.game.choices import BidChoice, Choice, choice_for
from pinochle_client.model.game.early_card import EarlyCard
from pinochle_client.model.game.forecasts import Forecasts, OwnMelds
from pinochle_client.model.game.typed_moves import move_in
from pinochle_client.model.player import Player
from pinochle_client.model.questions import confirmation
from pinochle_client.text import lessons, words
from pinochle_client.text.errors import ExplainedError, Refused
from pinochle_client.text.i18n import _
from pinochle_protocol import requests
from pinochle_protocol.cards import Card

LARGEST_HAND = 24
STRAY_SECONDS = 0.4  # typing that began before the turn is ignored until it stops for this long
NOTICING_SECONDS = 0.6  # and this much longer, for the first key after the screen has changed


class TableInput:
    def __init__(self, player: Player) -> None:
        self.player = player
        self.card_actions = lru_cache(LARGEST_HAND)(self._card_actions)  # every picture has them all
        self.session = player.session
        self.early_card = EarlyCard(player)
        self.own_melds = OwnMelds(player)
        self.forecasts = Forecasts(player)
        self.choice: Choice | None = None
        self._table: str | None = None
        self._hinting: asyncio.Task[None] | None = None
        self._stray_at: float | None = None

    def update(self) -> None:
        self.early_card.update()
        view = self.session.known.view
        if view is None or view.you.legal is None:
            self.choice = None
        elif not (self.choice and (self._table, self.choice.turn) == (view.table, view.turn)):
            self.choice = choice_for(self.player, view.you.legal)
            self._table = view.table
            if self.player.by_touch and isinstance(self.choice, BidChoice) and view.hints:
                self.player.start(self._start_from_hint(self.choice))

    async def _start_from_hint(self, choice: BidChoice) -> None:
        """Not where Enter would send it: a stray key must make no bid."""
        view = self.player.view
        move: requests.Move = requests.Bid(view.turn, lessons.TUTORIAL_BID)
        if view.bids or not view.options.tutorial:
            try:
                move = (await self.session.ask(requests.Hint())).move
            except ExplainedError:
                return
        if self.choice is choice and not choice.typed:
            choice.suggest(move)
            self.session.changed()

    def typed_early_card(self) -> Action:
        def choose(text: str) -> None:
            move = move_in(text, self.player.view)
            if not (isinstance(move, requests.Play) and move.card in self.player.view.you.hand):
                raise ExplainedError(_("You do not hold that card."))
            self.early_card.toggle(move.card)
            self.session.say(
                _("It will be played at your turn.") if self.early_card.card else _("Taken back.")
            )

        return shortcut("next CARD", _("Choose a card before your turn, or take that back"), choose)

    def hint(self) -> Action:
        def ask() -> None:
            if self.choice and (self._hinting is None or self._hinting.done()):
                self._hinting = self.player.start(self._show_hint(self.choice))

        return Action("hint", _("Hint"), ask, ("i", "f5"), harmless=True)

    async def _show_hint(self, choice: Choice) -> None:
        """Nothing is said if the turn has been taken meanwhile."""
        try:
            reply = await self.session.ask(requests.Hint())
        except Refused:
            if self.choice is choice and self.session.move is None:
                raise
            return
        if self.choice is not choice or self.session.move is not None:
            return
        choice.suggest(reply.move)
        hint = words.hint(reply, choice.rules, self.player.name_card)
        if isinstance(reply.move, requests.Redeal | requests.Shoot):  # no card or number stands for these
            question = f"{hint} {moves.doubt(self.player.view, reply.move)}"
            self.player.open(confirmation(question, partial(self.session.make, reply.move)))
        else:
            self.session.say(hint)

    def ignore_typing(self) -> None:
        """What the player was typing in has closed by itself, so their next keys are not meant as a move."""
        self._stray_at = monotonic() + NOTICING_SECONDS

    def press(self, key: str) -> None:
        still_typing = self._stray_at is not None and monotonic() - self._stray_at < STRAY_SECONDS
        stray = still_typing or (self.choice.is_stray(key) if self.choice else len(key) == 1)
        self._stray_at = monotonic() if stray else None
        steps = {key: each for each in controls.steps(self.player) for key in each.keys}
        if self.player.has_stand_in and (key == "enter" or not self.player.view.pause):
            self.player.do(controls.take_over())
        elif self.early_card.is_possible and self.early_card.press(key):
            self._stray_at = None
        elif key in steps and not (self.choice and still_typing):
            self._stray_at = None
            self.player.do(steps[key])
        elif self.choice and not stray and key not in ("i", "r"):
            self.choice.press(key)
        elif len(key) == 1 and key.isalpha():
            self.session.say(self._why_not(key))

    def _why_not(self, letter: str) -> str:
        if letter == "i" and not self.player.view.hints:
            return _("Hints are off at this table.")
        if letter == "r" and not self.player.view.last_hand:
            return _("No hand has been scored yet.")
        if self.choice:
            return _("That key was ignored.") + " " + self.choice.how()
        if self.session.playing and not self.player.view.pause:
            return _("It is not your turn.")
        return _("The key {key} does nothing here. The bottom line shows those that do.", key=letter)

    def _card_actions(self, card: Card, index: int) -> tuple[Action, Action]:
        """To play it, and to lift it."""
        click = partial(self.click_card, index)
        play = Action(f"play {card} {index}", "", click)
        lift = Action(f"lift {card} {index}", "", partial(click, lifting=True), harmless=True)
        return play, lift

    def click_card(self, index: int, lifting: bool = False) -> None:
        if self.player.has_stand_in:
            self.player.do(controls.take_over())
        elif self.choice:
            (self.choice.lift_card if lifting else self.choice.click_card)(index)
        elif self.early_card.is_possible:
            self.early_card.toggle_at(index)
        else:
            self.session.say(_("It is not your turn."))
