"""Seats and sides by name. A side is a team, or one player alone."""

from collections.abc import Sequence

from pinochle_client.text.i18n import _
from pinochle_protocol.view import Listing, PublicView, View


def compass(seat: int, seats: int) -> str:
    return (_("South"), _("West"), *([_("North")] if seats > 3 else []), _("East"))[seat]


def who(view: PublicView, seat: int) -> str:
    occupant = view.seats[seat]
    return occupant.name if occupant else compass(seat, len(view.seats))


def occupants(table: PublicView | Listing) -> str:
    return ", ".join(seat.name for seat in table.seats if seat)


def seats_by_side(sides: Sequence[int]) -> list[list[int]]:
    """From each seat's side."""
    return [[seat for seat, own in enumerate(sides) if own == side] for side in range(max(sides) + 1)]


def members(view: PublicView, side: int) -> list[int]:
    return seats_by_side(view.sides)[side]


def alone(view: PublicView) -> bool:
    """Whether everyone plays without a partner."""
    return len(set(view.sides)) == len(view.sides)


def is_partner(view: View, seat: int) -> bool:
    """Of the reader."""
    return view.you.seat not in (None, seat) and view.sides[view.you.seat or 0] == view.sides[seat]


def in_turn(view: View) -> list[int]:
    """The sides, the reader's first."""
    own = view.you.seat or 0
    return [*dict.fromkeys(view.sides[own:] + view.sides[:own])]


def name(view: View, side: int) -> str:
    if alone(view):
        [seat] = members(view, side)
        return _("You") if seat == view.you.seat else who(view, seat)
    if view.you.seat is None:
        return (_("N-S"), _("E-W"))[side]
    return _("Us") if side == view.sides[view.you.seat] else _("Them")
