"""The view: all that one reader may know of a table."""

from typing import Literal

from msgspec import Struct

from pinochle_protocol.cards import Card, Play, Suit
from pinochle_protocol.fields import GRACE_SECONDS, TURN_SECONDS, Level, OnTimeout, Speed
from pinochle_protocol.house import DEFAULT, Rules

Phase = Literal["waiting", "bidding", "trump", "meld", "play", "scored", "over"]
Rest = Literal["meld", "trick", "scored"]
Call = tuple[int, int | None]  # a seat and its bid, None for a pass
BySide = tuple[int, ...]
PARTNERSHIPS = (0, 1, 0, 1)  # each seat's side, which a file of format 1 does not say


class Meld(Struct, frozen=True):
    name: str
    cards: tuple[Card, ...]
    points: int


class Trick(Struct, frozen=True):
    cards: tuple[Play, ...]
    winner: int


class HandScore(Struct, frozen=True, omit_defaults=True):
    declarer: int
    contract: int
    trump: Suit | None  # None if the declarer had no marriage to name
    meld: BySide
    tricks: BySide
    change: BySide
    thrown_in: bool = False
    lacked: Literal["marriage", "meld"] | None = None  # why it was thrown in, if not by choice
    moon: bool = False  # it was undertaken; if it was made, its points stand as the declarers' tricks
    paid_to_others: bool = False  # the declarers failed, and under `set_to_others` lost nothing

    @property
    def is_made(self) -> bool:
        return min(self.change) >= 0 and not self.paid_to_others


class MeldBid(Struct, frozen=True):
    """What a bid tells a partner, by the double deck's convention."""

    amount: int
    shows: Literal["declare", "aces", "meld"]
    meld: int = 0  # about how much


class Result(Struct, frozen=True):
    winner: int
    reason: Literal["score", "forfeit"]
    seat: int | None = None


class Forfeit(Struct, frozen=True):
    name: str
    cause: Literal["clock", "left"]


class Pause(Struct, frozen=True):
    reason: str  # "restart", "dropped", "round", "storage", "organiser" or "asked"
    seat: int | None = None
    ends_ms: int | None = None
    awaited: tuple[int, ...] = ()  # the seats whose people it waits for


class PauseAsked(Struct, frozen=True):
    seat: int
    undecided: tuple[int, ...]


class LaidDown(Struct, frozen=True):
    seat: int
    cards: tuple[Card, ...]  # in the order in which they took the remaining tricks


class Redealt(Struct, frozen=True):
    """Why the deal before this one was not played."""

    seat: int | None = None  # who asked, for a misdeal; None if everyone passed
    cards: tuple[Card, ...] = ()  # the hand that they showed


class Claim(Struct, frozen=True):
    name: str
    seat: int
    at_next_deal: bool


class Round(Struct, frozen=True):
    """Where a tournament's table has got to."""

    number: int
    deal: int
    deals: int
    mixer: bool = False
    last: bool = False


class Options(Struct, frozen=True):
    turn_seconds: int = TURN_SECONDS
    grace_seconds: int = GRACE_SECONDS
    on_timeout: OnTimeout = "forfeit"
    hints: bool = False
    tutorial: bool = False
    rules: Rules = DEFAULT
    on_away: OnTimeout = "forfeit"  # when the time runs out for someone who has no link
    speed: Speed = "normal"


STANDARD = Options(on_away="bot")
LEARNING = Options(turn_seconds=60, on_timeout="bot", hints=True, on_away="bot", speed="relaxed")


class SeatView(Struct, frozen=True, omit_defaults=True):
    name: str
    bot: Level | None
    connected: bool
    stand_in: bool = False
    grace_ms: int | None = None  # while away from a game with a clock


class Legal(Struct, frozen=True):
    """Any of the shapes of `you.legal`, as a client reads them."""

    min_bid: int | None = None
    max_bid: int | None = None
    can_pass: bool = False
    suits: tuple[Suit, ...] = ()
    cards: tuple[Card, ...] = ()
    give: int = 0
    can_throw_in: bool = False
    bury: int = 0
    can_lay_down: bool = False
    can_redeal: bool = False
    can_shoot: bool = False


class You(Struct, frozen=True):
    seat: int | None
    hand: tuple[Card, ...]
    legal: Legal | None
    received: tuple[Card, ...] = ()  # from the partner, until the first trick is over
    buried: tuple[Card, ...] = ()
    meld_bids: tuple[MeldBid, ...] = ()  # those that you could make now, at a table with hints


class PublicView(Struct, frozen=True, kw_only=True, tag_field="type", tag="view"):
    table: str
    phase: Phase
    turn: int
    seats: tuple[SeatView | None, ...]
    dealer: int | None
    to_act: int | None
    clock_ms: int | None
    bids: tuple[Call, ...]
    declarer: int | None
    contract: int | None
    trump: Suit | None
    melds: tuple[tuple[Meld, ...], ...] | None
    trick: tuple[Play, ...]
    last_trick: Trick | None
    taken: BySide
    scores: BySide
    last_hand: HandScore | None
    result: Result | None
    # Beyond the core of the protocol:
    name: str = ""
    number: int = 0  # by which people call the table; 0 in a tutorial or a replay
    options: Options = Options()
    hints: bool = False
    preset: bool = False
    game: str | None = None
    hand_number: int = 0
    passing: bool = False
    rest: Rest | None = None
    ready: tuple[int, ...] = ()
    grace_ms: int | None = None
    watchers: int = 0
    forfeit: Forfeit | None = None
    pause: Pause | None = None
    pause_asked: PauseAsked | None = None
    claims: tuple[Claim, ...] = ()
    round: Round | None = None
    play_now: bool = False
    swaps: tuple[tuple[int, int], ...] = ()  # a seat, and the seat that it has asked to change places with
    sides: tuple[int, ...] = PARTNERSHIPS
    kitty: tuple[Card, ...] | None = None  # from the end of the auction
    burying: bool = False
    fallen: tuple[int, ...] = ()  # the experts whose latest move `normal` made, as they gave none in time
    meld_bids: tuple[MeldBid, ...] = ()  # those made, at a table with hints
    laid_down: LaidDown | None = None  # while the hand that it finished is on the table
    hands: int = 0  # after how many scored hands the game ends, if that has been set
    hands_scored: int = 0
    last_hand_asked: tuple[int, ...] = ()  # the seats that have agreed to make this hand the last
    practice: bool = False  # a move was taken back or a deal replayed, so the game counts in no record
    moon: bool = False
    redealt: Redealt | None = None  # until the new deal's auction ends
    redeals: int = 0  # since the last scored hand

    @property
    def rules(self) -> Rules:
        return self.options.rules


class View(PublicView, frozen=True, kw_only=True):
    you: You
    hosting: bool = False
    alone_with_bots: bool = False  # then moves can be taken back, and the speed changed
    to_admit: tuple[int, ...] = ()  # the seats whose claims this reader can answer
    to_admit_now: tuple[int, ...] = ()  # those of them where a yes seats the claimant in this deal


class Listing(Struct, frozen=True):
    """A table as the lobby shows it."""

    table: str
    name: str
    phase: Phase
    seats: tuple[SeatView | None, ...]
    options: Options = Options()
    tournament: bool = False
    play_now: bool = False
    scores: BySide | None = None  # None before a game, and in a tournament, where others have yet to play it
    sides: tuple[int, ...] = PARTNERSHIPS
    paused: bool = False
    forfeit: int | None = None  # the side that ended the game so
    number: int = 0
