"""A card chosen before the player's turn. It is played when the turn comes, if it still makes sense."""

from typing import NamedTuple

from pinochle_client.model.game.hand_order import sorted_hand
from pinochle_client.model.player import Player
from pinochle_client.text.i18n import _
from pinochle_protocol import requests
from pinochle_protocol.cards import RANKS, Card, Play
from pinochle_protocol.view import View


class _Chosen(NamedTuple):
    card: Card
    hand: tuple[Card, ...]  # that it was chosen from
    trick: tuple[Play, ...]  # as much of its trick as had been played


def _would_lead(card: Card, trick: tuple[Play, ...], trump: str | None) -> bool:
    """Whether it would take the lead in that trick."""

    def strength(each: Card) -> tuple[bool, bool, int]:
        return each[1] == trump, each[1] == trick[0][1][1], -RANKS.index(each[0])

    return all(strength(card) > strength(played) for _seat, played in trick)


def _makes_sense(chosen: _Chosen, view: View) -> bool:
    if not (view.trick and view.you.legal and chosen.card in view.you.legal.cards):
        return False
    if not chosen.trick:
        return chosen.card[1] == view.trick[0][1][1]
    was_winning = _would_lead(chosen.card, chosen.trick, view.trump)
    return _would_lead(chosen.card, view.trick, view.trump) or not was_winning


class EarlyCard:
    def __init__(self, player: Player) -> None:
        self._player = player
        self._chosen: _Chosen | None = None
        self.cursor: int | None = None  # in the sorted hand, for choosing by keys

    @property
    def card(self) -> Card | None:
        return self._chosen.card if self._chosen else None

    @property
    def is_possible(self) -> bool:
        view = self._player.known.view
        return bool(view and view.phase == "play" and view.you.hand and not view.you.legal and not view.pause)

    def _hand(self) -> list[Card]:
        view = self._player.view
        return sorted_hand(view.you.hand, self._player.settings, view.trump)

    def toggle(self, card: Card) -> None:
        view = self._player.view
        has_played = any(seat == view.you.seat for seat, _card in view.trick)
        chosen = _Chosen(card, view.you.hand, () if has_played else view.trick)
        self._chosen = None if card == self.card else chosen

    def toggle_at(self, index: int) -> None:
        self.toggle(self._hand()[index])

    def press(self, key: str) -> bool:
        """It takes an arrow and then Space, which nobody types by accident."""
        if step := {"left": -1, "right": 1}.get(key):
            self.cursor = (min(step, 0) if self.cursor is None else self.cursor + step) % len(self._hand())
        elif key == " " and self.cursor is not None:
            self.toggle_at(self.cursor)
        else:
            return False
        return True

    def update(self) -> None:
        view = self._player.known.view
        chosen = self._chosen
        if self.is_possible and view and (chosen is None or chosen.hand == view.you.hand):
            return
        self._chosen = None
        self.cursor = None
        if chosen is None or view is None or not view.you.legal or chosen.hand != view.you.hand:
            return
        if _makes_sense(chosen, view):
            self._player.session.make(requests.Play(view.turn, chosen.card))
        else:
            self._player.session.say(_("The trick has changed, so the card that you chose was not played."))
