"""What everybody at the table has seen of a hand."""

from typing import Literal

from msgspec import Struct

from pinochle_protocol.cards import Card, Play, Suit
from pinochle_protocol.house import Rules
from pinochle_protocol.view import BySide, Call, Meld, Trick
from pinochle_server.rules.game_form import Form, form_of

Stage = Literal["bidding", "trump", "passing", "burying", "play", "scored", "void"]


class Board(Struct, frozen=True):
    dealer: int
    to_act: int | None
    rules: Rules
    taken: BySide
    stage: Stage = "bidding"
    bids: tuple[Call, ...] = ()
    declarer: int | None = None
    contract: int | None = None
    kitty: tuple[Card, ...] | None = None
    trump: Suit | None = None
    melds: tuple[tuple[Meld, ...], ...] | None = None  # those shown
    trick: tuple[Play, ...] = ()
    tricks: tuple[Trick, ...] = ()
    thrown_in: bool = False
    lacked: Literal["marriage", "meld"] | None = None  # why it was thrown in, if not by choice
    moon: bool = False
    misdealt_to: int | None = None  # who made it void, if it was not passed by everyone

    @property
    def form(self) -> Form:
        return form_of(self.rules)

    @property
    def plays(self) -> list[Play]:
        """Every card played so far, in order."""
        return [*(play for trick in self.tricks for play in trick.cards), *self.trick]
