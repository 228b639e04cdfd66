"""Every request that a client can send, declared once and validated from the declaration."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta

from pinochle_protocol import VERSION, replies
from pinochle_protocol.errors import Refusal
from pinochle_protocol.fields import (
    GRACE_SECONDS,
    MOST_SECONDS,
    TURN_SECONDS,
    Count,
    FormName,
    GivenRules,
    Level,
    OnTimeout,
    SeatNumber,
    Seconds,
    Speed,
)
from pinochle_protocol.framing import Message
from pinochle_protocol.house import malformed
from pinochle_protocol.messages import Ok, R_co, Request

# The moves are declared apart, since a hint's reply holds one.
from pinochle_protocol.moves import Bid as Bid
from pinochle_protocol.moves import Bury as Bury
from pinochle_protocol.moves import Give as Give
from pinochle_protocol.moves import LayDown as LayDown
from pinochle_protocol.moves import Move as Move
from pinochle_protocol.moves import Pass as Pass
from pinochle_protocol.moves import Play as Play
from pinochle_protocol.moves import Redeal as Redeal
from pinochle_protocol.moves import Shoot as Shoot
from pinochle_protocol.moves import ThrowIn as ThrowIn
from pinochle_protocol.moves import Trump as Trump


class Hello(Request[replies.Welcome], frozen=True):
    versions: list[int]
    name: str
    password: str | None = None
    token: str | None = None
    heartbeat: bool = False
    moves: frozenset[str] = frozenset()  # the kinds of move beyond the core that this client can make
    gateway: str | None = None  # the secret with which a gateway proves itself
    address: str | None = None  # of the guest for whom that gateway speaks
    onlooker: bool = False  # only reads the lobby, the history and the standings, and is not a player
    keep_name: bool = False  # while I am away, even with no seat or entry
    that_is_me: bool = False  # give me the token of whoever has this name: I am on another device


class Rename(Request[replies.Renamed], frozen=True):
    name: str


class Quit(Request[Ok], frozen=True):
    """I am going on purpose. Only a seat in a game, or a place in a tournament, is kept for me."""


class ConfirmDevice(Request[Ok], frozen=True):
    """Answer someone's `that_is_me`."""

    name: str
    code: int
    agree: bool = True


class Ping(Request[Ok], frozen=True):
    pass


class List(Request[replies.TableList], frozen=True):
    follow: bool | None = None


class Create(Request[replies.Created], frozen=True):
    name: str | None = None
    turn_seconds: Seconds = TURN_SECONDS
    grace_seconds: Seconds = GRACE_SECONDS
    on_timeout: OnTimeout = "forfeit"
    rules: GivenRules | None = None
    hints: bool = False
    tutorial: bool = False
    on_away: OnTimeout = "forfeit"
    speed: Speed = "normal"


class Configure(Request[Ok], frozen=True):
    """Change a table's settings between games. What is left out stays as it is."""

    turn_seconds: Seconds | None = None
    grace_seconds: Seconds | None = None
    on_timeout: OnTimeout | None = None
    hints: bool | None = None
    rules: GivenRules | None = None
    on_away: OnTimeout | None = None
    speed: Speed | None = None


class Sit(Request[replies.Seated], frozen=True):
    table: str
    seat: SeatNumber | None = None


class PlayNow(Request[replies.Placed], frozen=True):
    """A seat at a Play-now table that is filling, or else at a new one."""

    offer: bool = False  # rather than open a table, tell me of a game in which I could replace a bot
    table: str | None = None  # I accept that offer, if it still stands
    learning: bool = False  # a table for people who are new to the game


class StartWithBots(Request[Ok], frozen=True):
    """Stop waiting at a Play-now table."""

    level: Level = "normal"


class Watch(Request[Ok], frozen=True):
    table: str


class Leave(Request[Ok], frozen=True):
    pass


class AddBot(Request[replies.Seated], frozen=True):
    seat: SeatNumber | None = None
    level: Level | None = None


class RemoveBot(Request[Ok], frozen=True):
    seat: SeatNumber


class Swap(Request[Ok], frozen=True):
    """Before a game: ask to change places with that seat, or answer its asking. A bot agrees at once."""

    seat: SeatNumber
    agree: bool = True


class DrawPartners(Request[Ok], frozen=True):
    pass


class Dismiss(Request[Ok], frozen=True):
    """The host asks that seat's person to leave the table."""

    seat: SeatNumber


class Reseat(Request[Ok], frozen=True):
    """Put a finished game away, so that seats and settings can change."""


class Rematch(Request[Ok], frozen=True):
    pass


class Chat(Request[Ok], frozen=True):
    text: str


class Sheet(Request[replies.ScoreSheet], frozen=True):
    """The scored hands of this game."""


class Melds(Request[replies.OwnMelds], frozen=True):
    """My own melds under each trump."""


class Reference(Request[replies.Reference], frozen=True):
    """The figures that explain the game, so that a client need hold none."""

    usual: bool = False  # the meld values with no house rule, and not those of my table


class OurRules(Request[replies.OurRules], frozen=True):
    """The sets of house rules that this server keeps."""


class SaveRules(Request[Ok], frozen=True):
    name: str
    rules: GivenRules


class DeleteRules(Request[Ok], frozen=True):
    name: str


class Forecast(Request[replies.Forecasts], frozen=True):
    pass


class Hint(Request[replies.Hint], frozen=True):
    pass


class Review(Request[replies.Review], frozen=True):
    """The bids of the newest scored hand, beside what each hand was forecast to make."""


class Start(Request[Ok], frozen=True):
    pass


class Ready(Request[Ok], frozen=True):
    """I have read the melds or the score."""


class Back(Request[Ok], frozen=True):
    """I am here again, so the bot that stands in for me can stop."""


class HandOver(Request[Ok], frozen=True):
    """A bot is to play for me until I am back."""


class GoOn(Request[Ok], frozen=True):
    """Stop waiting for those who are missing; bots play for them."""


class Pause(Request[Ok], frozen=True):
    """Ask for a pause, or agree to one."""


class Resume(Request[Ok], frozen=True):
    """End a pause, or refuse one."""


class MoreTime(Request[Ok], frozen=True):
    """Give the opponent who is on the clock 30 s more."""


class LastHand(Request[Ok], frozen=True):
    """Propose that this hand be the last, or answer that proposal."""

    agree: bool = True


class TakeBack(Request[Ok], frozen=True):
    """Alone with bots: undo my last move of this hand, and all that followed it."""


class DealAgain(Request[Ok], frozen=True):
    """Alone with bots: play the deal on the table again."""

    last_scored: bool = False  # that deal, in place of the one on the table


class Claim(Request[Ok], frozen=True):
    seat: SeatNumber


class Admit(Request[Ok], frozen=True):
    seat: SeatNumber
    agree: bool = True


class History(Request[replies.Games], frozen=True):
    """Finished games, newest first."""

    page: Count = 1


class Tallies(Request[replies.Tallies], frozen=True):
    """Each player's record, and the odds of each meld, in one form of the game."""

    page: Count = 1
    form: FormName = "single-deck"


class Ratings(Request[replies.Ratings], frozen=True):
    """People's ratings, highest first."""

    page: Count = 1


class Tonight(Request[replies.Tonight], frozen=True):
    """The summary of the newest night."""


class Replay(Request[replies.Replay], frozen=True):
    game: str
    hand: Count = 1
    step: Annotated[int, Meta(ge=0, le=10**6)] = 0
    count: Annotated[int, Meta(ge=1, le=64)] | None = None  # of steps wanted, from `step` on


class Export(Request[replies.Export], frozen=True):
    game: str
    page: Count = 1


class Standings(Request[replies.Tournament], frozen=True):
    tournament: str | None = None  # by default, the newest


class DealResults(Request[replies.DealResults], frozen=True):
    deal: Count
    tournament: str | None = None


class Tournaments(Request[replies.Tournaments], frozen=True):
    """Those that have begun, newest first."""

    page: Count = 1


class Who(Request[replies.Who], frozen=True):
    """The names of those who are here or away."""


class Decline(Request[Ok], frozen=True):
    """Say no to someone who has asked to be my partner."""

    name: str


class AskToJoin(Request[Ok], frozen=True):
    """Ask the organiser for a bot's place in a tournament that has begun."""


class SignUp(Request[Ok], frozen=True):
    """Enter the tournament or, once it has begun, take my seat in it again."""

    partner: str | None = None


class Withdraw(Request[Ok], frozen=True):
    pass


class SitOut(Request[Ok], frozen=True):
    """Miss a mixer's next round, and be back for the one after."""


class Organise(Request[Ok], frozen=True):
    """In place of hello: the sender is the organiser, and may send orders."""

    secret: str
    versions: tuple[int, ...] = (VERSION,)


class Order(Request[R_co], frozen=True):
    pass


class Players(Order[replies.Players], frozen=True):
    pass


class RemovePlayer(Order[Ok], frozen=True):
    name: str


class Overview(Order[replies.Overview], frozen=True):
    pass


class AllowDevice(Order[Ok], frozen=True):
    """Answer someone's `that_is_me`."""

    name: str
    code: int | None = None
    agree: bool = True


class Ban(Order[Ok], frozen=True):
    name: str
    by_address: bool = False  # which neighbours may share


class Unban(Order[Ok], frozen=True):
    name: str


class GiveSeat(Order[replies.SeatGiven], frozen=True):
    """To a person, the seat or tournament place that someone else or a bot has."""

    name: str
    instead_of: str
    table: str | None = None  # needed only for a bot at an ordinary table


class SetPassword(Order[Ok], frozen=True):
    password: Annotated[str, Meta(max_length=200)]  # empty for none


class SetPlayNow(Order[Ok], frozen=True):
    """The settings of the tables that Play now opens. What is left out stays as it is."""

    turn_seconds: Seconds | None = None
    grace_seconds: Seconds | None = None
    on_timeout: OnTimeout | None = None
    hints: bool | None = None
    rules: GivenRules | None = None
    on_away: OnTimeout | None = None
    speed: Speed | None = None


class CallLastHand(Order[Ok], frozen=True):
    """At every table outside the tournament."""


class CloseTable(Order[Ok], frozen=True):
    table: str


class Notice(Order[replies.Notified], frozen=True):
    text: str


class KeepRules(Order[Ok], frozen=True):
    """As `SaveRules`, but over anyone's."""

    name: str
    rules: GivenRules


class DropRules(Order[Ok], frozen=True):
    name: str


class Stop(Order[Ok], frozen=True):
    pass


class OpenTournament(Order[Ok], frozen=True):
    teams: Annotated[int, Meta(ge=4, le=32, multiple_of=2)] = 32
    rounds: Annotated[int, Meta(ge=1, le=31)] = 4
    deals: Annotated[int, Meta(ge=1, le=16)] = 4
    turn_seconds: Annotated[int, Meta(ge=1, le=MOST_SECONDS)] = TURN_SECONDS
    grace_seconds: Seconds = GRACE_SECONDS
    level: Level = "expert"
    rules: GivenRules | None = None
    on_timeout: OnTimeout = "forfeit"
    speed: Speed = "normal"
    mixer: bool = False
    minutes: Annotated[int, Meta(ge=0, le=720)] = 0  # if given, it decides the number of rounds


class SetTeam(Order[Ok], frozen=True):
    """Enter two people as a team, or one alone."""

    name: str
    partner: str | None = None


class TurnAway(Order[Ok], frozen=True):
    """Take back someone's entry, or say no to a latecomer."""

    name: str


class StartTournament(Order[Ok], frozen=True):
    pass


class PauseTournament(Order[Ok], frozen=True):
    paused: bool = True


class EndTournament(Order[Ok], frozen=True):
    pass


def _leaves(kind: type[Request[Any]]) -> list[type[Request[Any]]]:
    return [leaf for child in kind.__subclasses__() for leaf in _leaves(child)] or [kind]


FOR_EXPERT = (Forecast, Hint, Review)  # slow, so the server drops one for anything that cannot wait
KINDS = {str(kind.__struct_config__.tag): kind for kind in _leaves(Request)}


def request_id(message: Message) -> int | None:
    value = message.get("id")
    return value if type(value) is int else None


def parse(message: Message) -> Request[Ok]:
    name = message.get("type")
    if not isinstance(name, str) or name not in KINDS:
        raise Refusal("malformed", "This server does not know that type of request.")
    if message.get("id") is not None and request_id(message) is None:
        raise Refusal("malformed", "Bad request: {problem}.", problem="id must be an integer")
    try:
        request: Request[Ok] = msgspec.convert(message, KINDS[name])
    except msgspec.ValidationError as error:
        raise malformed(error) from None
    return request
