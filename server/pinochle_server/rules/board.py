"""What everybody at the table has seen of a hand."""

from typing import Literal

from msgspec import Struct

from pinochle_protocol.cards import Play, Suit
from pinochle_protocol.house import DEFAULT, Rules
from pinochle_protocol.view import ByTeam, Call, Meld, Trick

Stage = Literal["bidding", "trump", "passing", "play", "scored"]


class Board(Struct, frozen=True):
    dealer: int
    to_act: int | None
    rules: Rules = DEFAULT
    stage: Stage = "bidding"
    bids: tuple[Call, ...] = ()
    declarer: int | None = None
    contract: int | None = None
    trump: Suit | None = None
    melds: tuple[tuple[Meld, ...], ...] | None = None
    trick: tuple[Play, ...] = ()
    tricks: tuple[Trick, ...] = ()
    taken: ByTeam = (0, 0)
    thrown_in: bool = False

    @property
    def plays(self) -> list[Play]:
        """Every card played so far, in order."""
        return [*(play for trick in self.tricks for play in trick.cards), *self.trick]
