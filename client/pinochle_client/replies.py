"""The server's longer replies, as typed values."""

from collections.abc import Callable

from msgspec import convert
from msgspec.structs import replace

from pinochle_client import words
from pinochle_client.i18n import _, from_server
from pinochle_protocol import requests
from pinochle_protocol.cards import Card, Suit
from pinochle_protocol.forecast import Forecast, ReviewedBid
from pinochle_protocol.framing import Message
from pinochle_protocol.view import HandScore, Meld, SeatView, View

OwnMelds = dict[Suit, list[Meld]]


def melds(reply: Message) -> OwnMelds:
    return convert(reply["suits"], OwnMelds)


def sheet(reply: Message) -> list[HandScore]:
    return convert(reply["hands"], list[HandScore])


def forecasts(reply: Message) -> dict[Suit, Forecast]:
    return convert(reply["suits"], dict[Suit, Forecast])


def review(reply: Message, view: View) -> tuple[View, list[ReviewedBid]]:
    """The bids, and the view with that hand's score and names, which may be another table's."""
    seats = tuple(SeatView(name, None, True) if name else None for name in reply["names"])
    then = replace(view, seats=seats, last_hand=convert(reply["score"], HandScore))
    return then, convert(reply["bids"], list[ReviewedBid])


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
