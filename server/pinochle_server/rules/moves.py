"""The moves of the game, and the word that records each: `250`, `-`, `H`, `TH`, `AH,9S`, `b:AH,9S`, `x`."""

from msgspec import Struct

from pinochle_protocol.cards import SUITS, Card, Suit


class Bid(Struct, frozen=True):
    amount: int | None  # None is a pass


class Trump(Struct, frozen=True):
    suit: Suit


class Play(Struct, frozen=True):
    card: Card


class Give(Struct, frozen=True):
    cards: tuple[Card, ...]


class Bury(Struct, frozen=True):
    cards: tuple[Card, ...]


class ThrowIn(Struct, frozen=True):
    pass


Move = Bid | Trump | Play | Give | Bury | ThrowIn

PASS = Bid(None)


def written(move: Move) -> str:
    match move:
        case Play(card):
            return card
        case Trump(suit):
            return suit
        case Bid(amount):
            return "-" if amount is None else str(amount)
        case Give([card]):
            return card + ","  # or it would read as played
        case Give(cards):
            return ",".join(cards)
        case Bury(cards):
            return "b:" + ",".join(cards)
        case ThrowIn():
            return "x"


def read(word: str) -> Move:
    if word == "-":
        return PASS
    if word == "x":
        return ThrowIn()
    if word.startswith("b:"):
        return Bury(tuple(word.removeprefix("b:").split(",")))
    if "," in word:
        return Give(tuple(word.removesuffix(",").split(",")))
    if word.isdigit():
        return Bid(int(word))
    return next((Trump(suit) for suit in SUITS if suit == word), Play(word))
