"""The typed commands, other than moves. `help` is made from this list."""

from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from itertools import pairwise
from typing import NamedTuple, TypeVar

from msgspec import ValidationError, convert
from msgspec.structs import replace

from pinochle_client.model import (
    game,
    identity,
    invitation,
    leaving,
    lobby,
    narration,
    numbers,
    organiser,
    pages,
    seating,
    turn,
)
from pinochle_client.model.dialogs import Action
from pinochle_client.model.history import as_watched, open_hands
from pinochle_client.model.player import Player
from pinochle_client.model.rules_form import typed_points
from pinochle_client.plain import prompts, tournaments
from pinochle_client.plain.typed_moves import move_in
from pinochle_client.text import house_rules, past_games, results, rules_summary, scale, sides, words
from pinochle_client.text.i18n import _
from pinochle_client.text.trouble import Miswritten, Trouble
from pinochle_protocol import requests
from pinochle_protocol.house import Rules, changed
from pinochle_protocol.messages import Ok, Request
from pinochle_protocol.record import Position
from pinochle_protocol.view import View

T = TypeVar("T")
Outcome = Action | Iterable[str] | None  # something to do, or to say

STEPS_PER_REQUEST = 64


class Command(NamedTuple):
    usage: str
    about: str
    run: Callable[[str], Outcome | Awaitable[Outcome]]  # from the rest of the line
    slow: bool = False


def _number(word: str, less: int = 0) -> int | str:
    return int(word) - less if word.isdecimal() and len(word) < 10 else word


def _value(word: str) -> object:
    return {"on": True, "off": False}.get(word.lower(), _number(word.lower()))


def _request(kind: type[T], **fields: object) -> T:
    try:
        return convert(fields, kind)
    except ValidationError:
        raise Miswritten from None


class Commands:
    def __init__(self, player: Player) -> None:
        self.player, self.session = player, player.session

    @property
    def view(self) -> View:
        return self.player.view

    def all(self) -> list[Command]:
        player, sends = self.player, self._sends
        way_in = organiser.open_console(player)
        forecast = _("Your side's points under each trump, if you declare")
        claim = sends(requests.Claim, "seat")
        return [
            Command("hand", _("Your cards"), lambda text: [narration.hand(self.view)]),
            Command("table", _("How the game stands"), self._table),
            Command("melds", _("The melds shown; while bidding, yours under each trump"), self._melds),
            Command("scores", _("The score sheet"), self._scores),
            Command("hint", _("The expert's move, and why"), lambda text: turn.hint(player), slow=True),
            Command("forecast [BID]", forecast, self._forecast, slow=True),
            Command("review", _("The last hand's bids beside their forecasts"), self._review, slow=True),
            Command("rules", _("How to play"), self._rules),
            *(Command(usage, about, partial(run, player)) for usage, about, run in tournaments.commands()),
            Command("history", _("Finished games"), self._history),
            Command("replay GAME [HAND]", _("A finished hand, with all its cards"), self.replay, slow=True),
            Command("play", _("Play now: sit at a table that is filling, or open one"), self._play),
            Command("beginner", _("I am new: play with help"), self._play_as_beginner),
            Command("lessons on|off", _("While I am new, explain as I play"), self._lessons),
            Command("tables", _("List the tables"), self._tables),
            Command("games", _("The games that a new table can play"), self._games),
            Command("new [GAME] [standard|learning|untimed]", _("Open a table, and sit at it"), self._new),
            Command("sit [TABLE] [SEAT]", _("Take a seat; they are numbered from 1"), self._sit),
            Command("watch TABLE", _("Watch a table"), sends(requests.Watch, "table")),
            Command("bot [LEVEL]", _("Add a bot"), sends(requests.AddBot, "level")),
            Command("remove SEAT", _("Remove a bot"), sends(requests.RemoveBot, "seat")),
            Command(
                "away bot|forfeit",
                _("When time runs out for someone away"),
                sends(requests.Configure, "on_away"),
            ),
            Command("clock SECONDS [forfeit|bot]", _("Set the clock"), self._clock),
            Command("hints on|off", _("Hints and forecasts"), sends(requests.Configure, "hints")),
            Command("house PRESET | RULE VALUE", _("House rules"), self._house),
            Command("start", _("Start the game"), lambda text: seating.start(player)),
            Command("swap SEAT", _("Ask to swap seats"), sends(requests.Swap, "seat")),
            Command("draw", _("Draw partners"), sends(requests.DrawPartners)),
            Command("dismiss SEAT", _("Ask someone to leave the table"), sends(requests.Dismiss, "seat")),
            Command("reseat", _("After a game, change the seats or the rules"), sends(requests.Reseat)),
            Command("rematch", _("Play again with the same seats"), sends(requests.Rematch)),
            Command("invite", _("Invite"), self._invite),
            Command("name NAME", _("Change name"), partial(identity.rename, player)),
            Command("say TEXT", _("Chat"), self._say),
            Command("mute [NAME]", _("Mute or unmute one person, or everyone"), self._mute),
            Command("pause", _("Ask for a pause"), sends(requests.Pause)),
            Command("resume", _("End a pause, or go on with bots for whoever is missing"), self._resume),
            Command("claim SEAT", _("Ask for the seat of a bot, or of someone away"), claim),
            Command("handover", _("Let a bot play for you"), sends(requests.HandOver)),
            Command("back", _("Take over from that bot"), lambda text: game.take_over()),
            *(Command(each.name, each.label, lambda text: way_in[0]) for each in way_in),
            Command("leave", _("Leave the table"), lambda text: leaving.leave(player)),
            Command("quit", _("Quit"), lambda text: leaving.quit_client(player)),
            Command("help", _("Help"), self._help),
        ]

    def _help(self, text: str) -> list[str]:
        bid = words.example_bid(self.session.rules)
        moves = _("On your turn, type a bid ({n}), pass, a suit (hearts) or a card (qs, 10h).", n=bid)
        return [moves, *(f"{each.usage}: {each.about}." for each in self.all())]

    def _sends(self, kind: type[Request[Ok]], *fields: str) -> Callable[[str], Awaitable[None]]:
        """The server says why, if it cannot be done now."""

        async def send(text: str) -> None:
            read: dict[str, Callable[[str], object]] = {"table": str, "seat": partial(_number, less=1)}
            given = zip(fields, text.split(), strict=False)
            values = {name: read.get(name, _value)(word) for name, word in given}
            await self.session.ask(_request(kind, **values))

        return send

    def _table(self, text: str) -> list[str]:
        return prompts.standing(self.view, self.session.reference)

    async def _melds(self, text: str) -> list[str]:
        if self.view.melds:
            return narration.melds(self.view)
        own = (await self.session.ask(requests.Melds())).suits
        listed = {suit: narration.meld_list(self.view.rules, melds) for suit, melds in own.items()}
        return [f"{words.suit_name(suit)}: {melds or _('no melds')}." for suit, melds in listed.items()]

    async def _scores(self, text: str) -> list[str]:
        view, hands = self.view, (await self.session.ask(requests.Sheet())).hands
        lines = [f"{number}. {narration.scored(view, hand)}" for number, hand in enumerate(hands, 1)]
        return [*lines, _("Totals: {figures}.", figures=narration.by_side(view, view.scores))]

    async def _forecast(self, text: str) -> list[str]:
        forecasts, rules = (await self.session.ask(requests.Forecast())).suits, self.view.rules
        bid = scale.typed(rules, number) if isinstance(number := _number(text), int) else None
        return [prompts.forecast(rules, *each, bid) for each in forecasts.items()]

    async def _review(self, text: str) -> list[str]:
        review = await self.session.ask(requests.Review())
        view = pages.as_reviewed(self.view, review)
        lines = [
            f"{sides.who(view, bid.seat)}, {prompts.forecast(view.rules, bid.suit, bid.forecast, bid.amount)}"
            for bid in review.bids
        ]
        return [*lines, results.account(view, review.score)]

    def _rules(self, text: str) -> list[str]:
        rules, reference = self.session.rules, self.session.reference
        lines = rules_summary.game_in_brief(rules, reference)
        lines += [", ".join(filter(None, row)) + "." for row in rules_summary.meld_table(rules, reference)]
        if changes := house_rules.differences(rules, reference):
            lines += [_("House rules, which override the usual ones") + ":", *changes]
        return lines

    async def _clock(self, text: str) -> None:
        allowed = numbers.allowed(requests.Configure, "turn_seconds")
        if text and numbers.read(text.split()[0], allowed) is None:
            raise Trouble(numbers.advice(allowed))
        await self._sends(requests.Configure, "turn_seconds", "on_timeout")(text)

    async def _house(self, text: str) -> None:
        name, _space, value = text.lower().partition(" ")
        meant = _value(value)
        if value and name in house_rules.IN_POINTS:
            meant = typed_points(self.view.rules, name, value, self.session.reference)
        elif value:
            _request(Rules, **{name: meant})  # or the server would refuse it in its validator's words
        rules = {**changed(self.view.rules), name: meant} if value else {"preset": name}
        await self.session.ask(requests.Configure(rules=rules))

    async def _history(self, text: str) -> list[str]:
        games = (await self.session.ask(requests.History())).games
        lines = [", ".join(map(str, filter(None, past_games.game_row(game)))) for game in games]
        return lines or [_("No finished games.")]

    async def replay(self, text: str) -> list[str]:
        (name, _space, hand), positions = text.partition(" "), list[Position]()
        while not positions or len(positions) <= positions[0].steps:
            wanted = {"game": name, "hand": _number(hand or "1"), "step": len(positions)}
            reply = await self.session.ask(_request(requests.Replay, **wanted, count=STEPS_PER_REQUEST))
            positions += reply.positions or [reply.position]
        views = [*map(as_watched, positions)]
        lines = [f"{name}: {narration.holding(cards)}." for name, cards in open_hands(positions[0])]
        for told, view in pairwise([replace(views[0], hand_number=0), *views]):
            lines += prompts.news(told, view, self.session.reference)
        return lines

    async def _tables(self, text: str) -> list[str]:
        tables = (await self.session.ask(requests.List())).tables
        lines = [prompts.listing(table, self.session.reference) for table in tables]
        lines = lines or [_("No tables yet. Open one, and friends can join it.")]
        if self.session.has_play_now and not self.session.view:
            lines.append(_("Type play to get a seat now."))
            if len(lobby.ways_to_play_now(self.player)) > 1:
                lines.append(_("If you are new to pinochle, type beginner instead."))
        return lines

    def _play(self, card: str) -> Outcome:
        view = self.session.view
        if view and (move := move_in(f"play {card}", view)):
            return turn.making(self.player, move)
        if card or self.session.playing:
            return [_("That is not a move or a command. Type help.")]
        if not self.session.has_play_now:
            return [_("This server is too old for Play now. Type tables, or new.")]
        return lobby.play_now(self.player)

    def _play_as_beginner(self, text: str) -> Outcome:
        self.player.settings.change(beginner=True)
        return [_("Done.")] if self.session.playing else self._play("")

    def _lessons(self, text: str) -> Outcome:
        if not isinstance(wanted := _value(text), bool):
            raise Miswritten
        self.player.settings.change(lessons=wanted)
        return [_("Done.")]

    def _games(self, text: str) -> list[str]:
        return [f"{name}: {house_rules.presets()[name][1]}." for name in self.session.presets]

    def _new(self, text: str) -> Outcome:
        given = text.lower().split()
        preset = given.pop(0) if given and given[0] in self.session.presets else "default"
        kinds = {each.name: each for each in lobby.kinds_of_table(self.player, preset)}
        if not text:
            how = _("This is the simplest game. Type games for the others, and house NAME to change.")
            self.session.say(how)
        if (kind := kinds.get(" ".join(given) or "standard")) is None:
            raise Miswritten
        return kind

    async def _sit(self, text: str) -> None:
        given = text.split()
        seat = _number(given.pop(), 1) if given and len(given[-1]) == 1 else None
        table = given[0] if given else self.view.table
        await self.session.ask(_request(requests.Sit, table=table, seat=seat))

    def _invite(self, text: str) -> Outcome:
        return next(iter(invitation.invite(self.player)), [_("There is no link for browsers here.")])

    async def _say(self, text: str) -> None:
        await self.session.ask(requests.Chat(text))

    def _mute(self, name: str) -> list[str]:
        chat = self.session.chat
        chat.toggle(name or None)
        return [_("Muted.") if chat.is_muted(name) else _("Not muted.")]

    def _resume(self, text: str) -> Action:
        return game.way_out_of_pause(self.view) or Action("resume", "", requests.Resume())
