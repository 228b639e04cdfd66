"""A reader's own part of a view, as it is written. `view.View` is how the whole is read.

Clients tell the shapes of `you.legal` apart by which keys are there, so each shape is a type.
"""

from msgspec import Struct

from pinochle_protocol.cards import Card, Suit
from pinochle_protocol.view import MeldBid


class LegalBids(Struct, frozen=True, omit_defaults=True):
    min_bid: int | None
    max_bid: int
    can_pass: bool
    can_redeal: bool = False


class LegalSuits(Struct, frozen=True):
    suits: tuple[Suit, ...]


class LegalGive(Struct, frozen=True):
    give: int


class LegalBury(Struct, frozen=True):
    bury: int


class LegalCards(Struct, frozen=True, omit_defaults=True):
    cards: tuple[Card, ...]
    can_throw_in: bool = False
    can_lay_down: bool = False
    can_shoot: bool = False


AnyLegal = LegalBids | LegalSuits | LegalGive | LegalBury | LegalCards


class OwnSeat(Struct, frozen=True, omit_defaults=True):
    seat: int | None
    hand: tuple[Card, ...]
    legal: AnyLegal | None
    received: tuple[Card, ...] | None = None
    buried: tuple[Card, ...] | None = None
    meld_bids: tuple[MeldBid, ...] | None = None


class OwnView(Struct, frozen=True, omit_defaults=True):
    you: OwnSeat
    hosting: bool
    to_admit: tuple[int, ...] | None = None
    to_admit_now: tuple[int, ...] | None = None
    alone_with_bots: bool = False
