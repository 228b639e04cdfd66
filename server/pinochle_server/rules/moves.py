"""The moves of the game, and the word that records each, such as `250`, `-`, `H`, `TH` or `b:AH,9S`."""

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


class Redeal(Struct, frozen=True):
    pass


class Shoot(Struct, frozen=True):
    pass


Move = Bid | Trump | Play | Give | Bury | ThrowIn | Redeal | Shoot

PASS = Bid(None)
_BY_WORD: dict[str, Move] = {"-": PASS, "x": ThrowIn(), "redeal": Redeal(), "shoot": Shoot()}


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
        case Redeal():
            return "redeal"
        case Shoot():
            return "shoot"


def read(word: str) -> Move:
    if word in _BY_WORD:
        return _BY_WORD[word]
    if word.startswith("b:"):
        return Bury(tuple(word.removeprefix("b:").split(",")))
    if "," in word:
        return Give(tuple(word.removesuffix(",").split(",")))
    if word.isdigit():
        return Bid(int(word))
    return next((Trump(suit) for suit in SUITS if suit == word), Play(word))
