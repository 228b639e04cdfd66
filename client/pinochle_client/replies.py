"""The server's longer replies, as typed values."""

from msgspec import convert

from pinochle_protocol.cards import Suit
from pinochle_protocol.framing import Message
from pinochle_protocol.view import HandScore, Meld

OwnMelds = dict[Suit, list[Meld]]


def melds(reply: Message) -> OwnMelds:
    return convert(reply["suits"], OwnMelds)


def sheet(reply: Message) -> list[HandScore]:
    return convert(reply["hands"], list[HandScore])
