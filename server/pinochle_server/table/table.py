"""A table as a value, and what can be read off it."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from pinochle_protocol.errors import Refusal
from pinochle_protocol.fields import Level
from pinochle_protocol.record import Name
from pinochle_protocol.view import Forfeit, LaidDown, Options, Phase, Rest
from pinochle_server.bots import moon
from pinochle_server.rules import lay_down
from pinochle_server.rules.deal import Deal, by_form
from pinochle_server.rules.game import Game, Sight
from pinochle_server.rules.game_form import Form, form_of
from pinochle_server.storage.deals_file import built_in
from pinochle_server.storage.players import Person
from pinochle_server.table.clock import Clock

STAND_IN: Level = "normal"


def cannot_save() -> Refusal:
    return Refusal("unavailable", "The server cannot save just now. Try again in a moment.")


class Seat(Struct, frozen=True, omit_defaults=True):
    name: str
    player: str | None = None
    bot: Level | None = None
    stand_in: bool = False  # a bot plays until this seat's person acts or returns
    timeouts: int = 0  # in a row, in a tournament


class Claim(Struct, frozen=True):
    person: Person
    seat: int
    at_next_deal: bool = False
    refused_by: frozenset[str] = frozenset()


class PauseRequest(Struct, frozen=True):
    seat: int
    ends: float  # unanswered, it lapses then
    agreed: frozenset[int] = frozenset()


class AgreedPause(Struct, frozen=True):
    seat: int  # that asked for it
    ends: float | None = None  # once someone has resumed


class Resting(Struct, frozen=True):
    """A moment in which people read the melds, the trick or the score."""

    kind: Rest
    until: float
    ready: tuple[int, ...] = ()  # the seats that have read it


class Awaiting(Struct, frozen=True):
    """The next move or, between a tournament's deals, the next deal."""

    until: float = 0  # when a bot would move, or that deal begins
    probing: bool = False  # time is up, and the link of the player to act is being tested


class TournamentRound(Struct, frozen=True):
    """A table's part in a tournament: one round's deals, each a game of its own."""

    number: int = field(name="round")  # counted from 0, as are the deals and the teams
    first_deal: int
    deals: tuple[Deal, ...]
    teams: tuple[int, int]
    level: Level
    preset: int = 0  # how many of the deals come from a file
    paused: bool = False
    done: bool = False
    last: bool = False
    mixer: bool = False
    unseen: bool = False
    took_part: tuple[tuple[int, str], ...] = ()  # in a mixer: who has moved in this deal, and from which seat


class Absences(Struct, frozen=True):
    since: Mapping[str, float] = {}  # by player
    too_long: frozenset[str] = frozenset()  # who have been away for too long to keep the host's role
    back_late_at: int | None = None  # a turn at which its player came back with little of it left

    def without(self, player: str) -> "Absences":
        since = {each: left for each, left in self.since.items() if each != player}
        return replace(self, since=since, too_long=self.too_long - {player})


class Hold(Struct, frozen=True):
    """What stops play without anyone having asked for a pause."""

    waiting: Literal["restart", "dropped", "round"] | None = None  # for people to come, and why
    waiting_since: float = 0  # in a tournament, where a wait has an end
    break_ends: float | None = None  # of the moment in which a mixer's people find their new partners
    called: tuple[int, ...] = ()  # the tournament seats that a bot holds for someone in another game
    unattended: bool = False  # nobody who has a place in its tournament is here
    retry_at: float | None = None  # set while the table cannot be saved


class Asks(Struct, frozen=True):
    """What people have asked of each other."""

    claims: tuple[Claim, ...] = ()
    swaps: tuple[tuple[str, str], ...] = ()  # who has asked whom to change seats
    rematch: tuple[int, ...] = ()  # the seats that want one
    pauses: tuple[int, ...] = ()  # the seat of each request for a pause in this game
    last_hand: tuple[int, ...] = ()  # the seats that have agreed to it


class EarlierGames(Struct, frozen=True):
    hands: int = 0  # dealt in them all
    turn: int = 0  # where the last one's turns ended


class Presets(Struct, frozen=True):
    deals: tuple[Deal, ...] = ()  # those that fit the table's form
    count: int = 0  # how many of the table's deals come from a file, which a restart may have changed


class Table(Struct, frozen=True, kw_only=True):
    """engine/stored_table.py says which parts outlive a restart."""

    id: str
    number: int = 0  # by which people call it across the room
    name: str
    options: Options
    play_now: bool = False
    round: TournamentRound | None = None
    presets: Presets = Presets()
    # The people.
    host: str
    seats: tuple[Seat | None, ...]
    watchers: tuple[Person, ...] = ()
    absences: Absences = Absences()
    asks: Asks = Asks()
    # The game.
    game: Game | None = None
    game_id: str | None = None
    turn: int = 0
    forfeit: Forfeit | None = None
    former_holders: tuple[tuple[str, int], ...] = ()  # who saw which seat's cards in this hand, and left
    failed_experts: frozenset[int] = frozenset()  # the seats whose latest move `normal` had to make
    earlier: EarlierGames = EarlierGames()
    laid_down: LaidDown | None = None
    practice: bool = False  # then this game counts in no record
    # Time.
    pace: float
    now: float  # when `clock` was last brought up to date
    clock: Clock = Clock()
    wait: Resting | Awaiting = Awaiting()
    pause: PauseRequest | AgreedPause | None = None
    hold: Hold = Hold()

    @property
    def away(self) -> Mapping[str, float]:
        return self.absences.since

    @property
    def form(self) -> Form:
        return form_of(self.options.rules)

    @property
    def rest(self) -> Rest | None:
        return self.wait.kind if isinstance(self.wait, Resting) else None

    @property
    def probing(self) -> bool:
        return isinstance(self.wait, Awaiting) and self.wait.probing

    @property
    def live(self) -> bool:
        return self.game is not None and self.game.result is None

    @property
    def mid_hand(self) -> bool:
        return self.live and self.phase != "scored"

    @property
    def deals(self) -> tuple[Deal, ...]:
        """Those that are played before any is shuffled."""
        if self.round:
            return self.round.deals
        return by_form(built_in("tutorial"))[self.form] if self.options.tutorial else self.presets.deals

    @property
    def preset(self) -> bool:
        """Whether the hand on the table, or else the next, is a preset deal."""
        count = len(self.deals) if self.round else self.presets.count
        return self.earlier.hands + (self.game.number - 1 if self.game else 0) < count

    @property
    def names(self) -> tuple[Name, ...]:
        return tuple(Name(seat.name, seat.bot) for seat in self.seats if seat)

    @property
    def is_listed(self) -> bool:
        return not (self.options.tutorial or (self.round and self.round.unseen))

    @property
    def paused(self) -> bool:
        if self.round and (self.round.paused or self.hold.unattended):
            return True
        return (
            self.hold.waiting is not None
            or self.hold.retry_at is not None
            or isinstance(self.pause, AgreedPause)
        )

    @property
    def phase(self) -> Phase:
        if self.game is None:
            return "waiting"
        if self.game.result:
            return "over"
        stage = self.game.hand.board.stage
        if stage == "passing" or stage == "burying":
            return "trump"
        if stage == "void":  # for no longer than it takes to deal again
            return "bidding"
        return "meld" if self.rest == "meld" else stage

    @property
    def to_act(self) -> int | None:
        if self.game is None or self.game.result or isinstance(self.wait, Resting) or self.paused:
            return None
        return self.game.hand.board.to_act

    @property
    def on_the_clock(self) -> int | None:
        """The seat whose time is running."""
        seat = self.to_act
        return seat if seat is not None and self.options.turn_seconds and not self.bot_at(seat) else None

    @property
    def awaits_expert(self) -> bool:
        return (seat := self.to_act) is not None and self.bot_at(seat) == "expert" and not self.bot_lays_down

    @property
    def bot_lays_down(self) -> bool:
        """A last card is simply played, and a moon that pays is shot first."""
        if self.game is None or (seat := self.to_act) is None or not self.bot_at(seat):
            return False
        sight = self.game.sight(seat)
        is_sure = len(sight.cards) > 1 and lay_down.is_sure(sight.board, sight.cards, sight.buried)
        return is_sure and not moon.surely_pays(sight)

    @property
    def has_lone_person(self) -> bool:
        return len(self.seated) == 1 and not (self.round or self.options.tutorial)

    @property
    def seated(self) -> dict[str, int]:
        """Each seated person's seat."""
        return {seat.player: number for number, seat in enumerate(self.seats) if seat and seat.player}

    @property
    def people(self) -> list[Person]:
        """Those seated, then those watching."""
        seated = [Person(seat.player, seat.name) for seat in self.seats if seat and seat.player]
        return [*seated, *self.watchers]

    @property
    def playing_now(self) -> list[int]:
        """The seats whose people are here and making their own moves."""
        return [seat for seat in self.seated.values() if not self.bot_at(seat) and not self.is_away(seat)]

    @property
    def acting_host(self) -> str | None:
        if self.host not in self.absences.too_long:
            return self.host
        # The players' game passes to a watcher only when all of them have been away for long.
        players_only = self.live and not self.absences.too_long.issuperset(self.seated)
        people = self.seated if players_only else [person.id for person in self.people]
        return next((player for player in people if player not in self.away), None)

    def seat_asked_for(self, seat: int) -> Seat | None:
        """By a number from a request, which may be one that only a larger table has."""
        if seat >= len(self.seats):
            raise Refusal("malformed", "This table has only {n} seats.", n=len(self.seats))
        return self.seats[seat]

    def occupant(self, seat: int) -> Seat:
        occupant = self.seats[seat]
        assert occupant
        return occupant

    def bot_at(self, seat: int) -> Level | None:
        occupant = self.occupant(seat)
        return STAND_IN if occupant.stand_in else occupant.bot

    def is_away(self, seat: int) -> bool:
        return self.occupant(seat).player in self.absences.since

    def is_playing(self, player: str) -> bool:
        """Whether they are in a game or a tournament here, and so cannot go elsewhere."""
        return (self.live or self.round is not None) and player in self.seated

    def playing_seat(self, player: str) -> int:
        if not self.live:
            raise Refusal("not_allowed", "No game is being played here.")
        return self.seat_of(player)

    def seat_of(self, player: str) -> int:
        if (seat := self.seated.get(player)) is None:
            raise Refusal("not_allowed", "You are watching, not playing.")
        return seat

    def sight(self, seat: int) -> Sight:
        assert self.game
        experts = all(self.bot_at(each) == "expert" for each in (seat, *self.form.partners(seat)))
        return replace(self.game.sight(seat), expert_partner=experts)

    def require_host(self, player: str) -> None:
        if player != self.acting_host:
            raise Refusal("not_allowed", "Only the table's host can do that.")

    def require_no_game(self) -> None:
        if self.live or self.round:
            raise Refusal("not_allowed", "A game is being played at that table.")

    def with_seat(self, number: int, seat: Seat | None) -> "Table":
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def with_away(self, since: Mapping[str, float]) -> "Table":
        return replace(self, absences=replace(self.absences, since=since))

    def with_asks(self, **changes: object) -> "Table":
        return replace(self, asks=replace(self.asks, **changes))

    def with_hold(self, **changes: object) -> "Table":
        return replace(self, hold=replace(self.hold, **changes))

    def not_probing(self) -> "Table":
        return replace(self, wait=Awaiting(self.wait.until)) if self.probing else self

    def stood_up(self, player: str) -> "Table":
        """The table with this player neither seated nor watching."""
        seat = self.seated.get(player)
        table = self if seat is None else self.with_seat(seat, None)
        return replace(table, watchers=tuple(each for each in self.watchers if each.id != player))

    def vacated(self, player: str, seat: int | None = None) -> "Table":
        """Tidy up after a player who is no longer here, and who held `seat` in the hand being played."""
        absences = self.absences.without(player)
        present_first = sorted((person.id for person in self.people), key=lambda each: each in absences.since)
        host = present_first[0] if self.host == player and present_first else self.host
        former = self.former_holders if seat is None else (*self.former_holders, (player, seat))
        return replace(self, absences=absences, host=host, former_holders=former)

    def at(self, now: float) -> "Table":
        """The table with the time since its last change charged to whoever is on the clock."""
        if now <= self.now:
            return self
        if (seat := self.on_the_clock) is None:
            return replace(self, now=now)
        return replace(self, now=now, clock=self.clock.after(now - self.now, seat, self.is_away(seat)))
