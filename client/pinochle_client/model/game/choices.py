"""Choosing a move. A choice lives for one turn, so nothing typed earlier can become a move."""

import unicodedata

from pinochle_client.model.game.hand_order import SUIT_ORDER, sorted_hand
from pinochle_client.model.game.moves import making, stepped_bid
from pinochle_client.model.player import Player
from pinochle_client.text import scale, words
from pinochle_client.text.i18n import _
from pinochle_protocol import requests
from pinochle_protocol.cards import RANKS, SUIT_SYMBOLS, SUITS, Card, Suit
from pinochle_protocol.view import Legal

_STEPS = {"left": -1, "down": -1, "right": 1, "up": 1, "tab": 1, "s-tab": -1, "pageup": 5, "pagedown": -5}
_LETTERS = {"1": "T", **{symbol: suit for suit, symbol in SUIT_SYMBOLS.items()}}


def typed_symbol(key: str) -> str:
    """A key as part of a number or a card: any script's digit becomes an ASCII one."""
    return str(unicodedata.decimal(key, key)).upper() if len(key) == 1 else ""


class Choice:
    """Nothing is chosen at first, and Enter then does nothing."""

    picked: tuple[int, ...] = ()  # indexes in the sorted hand
    cursor: int | None = None  # where several can be picked

    def __init__(self, player: Player) -> None:
        view = player.view
        self.player = player
        self.turn = view.turn
        self.legal = view.you.legal or Legal()
        self.hand = sorted_hand(view.you.hand, player.settings, view.trump)
        self.rules = view.rules
        self.trump = view.trump

    def is_barred(self, card: Card) -> bool:
        return bool(self.legal.cards) and card not in self.legal.cards

    def make(self, move: requests.Move) -> None:
        self.player.do(making(self.player, move))

    def say(self, notice: str) -> None:
        self.player.session.say(notice)

    def press(self, key: str) -> None:
        raise NotImplementedError

    def click_card(self, index: int) -> None:
        self.say(words.situation(self.player.view) if self.player.by_touch else self.how())

    def lift_card(self, index: int) -> None:
        """The first of two taps, however often it is repeated: a thumb slips more easily than a mouse."""
        self.click_card(index)

    def is_stray(self, key: str) -> bool:
        """Whether this key looks like part of a word that was not meant for the game."""
        return False

    def suggest(self, move: requests.Move) -> None:
        """Make this the choice that Enter would send."""

    def how(self) -> str:
        raise NotImplementedError


class BidChoice(Choice):
    typed = ""
    _pass_suggested = False
    _suggested = False  # by a hint or the arrows; typed digits then replace the number

    @property
    def amount(self) -> int | None:
        return scale.typed(self.rules, int(self.typed)) if self.typed else None

    def how(self) -> str:
        if self.legal.can_pass:
            return _("Type a number (or use the arrows) and press Enter, or press p to pass.")
        return _("You must open. Type a number (or use the arrows) and press Enter.")

    def is_stray(self, key: str) -> bool:
        return len(key) == 1 and key.isalpha() and key != "p"

    def suggest(self, move: requests.Move) -> None:
        self.typed = scale.points(self.rules, move.amount) if isinstance(move, requests.Bid) else ""
        self._suggested = True
        self._pass_suggested = isinstance(move, requests.Pass)

    @property
    def pass_advised(self) -> bool:
        return self._pass_suggested and not self.typed

    def step(self, steps: int) -> None:
        if (stepped := stepped_bid(self.player, self.amount, steps)) is not None:
            self.typed = scale.points(self.rules, stepped)
            self._suggested = True

    def bid(self) -> None:
        if (amount := self.amount) is None:
            self.say(self.how())
        else:
            self.typed = ""
            self.make(requests.Bid(self.turn, amount))

    def pass_turn(self) -> None:
        self.make(requests.Pass(self.turn))

    def press(self, key: str) -> None:
        if typed_symbol(key).isdecimal():
            kept = "" if self._suggested else self.typed
            self.typed = (kept + typed_symbol(key))[:5]
            self._suggested = False
        elif key in ("backspace", "delete"):
            self.typed = self.typed[:-1]
            self._suggested = False
        elif key in _STEPS:
            self.step(_STEPS[key])
        elif key == "enter":
            self.bid()
        elif key in ("p", "f12"):
            self.pass_turn()


class TrumpChoice(Choice):
    suit: Suit | None = None

    @property
    def suits(self) -> list[Suit]:
        return sorted(self.legal.suits, key=SUIT_ORDER.index)

    def how(self) -> str:
        if len(self.suits) < len(SUITS):
            how = _("Choose with the arrows or a letter, and press Enter.")
            return f"{_('Trump needs a marriage')}. {how}"
        return _("Choose a suit with the arrows or by its letter (s h c d), and press Enter.")

    def suggest(self, move: requests.Move) -> None:
        self.suit = move.suit if isinstance(move, requests.Trump) else None

    def press(self, key: str) -> None:
        suits = self.suits
        letter = typed_symbol(key)
        if key in ("left", "up", "s-tab"):
            self.suit = suits[suits.index(self.suit) - 1] if self.suit else suits[-1]
        elif key in ("right", "down", "tab"):
            self.suit = suits[(suits.index(self.suit) + 1) % len(suits)] if self.suit else suits[0]
        elif key == "enter":
            self.make(requests.Trump(self.turn, self.suit)) if self.suit else self.say(self.how())
        else:
            self.suit = next((suit for suit in suits if suit == _LETTERS.get(letter, letter)), None)
            if not self.suit:
                self.say(self.how())


class CardChoice(Choice):
    typed = ""

    def how(self) -> str:
        return _("Pick a card with the arrows or type it (qs, 10h), then Enter. Or click it.")

    def click_card(self, index: int) -> None:
        """A dimmed card is sent too: the server's refusal names the rule."""
        self.picked = ()
        self.typed = ""
        self.make(requests.Play(self.turn, self.hand[index]))

    def lift_card(self, index: int) -> None:
        if self.hand[index] in self.legal.cards:
            self.picked = (index,)
            self.typed = ""
        else:
            self.click_card(index)

    def suggest(self, move: requests.Move) -> None:
        wanted = (move.card,) if isinstance(move, requests.Play) else getattr(move, "cards", ())
        self.picked = tuple(self.hand.index(card) + wanted[:n].count(card) for n, card in enumerate(wanted))
        self.typed = ""

    def step(self, step: int) -> None:
        indexes = [index for index, card in enumerate(self.hand) if card in self.legal.cards][::step]
        beyond = [index for index in indexes if not self.picked or (index - self.picked[0]) * step > 0]
        self.picked = ((beyond or indexes)[0],)
        self.typed = ""

    def _type(self, letter: str) -> None:
        """A rank and a suit, in either order. Half a name picks a card only if it can mean just one."""
        same_half = (letter in RANKS) == (self.typed in RANKS)
        self.typed = self.typed + letter if len(self.typed) == 1 and not same_half else letter
        named = [card for card in dict.fromkeys(self.hand) if set(self.typed) <= set(card)]
        meant = [card for card in named if card in self.legal.cards] or named
        self.picked = (self.hand.index(meant[0]),) if len(meant) == 1 else ()
        if not named:
            self.say(_("You do not hold that card."))

    def press(self, key: str) -> None:
        letter = _LETTERS.get(typed_symbol(key), typed_symbol(key))
        if key in ("left", "right", "tab", "s-tab"):
            self.step(_STEPS[key])
        elif key == "enter":
            self.click_card(self.picked[0]) if self.picked else self.say(self.how())
            self.typed = ""
        elif letter and letter in (*RANKS, *SUITS):
            self._type(letter)
        elif letter != "0" and key not in ("up", "down"):  # the 0 of 10
            self._forget()
            if letter.isalpha():
                self.say(self.how())

    def _forget(self) -> None:
        self.picked = ()
        self.typed = ""


class GiveChoice(CardChoice):
    """Of cards to pass, or to bury."""

    @property
    def count(self) -> int:
        return self.legal.give or self.legal.bury

    def is_barred(self, card: Card) -> bool:
        others = sum(each[1] != self.trump for each in self.hand)
        return not self.rules.bury_trump and card[1] == self.trump and others >= self.count

    def how(self) -> str:
        return _("Mark cards with the arrows and Space, by typing (qs) or by click. Then Enter.")

    def click_card(self, index: int) -> None:
        if index not in self.picked and len(self.picked) == self.count:
            self.say(_("You have marked all {n}. Unmark one first.", n=self.count))
            return
        self.picked = tuple({*self.picked} ^ {index})
        self.cursor = index

    def give(self) -> None:
        kind = requests.Bury if self.legal.bury else requests.Give
        self.make(kind(self.turn, tuple(self.hand[index] for index in self.picked)))

    def step(self, step: int) -> None:
        self.cursor = ((-1 if step > 0 else 0) if self.cursor is None else self.cursor) + step
        self.cursor %= len(self.hand)

    def _type(self, letter: str) -> None:
        typed = {self.typed, letter}
        self.typed = letter
        if indexes := [index for index, card in enumerate(self.hand) if set(card) == typed]:
            self.typed = ""
            self.click_card(min(indexes, key=self.picked.__contains__))
            self.cursor = None  # or a space before the next card would unmark this one

    def press(self, key: str) -> None:
        if key == "enter":
            self.give() if self.picked else self.say(self.how())
        elif key in (" ", "up", "down") and self.cursor is not None:
            self.click_card(self.cursor)
        else:
            super().press(key)

    def _forget(self) -> None:
        self.typed = ""


def choice_for(player: Player, legal: Legal) -> Choice:
    if legal.give or legal.bury:
        return GiveChoice(player)
    return (CardChoice if legal.cards else TrumpChoice if legal.suits else BidChoice)(player)
