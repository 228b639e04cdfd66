"""The requests that make a move in the game."""

from pinochle_protocol.cards import Suit
from pinochle_protocol.fields import CardName
from pinochle_protocol.messages import Ok, Request


class Move(Request[Ok], frozen=True):
    turn: int


class Bid(Move, frozen=True):
    amount: int


class Pass(Move, frozen=True):
    pass


class Trump(Move, frozen=True):
    suit: Suit


class Play(Move, frozen=True):
    card: CardName


class Give(Move, frozen=True):
    cards: tuple[CardName, ...]


class Bury(Move, frozen=True):
    cards: tuple[CardName, ...]


class ThrowIn(Move, frozen=True):
    pass


class Redeal(Move, frozen=True):
    """A misdeal, in place of my first call."""


class Shoot(Move, frozen=True):
    """The moon: my side will take every trick."""


class LayDown(Move, frozen=True):
    """The rest are mine."""


AnyMove = Bid | Pass | Trump | Play | Give | Bury | ThrowIn | Redeal | Shoot
