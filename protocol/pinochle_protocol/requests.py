"""Every request that a client can send, declared once and validated from the declaration."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from pinochle_protocol.cards import Suit
from pinochle_protocol.errors import Refusal
from pinochle_protocol.framing import Message
from pinochle_protocol.text import printable

Level = Literal["easy", "normal", "expert"]
OnTimeout = Literal["forfeit", "bot"]
SeatNumber = Annotated[int, Meta(ge=0, le=3)]
Seconds = Annotated[int, Meta(ge=0, le=3600)]
Count = Annotated[int, Meta(ge=1, le=10**6)]
CardName = Annotated[str, Meta(pattern=r"\A[ATKQJ9][CDHS]\Z")]


def _snake_case(name: str) -> str:
    return "".join(f"_{c.lower()}" if c.isupper() else c for c in name).lstrip("_")


class Request(Struct, tag_field="type", tag=_snake_case, frozen=True, omit_defaults=True):
    """On the wire, `type` is the class's name in snake case."""


class Hello(Request, frozen=True):
    versions: list[int]
    name: str
    password: str | None = None
    token: str | None = None
    heartbeat: bool = False
    moves: frozenset[str] = frozenset()  # the kinds of move beyond the core that this client can make
    gateway: str | None = None  # the secret with which a gateway proves itself
    address: str | None = None  # of the guest for whom that gateway speaks


class Ping(Request, frozen=True):
    pass


class List(Request, frozen=True):
    follow: bool | None = None


class Create(Request, frozen=True):
    name: str | None = None
    turn_seconds: Seconds = 30
    grace_seconds: Seconds = 60
    on_timeout: OnTimeout = "forfeit"
    rules: dict[str, Any] | None = None
    hints: bool = False
    tutorial: bool = False


class Configure(Request, frozen=True):
    """Change a table's settings between games. What is left out stays as it is."""

    turn_seconds: Seconds | None = None
    grace_seconds: Seconds | None = None
    on_timeout: OnTimeout | None = None
    hints: bool | None = None
    rules: dict[str, Any] | None = None


class Sit(Request, frozen=True):
    table: str
    seat: SeatNumber | None = None


class Watch(Request, frozen=True):
    table: str


class Leave(Request, frozen=True):
    pass


class AddBot(Request, frozen=True):
    seat: SeatNumber | None = None
    level: Level | None = None


class RemoveBot(Request, frozen=True):
    seat: SeatNumber


class Rematch(Request, frozen=True):
    pass


class Chat(Request, frozen=True):
    text: str


class Sheet(Request, frozen=True):
    """The scored hands of this game."""


class Melds(Request, frozen=True):
    """My own melds under each trump."""


class Forecast(Request, frozen=True):
    pass


class Hint(Request, frozen=True):
    pass


class Review(Request, frozen=True):
    """The bids of the newest scored hand, beside what each hand was forecast to make."""


class Start(Request, frozen=True):
    pass


class Ready(Request, frozen=True):
    """I have read the melds or the score."""


class Back(Request, frozen=True):
    """I am here again, so the bot that stands in for me can stop."""


class HandOver(Request, frozen=True):
    """A bot is to play for me until I am back."""


class GoOn(Request, frozen=True):
    """Stop waiting for those who are missing; bots play for them."""


class Pause(Request, frozen=True):
    """Ask for a pause, or agree to one."""


class Resume(Request, frozen=True):
    """End a pause, or refuse one."""


class Claim(Request, frozen=True):
    seat: SeatNumber


class Admit(Request, frozen=True):
    seat: SeatNumber
    agree: bool = True


class History(Request, frozen=True):
    """Finished games, newest first."""

    page: Count = 1


class Tallies(Request, frozen=True):
    """Each player's record, and the odds of each meld."""

    page: Count = 1


class Replay(Request, frozen=True):
    game: str
    hand: Count = 1
    step: Annotated[int, Meta(ge=0, le=10**6)] = 0
    count: Annotated[int, Meta(ge=1, le=64)] | None = None  # of steps wanted, from `step` on


class Export(Request, frozen=True):
    game: str
    page: Count = 1


class Standings(Request, frozen=True):
    pass


class DealResults(Request, frozen=True):
    deal: Count


class SignUp(Request, frozen=True):
    """Enter the tournament or, once it has begun, take my seat in it again."""

    partner: str | None = None


class Withdraw(Request, frozen=True):
    pass


class Organise(Request, frozen=True):
    """In place of hello: the sender is the organiser, and may send orders."""

    secret: str


class Order(Request, frozen=True):
    pass


class Players(Order, frozen=True):
    pass


class RemovePlayer(Order, frozen=True):
    name: str


class CloseTable(Order, frozen=True):
    table: str


class Notice(Order, frozen=True):
    text: str


class Stop(Order, frozen=True):
    pass


class OpenTournament(Order, frozen=True):
    teams: Annotated[int, Meta(ge=4, le=32, multiple_of=2)] = 32
    rounds: Annotated[int, Meta(ge=1, le=31)] = 4
    deals: Annotated[int, Meta(ge=1, le=16)] = 4
    turn_seconds: Annotated[int, Meta(ge=1, le=3600)] = 30
    grace_seconds: Seconds = 60
    level: Level = "expert"
    rules: dict[str, Any] | None = None


class StartTournament(Order, frozen=True):
    pass


class PauseTournament(Order, frozen=True):
    paused: bool = True


class EndTournament(Order, frozen=True):
    pass


class Move(Request, frozen=True):
    turn: int


class Bid(Move, frozen=True):
    amount: int


class Pass(Move, frozen=True):
    pass


class Trump(Move, frozen=True):
    suit: Suit


class Play(Move, frozen=True):
    card: CardName


class Give(Move, frozen=True):
    cards: tuple[CardName, ...]


class ThrowIn(Move, frozen=True):
    pass


def _leaves(kind: type[Request]) -> list[type[Request]]:
    return [leaf for child in kind.__subclasses__() for leaf in _leaves(child)] or [kind]


KINDS = {str(kind.__struct_config__.tag): kind for kind in _leaves(Request)}


def request_id(message: Message) -> int | None:
    value = message.get("id")
    return value if type(value) is int else None


def malformed(error: msgspec.ValidationError, within: str = "") -> Refusal:
    """Name the field at fault, without echoing more than a little of what was sent."""
    problem, found, path = str(error).rpartition(" - at `$")
    if not found:
        problem, path = path, ""
    field = (within + path.rstrip("`")).lstrip(".")
    text = f"{field[:60]}: {problem[:120]}" if field else problem[:120]
    return Refusal("malformed", "Bad request: {problem}.", problem=printable(text))


def parse(message: Message) -> Request:
    name = message.get("type")
    if not isinstance(name, str) or name not in KINDS:
        raise Refusal("malformed", "This server does not know that type of request.")
    if message.get("id") is not None and request_id(message) is None:
        raise Refusal("malformed", "Bad request: {problem}.", problem="id must be an integer")
    try:
        return msgspec.convert(message, KINDS[name])
    except msgspec.ValidationError as error:
        raise malformed(error) from None
