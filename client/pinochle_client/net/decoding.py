"""The server's messages as typed values, checked so that any front can show them."""

from collections.abc import Iterable
from typing import Any

from msgspec import ValidationError, convert
from msgspec.structs import fields, replace

from pinochle_client.text.errors import Dropped, Garbled, Refused
from pinochle_protocol import pushes, replies
from pinochle_protocol.cards import FACES, Card
from pinochle_protocol.errors import Error
from pinochle_protocol.framing import Message
from pinochle_protocol.messages import Push, R_co, Request, reply_type
from pinochle_protocol.view import PARTNERSHIPS, Legal, Listing, PublicView, View

_FACES = frozenset(FACES)
_SEATINGS = (PARTNERSHIPS, (0, 1, 2))  # that the screens can draw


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
    named += [
        each.seat
        for each in (view.result, view.pause, view.pause_asked, view.laid_down, view.redealt, *view.claims)
        if each
    ]
    named.append(view.last_trick.winner if view.last_trick else None)
    named.append(view.last_hand.declarer if view.last_hand else None)
    named += view.pause.awaited if view.pause else ()
    named += [seat for pair in view.swaps for seat in pair]
    melded += view.laid_down.cards if view.laid_down else ()
    melded += view.redealt.cards if view.redealt else ()
    named += view.last_hand_asked
    seat_count = len(view.sides)
    sides = set(view.sides)
    by_side = [view.taken, view.scores]
    if score := view.last_hand:
        by_side += [score.meld, score.tricks, score.change]
    if not (
        _FACES.issuperset([*cards, *melded, *(view.kitty or ()), *(card for _seat, card in plays)])
        and {None, *range(seat_count)}.issuperset(named)
        and len(view.seats) == len(view.seats if view.melds is None else view.melds) == seat_count
        and view.sides in _SEATINGS
        and all(len(figures) == len(sides) for figures in by_side)
        and (view.result is None or view.result.winner in sides)
    ):
        raise ValidationError("no such card or seat")


def _known(cards: Iterable[Card]) -> tuple[Card, ...]:
    return tuple(card for card in cards if card in _FACES)


def _view(message: Message) -> tuple[View, bool]:
    """The view, less any extra field or held card that cannot be shown; and whether it is whole."""
    try:
        read = convert(message, View)
        whole = True
    except ValidationError:
        extras = (each for each in fields(View) if not each.required)
        unfit = [each.name for each in extras if not _fits(message.get(each.name), each.type)]
        read = convert({name: message[name] for name in message.keys() - unfit}, View)
        whole = False
    hand = _known(read.you.hand)
    legal = read.you.legal
    if legal and legal.cards:
        legal = replace(legal, cards=tuple(card for card in legal.cards if card in hand))
    received = _known(read.you.received)
    buried = _known(read.you.buried)
    you = replace(read.you, hand=hand, legal=legal, received=received, buried=buried)
    if legal and (legal == Legal() or ((legal.give or legal.bury) and not hand)):
        raise ValidationError("no move to make")
    _check(read, (), [you.seat])
    return replace(read, you=you), whole and you == read.you and (read.phase != "over" or bool(read.result))


def _lobby(message: Message) -> tuple[pushes.Lobby, bool]:
    try:
        return convert(message, pushes.Lobby), True
    except ValidationError:
        listed = convert(message.get("tables"), list[Any])
        return pushes.Lobby(tuple(convert(each, Listing) for each in listed if _fits(each, Listing))), False


def push(message: Message) -> tuple[Push | View | None, bool]:
    """As much of it as can be shown, and whether that is all. One of an unknown type is whole, and None."""
    kind = pushes.KINDS.get(str(message.get("type")))
    try:
        if kind is View:
            return _view(message)
        if kind is pushes.Lobby:
            return _lobby(message)
        return convert(message, kind) if kind else None, True
    except ValidationError:
        return None, False


def reply(request: Request[R_co], message: Message | None) -> R_co:
    if message is None:
        raise Dropped
    try:
        if message["type"] == "error":
            raise Refused(convert(message, Error))
        answer = convert(message, reply_type(request))
        if isinstance(answer, replies.Replay):
            for each in (answer.position, *answer.positions):
                cards = [card for held in (*each.held, each.aside) for card in held]
                _check(each.view, cards, range(len(each.held)))
    except ValidationError:
        raise Garbled from None
    return answer
