"""The server's longer replies, as typed values."""

from collections.abc import Callable

from msgspec import convert

from pinochle_client import words
from pinochle_client.i18n import _, from_server
from pinochle_protocol import requests
from pinochle_protocol.cards import Card, Suit
from pinochle_protocol.forecast import Forecast, ReviewedBid
from pinochle_protocol.framing import Message
from pinochle_protocol.view import HandScore, Meld

OwnMelds = dict[Suit, list[Meld]]


def melds(reply: Message) -> OwnMelds:
    return convert(reply["suits"], OwnMelds)


def sheet(reply: Message) -> list[HandScore]:
    return convert(reply["hands"], list[HandScore])


def forecasts(reply: Message) -> dict[Suit, Forecast]:
    return convert(reply["suits"], dict[Suit, Forecast])


def reviewed_bids(reply: Message) -> list[ReviewedBid]:
    return convert(reply["bids"], list[ReviewedBid])


def hint(reply: Message, name_card: Callable[[Card], str]) -> str:
    match requests.parse(reply["move"]):
        case requests.Play(card=card):
            move = name_card(card)
        case requests.Trump(suit=suit):
            move = words.suit_name(suit)
        case requests.Bid(amount=amount):
            move = str(amount)
        case requests.Give(cards=cards):
            move = ", ".join(map(name_card, cards))
        case requests.ThrowIn():
            move = _("Give up")
        case _:
            move = _("pass")
    return _("Hint: {move}. {reason}", move=move, reason=from_server(reply["reason"]))
