"""The server's longer messages, as typed values. What cannot be shown raises ValidationError."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec import ValidationError, convert
from msgspec.structs import asdict, fields, replace

from pinochle_client.text import words
from pinochle_client.text.i18n import _, from_server
from pinochle_protocol import requests
from pinochle_protocol.cards import FACES, SEATS, Card, Suit
from pinochle_protocol.forecast import Forecast, ReviewedBid
from pinochle_protocol.framing import Message
from pinochle_protocol.record import Position
from pinochle_protocol.view import HandScore, Legal, Listing, Meld, PublicView, SeatView, View, You

OwnMelds = dict[Suit, list[Meld]]

_FACES = frozenset(FACES)


def _fits(value: object, kind: Any) -> bool:
    try:
        convert(value, kind)
    except ValidationError:
        return False
    return True


def _check(view: PublicView, cards: Iterable[Card], seats: Iterable[int | None] = ()) -> None:
    """What the types leave open, and the screens rely on."""
    plays = [*view.trick, *(view.last_trick.cards if view.last_trick else ())]
    melded = [card for melds in view.melds or () for meld in melds for card in meld.cards]
    named = [view.dealer, view.to_act, view.declarer, *view.ready, *seats]
    named += [seat for seat, _what in (*plays, *view.bids)]
    named += [each.seat for each in (view.result, view.pause, view.pause_asked, *view.claims) if each]
    named.append(view.last_trick.winner if view.last_trick else None)
    named.append(view.last_hand.declarer if view.last_hand else None)
    if not (
        _FACES.issuperset([*cards, *melded, *(card for _seat, card in plays)])
        and {None, *SEATS}.issuperset(named)
        and len(view.seats) == len(SEATS if view.melds is None else view.melds) == len(SEATS)
        and (view.result is None or view.result.winner in (0, 1))
    ):
        raise ValidationError("no such card or seat")


def _known(cards: Iterable[Card]) -> tuple[Card, ...]:
    return tuple(card for card in cards if card in _FACES)


def view(message: Message) -> tuple[View, bool]:
    """The view, less any extra field or held card that cannot be shown; and whether it is whole."""
    try:
        read, whole = convert(message, View), True
    except ValidationError:
        unfit = [
            each.name
            for each in fields(View)
            if not (each.required or _fits(message.get(each.name), each.type))
        ]
        read, whole = convert({name: message[name] for name in message.keys() - unfit}, View), False
    hand, legal = _known(read.you.hand), read.you.legal
    if legal and legal.cards:
        legal = replace(legal, cards=tuple(card for card in legal.cards if card in hand))
    you = You(read.you.seat, hand, legal, _known(read.you.received))
    if legal and (legal == Legal() or (legal.give and not hand)):
        raise ValidationError("no move to make")
    _check(read, (), [you.seat])
    return replace(read, you=you), whole and you == read.you and (read.phase != "over" or bool(read.result))


def tables(message: Message) -> tuple[list[Listing], bool]:
    """Those that can be shown, and whether that is all of them."""
    try:
        return convert(message.get("tables"), list[Listing]), True
    except ValidationError:
        listed = convert(message.get("tables"), list[Any])
        return [convert(each, Listing) for each in listed if _fits(each, Listing)], False


def positions(reply: Message) -> list[Position]:
    found = convert(reply.get("positions") or [reply.get("position")], list[Position])
    for each in found:
        _check(each.view, [card for held in each.held for card in held], range(len(each.held)))
    return found


def as_watched(position: Position) -> View:
    return View(**asdict(position.view), you=You(None, (), None))


def melds(reply: Message) -> OwnMelds:
    return convert(reply.get("suits"), OwnMelds)


def sheet(reply: Message) -> list[HandScore]:
    return convert(reply.get("hands"), list[HandScore])


def forecasts(reply: Message) -> dict[Suit, Forecast]:
    return convert(reply.get("suits"), dict[Suit, Forecast])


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
