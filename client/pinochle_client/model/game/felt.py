"""What anyone can see of a hand in play: the seats, the trick and the points. A replay shows it too."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from pinochle_client.model.blocks import Cell, Holding, ShownMeld
from pinochle_client.text import sides, words
from pinochle_client.text.i18n import _, remembered
from pinochle_client.text.meld_names import meld_name
from pinochle_client.text.scale import points
from pinochle_protocol.cards import Card
from pinochle_protocol.house import Rules
from pinochle_protocol.view import Meld, MeldBid, PublicView, View

Edge = Literal["south", "west", "north", "east"]
_EDGES: dict[int, Sequence[Edge]] = {3: ("south", "west", "east"), 4: ("south", "west", "north", "east")}


class Tag(NamedTuple):
    kind: Literal["place", "bot", "away", "stand-in", "role"]
    text: str


class Call(NamedTuple):
    name: str
    text: str
    passed: bool
    meaning: str  # what it tells a partner
    number: int  # in the auction


class ShownSeat(NamedTuple):
    edge: Edge
    name: str
    tags: Sequence[Tag]
    acting: bool
    call: Call | None  # their latest, until the melds are shown
    melds: Holding | None
    card: Card | None  # in the trick that lies there
    won_trick: bool


class Felt(NamedTuple):
    seats: Sequence[ShownSeat]  # in the order of play, ending with the reader's
    kitty: Sequence[Card]  # while it lies in the middle


class Header(NamedTuple):
    facts: Sequence[str]
    table_name: str
    totals: Sequence[tuple[str, str]]  # each side's name and points, the reader's first
    goal: str


class SidePoints(NamedTuple):
    name: str
    meld: str
    tricks: str
    sum: str


class Facts(NamedTuple):
    contract: str
    trump: str | None
    points: Sequence[SidePoints]  # once the melds are shown
    progress: str
    last_trick: Sequence[Card]
    last_winner: str
    auction: Sequence[Call]
    cards_of_note: Sequence[tuple[str, Sequence[Card]]]  # those that have changed hands, with a title


def edge_of(view: PublicView, seat: int, own_seat: int | None) -> Edge:
    return _EDGES[len(view.seats)][(seat - (own_seat or 0)) % len(view.seats)]


def holding(rules: Rules, owner: Cell, melds: Sequence[Meld], if_none: str) -> Holding:
    """The name of a long meld says how many times it is held, so its cards are shown once."""
    shown = [
        ShownMeld(
            meld_name(meld.name),
            meld.cards if len(meld.cards) <= 5 else tuple(dict.fromkeys(meld.cards)),
            points(rules, meld.points),
        )
        for meld in melds
    ]
    return Holding(owner, points(rules, sum(meld.points for meld in melds)), tuple(shown), if_none)


_seats_holding = remembered(holding)  # it stays the same for a whole hand


def melds_of(view: View, seat: int) -> Holding:
    return _seats_holding(
        view.rules, sides.who(view, seat), view.melds[seat] if view.melds else (), words.no_melds(view, seat)
    )


def seat_tags(view: View, seat: int) -> list[Tag]:
    occupant = view.seats[seat]
    tags = []
    if view.you.seat is None:
        tags.append(Tag("place", sides.compass(seat, len(view.seats))))
    elif view.you.seat == seat or sides.is_partner(view, seat):
        tags.append(Tag("place", _("you") if view.you.seat == seat else _("partner")))
    if occupant and occupant.bot:
        tags.append(Tag("bot", _("bot")))
    if occupant and not occupant.connected:
        grace = None if view.to_act == seat else occupant.grace_ms  # the countdown shows it running
        tags.append(
            Tag("away", _("away") if grace is None else _("away, {n} s grace", n=round(grace / 1000)))
        )
    if occupant and occupant.stand_in:
        tags.append(Tag("stand-in", _("bot playing")))
    if seat in view.fallen:
        tags.append(Tag("stand-in", _("too slow: normal moved")))
    if view.dealer == seat:
        tags.append(Tag("role", _("dealer")))
    if view.declarer == seat:
        tags.append(Tag("role", _("bid {n}", n=points(view.rules, view.contract))))
    if view.declarer == seat and view.moon:
        tags.append(Tag("role", _("moon")))
    return tags


@remembered
def _worded_call(
    rules: Rules, name: str, amount: int | None, meld_bids: Sequence[MeldBid], number: int
) -> Call:
    return Call(
        name, words.call(rules, amount), amount is None, words.meld_bid(rules, amount, meld_bids), number
    )


def _call(view: View, number: int) -> Call:
    seat, amount = view.bids[number]
    return _worded_call(view.rules, sides.who(view, seat), amount, view.meld_bids, number)


def felt(view: View) -> Felt:
    # A finished trick lies there until the next is led.
    finished = view.last_trick if view.rest == "trick" or (view.phase == "play" and not view.trick) else None
    played = dict(finished.cards if finished else view.trick)
    latest_calls = {} if view.melds else {seat: number for number, (seat, _bid) in enumerate(view.bids)}
    count = len(view.seats)
    seats = [
        ShownSeat(
            edge=edge_of(view, seat, view.you.seat),
            name=sides.who(view, seat),
            tags=tuple(seat_tags(view, seat)),
            acting=view.to_act == seat,
            call=_call(view, latest_calls[seat]) if seat in latest_calls else None,
            melds=melds_of(view, seat) if view.melds else None,
            card=played.get(seat),
            won_trick=bool(finished and finished.winner == seat),
        )
        for seat in (((view.you.seat or 0) + 1 + step) % count for step in range(count))
    ]
    return Felt(seats, view.kitty or () if view.phase == "trump" else ())


def header(view: View) -> Header:
    heading = words.heading(view)
    name = words.table_title(view.number) if view.number else view.name
    if view.round:
        return Header(heading, name, (), "")
    totals = [(sides.name(view, side), points(view.rules, view.scores[side])) for side in sides.in_turn(view)]
    target = points(view.rules, view.rules.target)
    goal = _("bid out at {n}", n=target) if view.rules.bid_to_win else _("game to {n}", n=target)
    return Header(heading, name, totals, goal)


def _progress(view: View, melds: Sequence[int]) -> str:
    if view.declarer is None or view.contract is None or view.melds is None:
        return ""
    side = view.sides[view.declarer]
    if view.moon:
        is_missed = any(taken for each, taken in enumerate(view.taken) if each != side)
        return _("The moon is missed") if is_missed else _("Shooting the moon")
    needed = max(view.contract - melds[side], view.rules.tricks_to_save)
    if (short := needed - view.taken[side]) <= 0:
        return _("The bid is made") if view.taken[side] else _("Melds cover the bid")
    if view.kitty and view.to_act is not None:
        return _("{n} to go, less any buried", n=points(view.rules, short))
    if sides.alone(view):
        return _("The bidder needs {n} more", n=points(view.rules, short))
    return _("Bidders need {n} more", n=points(view.rules, short))


def cards_of_note(view: View) -> list[tuple[str, Sequence[Card]]]:
    sets = [(_("Passed to you"), view.you.received), (_("You buried"), view.you.buried)]
    sets += [] if view.you.buried else [(_("Kitty"), view.kitty or ())]
    if view.redealt and view.redealt.seat is not None:
        sets.append((_("Misdeal"), view.redealt.cards))
    return [(title, cards) for title, cards in sets if cards]


def facts(view: View) -> Facts:
    by_seat = [sum(meld.points for meld in melds) for melds in view.melds or [()] * len(view.seats)]
    melds = [sum(by_seat[seat] for seat in seats) for seats in sides.seats_by_side(view.sides)]

    def side_points(side: int) -> SidePoints:
        figures = melds[side], view.taken[side], melds[side] + view.taken[side]
        return SidePoints(sides.name(view, side), *(points(view.rules, each) for each in figures))

    trick = view.last_trick
    return Facts(
        contract="" if view.declarer is None else words.bid_by(view, view.declarer, view.contract),
        trump=view.trump,
        points=[*map(side_points, sides.in_turn(view))] if view.melds else (),
        progress=_progress(view, melds),
        last_trick=[card for _seat, card in trick.cards] if trick else (),
        last_winner=_("won by {name}", name=sides.who(view, trick.winner)) if trick else "",
        auction=[_call(view, number) for number in range(len(view.bids))],
        cards_of_note=cards_of_note(view),
    )
