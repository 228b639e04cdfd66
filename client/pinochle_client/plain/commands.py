"""The typed commands, other than moves. `help` is made from this list."""

from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

from msgspec import convert
from msgspec.structs import asdict, replace

from pinochle_client.model import table_actions
from pinochle_client.net import decoding
from pinochle_client.net.connection import Trouble
from pinochle_client.net.session import Session
from pinochle_client.plain import narration
from pinochle_client.text import house_rules, past_games, standings, words
from pinochle_client.text.i18n import _
from pinochle_protocol import requests
from pinochle_protocol.errors import Refusal
from pinochle_protocol.framing import Message
from pinochle_protocol.standings import DealResult, Standings
from pinochle_protocol.view import View

STEPS_PER_REQUEST = 64


class Command(NamedTuple):
    usage: str
    about: str
    run: Callable[[str], Awaitable[Iterable[str] | None]]  # from the rest of the line, to what is said
    slow: bool = False


def _number(word: str, less: int = 0) -> int | str:
    return int(word) - less if word.isdecimal() and len(word) < 10 else word


def _value(word: str) -> object:
    return {"on": True, "off": False}.get(word.lower(), _number(word.lower()))


class Commands:
    def __init__(self, session: Session) -> None:
        self.session = session

    @property
    def view(self) -> View:
        if self.session.view is None:
            raise Trouble(_("You are not at a table."))
        return self.session.view

    def all(self) -> list[Command]:
        sends = self._sends
        return [
            Command("hand", _("Your cards"), self._tells(lambda view: [narration.hand(view)])),
            Command("table", _("How the game stands"), self._tells(narration.standing)),
            Command("melds", _("The melds shown; while bidding, yours under each trump"), self._melds),
            Command("scores", _("The score sheet"), self._scores),
            Command("hint", _("The expert's move, and why"), self._hint, slow=True),
            Command(
                "forecast [BID]",
                _("Your team's points under each trump, if you declare"),
                self._forecast,
                slow=True,
            ),
            Command("review", _("The last hand's bids beside their forecasts"), self._review, slow=True),
            Command("rules", _("How to play"), self._rules),
            Command("standings [DEAL]", _("The tournament, or one deal's results"), self.standings),
            Command("signup [PARTNER]", _("Enter the tournament, or take your seat in it"), self._sign_up),
            Command("withdraw", _("Withdraw"), sends("withdraw")),
            Command("history", _("Finished games"), self._history),
            Command("replay GAME [HAND]", _("A finished hand, with all its cards"), self.replay, slow=True),
            Command("tables", _("List the tables"), self._tables),
            Command("new", _("Open a table, and sit at it"), self._new),
            Command("sit [TABLE] [SEAT]", _("Take a seat; they are numbered 1 to 4"), self._sit),
            Command("watch TABLE", _("Watch a table"), sends("watch", "table")),
            Command("bot [LEVEL]", _("Add a bot"), sends("add_bot", "level")),
            Command("remove SEAT", _("Remove a bot"), sends("remove_bot", "seat")),
            Command(
                "clock SECONDS [forfeit|bot]",
                _("Set the clock"),
                sends("configure", "turn_seconds", "on_timeout"),
            ),
            Command(
                "hints on|off",
                _("Hints and forecasts"),
                sends("configure", "hints"),
            ),
            Command("house PRESET | RULE VALUE", _("House rules"), self._house),
            Command("start", _("Start the game"), sends("start")),
            Command("rematch", _("Play again with the same seats"), sends("rematch")),
            Command("say TEXT", _("Chat"), self._say),
            Command("mute [NAME]", _("Mute or unmute one person, or everyone"), self._mute),
            Command("pause", _("Ask for a pause"), sends("pause")),
            Command("resume", _("End a pause, or go on with bots for whoever is missing"), self._resume),
            Command("claim SEAT", _("Ask for the seat of a bot, or of someone away"), sends("claim", "seat")),
            Command("handover", _("Let a bot play for you"), sends("hand_over")),
            Command("back", _("Take over from that bot"), sends("back")),
        ]

    async def _send(self, kind: str, **fields: Any) -> Message:
        try:
            request = requests.parse({"type": kind, **fields})
        except Refusal:
            raise Trouble(_("That is not how the command is written. Type help.")) from None
        return await self.session.ask(request)

    def _sends(self, kind: str, *fields: str) -> Callable[[str], Awaitable[None]]:
        async def send(text: str) -> None:
            read: dict[str, Callable[[str], object]] = {"table": str, "seat": partial(_number, less=1)}
            given = zip(fields, text.split(), strict=False)
            await self._send(kind, **{name: read.get(name, _value)(word) for name, word in given})

        return send

    def _tells(self, lines: Callable[[View], list[str]]) -> Callable[[str], Awaitable[list[str]]]:
        async def tell(text: str) -> list[str]:
            return lines(self.view)

        return tell

    async def _melds(self, text: str) -> list[str]:
        if self.view.melds:
            return narration.melds(self.view)
        own = decoding.melds(await self.session.ask(requests.Melds()))
        return [f"{words.suit_name(suit)}: {narration.meld_list(melds)}." for suit, melds in own.items()]

    async def _scores(self, text: str) -> list[str]:
        view, hands = self.view, decoding.sheet(await self.session.ask(requests.Sheet()))
        totals = _("Totals: {figures}.", figures=narration.by_team(view, view.scores))
        return [
            *(f"{number}. {narration.scored(view, hand)}" for number, hand in enumerate(hands, 1)),
            totals,
        ]

    async def _hint(self, text: str) -> list[str]:
        reply = await self.session.hint()
        return [decoding.hint(reply, narration.card_name)] if reply else []

    async def _forecast(self, text: str) -> list[str]:
        forecasts, bid = decoding.forecasts(await self.session.ask_expert(requests.Forecast())), _number(text)
        return [
            narration.forecast(*each, bid if isinstance(bid, int) else None) for each in forecasts.items()
        ]

    async def _review(self, text: str) -> list[str]:
        view, bids = decoding.review(await self.session.ask_expert(requests.Review()), self.view)
        lines = [
            f"{words.who(view, bid.seat)}, {narration.forecast(bid.suit, bid.forecast, bid.amount)}"
            for bid in bids
        ]
        return lines + ([words.verdict(view, view.last_hand)] if view.last_hand else [])

    async def _rules(self, text: str) -> list[str]:
        changes = house_rules.differences(self.session.view.options.rules) if self.session.view else []
        lines = [*words.game_in_brief(), *(", ".join(row) + "." for row in words.meld_table())]
        return lines + [_("House rules, which override the usual ones") + ":"] * bool(changes) + changes

    async def _house(self, text: str) -> None:
        name, _space, value = text.lower().partition(" ")
        rules = {**asdict(self.view.options.rules), name: _value(value)} if value else {"preset": name}
        await self.session.ask(requests.Configure(rules=rules))

    async def standings(self, text: str) -> list[str]:
        if text:
            results = convert(
                (await self._send("deal_results", deal=_number(text)))["results"], list[DealResult]
            )
            return [", ".join(map(str, standings.result_row(result))) for result in results]
        event: Standings | None = convert((await self._send("standings"))["standings"], Standings | None)
        if event is None:
            return [_("There is no tournament.")]
        rows = [", ".join(map(str, row)) for row in standings.standing_rows(event)]
        return [
            standings.headline(event),
            *(rows or [standings.own_entry(event, self.session.name), *standings.entrants(event).values()]),
        ]

    async def _sign_up(self, partner: str) -> list[str]:
        await self.session.ask(requests.SignUp(partner or None))
        return [_("Done.")]

    async def _history(self, text: str) -> list[str]:
        games = past_games.games(await self.session.ask(requests.History()))
        return [", ".join(map(str, filter(None, past_games.game_row(game)))) for game in games] or [
            _("No finished games.")
        ]

    async def replay(self, text: str) -> list[str]:
        game, _space, hand = text.partition(" ")
        wanted = {"game": game, "hand": _number(hand or "1"), "count": STEPS_PER_REQUEST}
        positions = decoding.positions(await self._send("replay", **wanted))
        while len(positions) <= positions[0].steps:
            positions += decoding.positions(await self._send("replay", **wanted, step=len(positions)))
        views = [*map(decoding.as_watched, positions)]
        lines = [
            f"{words.who(views[0], seat)}: {narration.holding(cards)}."
            for seat, cards in enumerate(positions[0].held)
        ]
        for told, view in pairwise([replace(views[0], hand_number=0), *views]):
            lines += narration.news(told, view)
        return lines

    async def _tables(self, text: str) -> list[str]:
        await self.session.follow_lobby(False)
        return [*map(narration.listing, self.session.tables)] or [
            _("No tables yet. Open one, and friends can join it.")
        ]

    async def _new(self, text: str) -> None:
        await self.session.open_table(requests.Create())

    async def _sit(self, text: str) -> None:
        given = text.split()
        seat = _number(given.pop(), 1) if given and len(given[-1]) == 1 else None
        await self._send("sit", table=given[0] if given else self.view.table, seat=seat)

    async def _say(self, text: str) -> None:
        await self.session.ask(requests.Chat(text))

    async def _mute(self, name: str) -> list[str]:
        chat = self.session.chat
        chat.toggle(name or None)
        return [_("Muted.") if chat.is_muted(name) else _("Not muted.")]

    async def _resume(self, text: str) -> None:
        offer = table_actions.way_out_of_pause(self.view)
        await self.session.ask(offer.request if offer else requests.Resume())
