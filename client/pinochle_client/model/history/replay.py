"""A finished hand, step by step, with every hand open."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import asdict, replace

from pinochle_client.model.action import Action, shortcut
from pinochle_client.model.blocks import Block, paragraphs
from pinochle_client.model.game import narration
from pinochle_client.model.game.felt import Facts, Felt, Header, facts, felt, header
from pinochle_client.model.game.hand_order import sorted_hand
from pinochle_client.model.page import Query, Wanted
from pinochle_client.model.player import Player
from pinochle_client.model.questions import Question
from pinochle_client.net.session import Session
from pinochle_client.profile.settings import Settings
from pinochle_client.text import results, sides, words
from pinochle_client.text.errors import typed_number
from pinochle_client.text.i18n import _
from pinochle_protocol import replies, requests
from pinochle_protocol.cards import Card
from pinochle_protocol.messages import Request
from pinochle_protocol.record import Position
from pinochle_protocol.view import View, You

STEPS_PER_REQUEST = 64


class ReplayStep(NamedTuple):
    header: Header
    felt: Felt
    facts: Facts
    hands: Sequence[tuple[str, Sequence[Card]]]  # whose, and which cards
    caption: str


def _as_watched(position: Position) -> View:
    return View(**asdict(position.view), you=You(None, (), None))


def _open_hands(position: Position, settings: Settings) -> list[tuple[str, list[Card]]]:
    hands = [(sides.who(position.view, seat), held) for seat, held in enumerate(position.held)]
    if position.aside:
        hands.append((_("Buried") if position.view.kitty else _("Kitty"), position.aside))
    return [(name, sorted_hand(cards, settings, position.view.trump)) for name, cards in hands]


async def whole_hand(session: Session, request: Request[replies.Replay]) -> list[Position]:
    positions: list[Position] = []
    while not positions or len(positions) <= positions[0].steps:
        positions += (
            await session.ask(replace(request, step=len(positions), count=STEPS_PER_REQUEST))
        ).positions
    return positions


class Replay(Query[replies.Replay]):
    hides_turn = True

    def __init__(self, player: Player, game: str, hand: int = 1, step: int = 0) -> None:
        super().__init__(player, _("Replay"))
        self._game = game
        self._hand = hand
        self._step = step

    def wanted(self) -> Wanted[replies.Replay]:
        return Wanted(requests.Replay(self._game, self._hand))

    async def fetch(self, request: Request[replies.Replay]) -> replies.Replay:
        """The whole hand, so that no step waits for the server."""
        positions = await whole_hand(self.player.session, request)
        return replies.Replay(positions[0], tuple(positions))

    def shown(self) -> ReplayStep | None:
        if self.reply is None:
            return None
        position = self.reply.positions[min(self._step, self.reply.position.steps)]
        view = _as_watched(position)
        scored = view.last_hand if view.phase == "scored" else None
        told = results.account(view, scored) if scored else words.fresh_news(view) or words.situation(view)
        caption = f"{position.step}/{position.steps}  {told}"
        return ReplayStep(
            header(view), felt(view), facts(view), _open_hands(position, self.player.settings), caption
        )

    def blocks_of(self, reply: replies.Replay) -> list[Block]:
        """The whole hand in words, for a front that cannot draw its steps."""
        views = [*map(_as_watched, reply.positions)]
        lines = [
            f"{name}: {narration.holding(cards)}."
            for name, cards in _open_hands(reply.position, self.player.settings)
        ]
        for told, view in pairwise([replace(views[0], hand_number=0), *views]):
            lines += narration.changes(told, view, self.player.known.reference)
        return paragraphs(*lines)

    def move(self, steps: int) -> None:
        self._step = max(0, min(self._step + steps, self.reply.position.steps if self.reply else 0))

    def _trick_steps(self) -> list[int]:
        """The step at which each trick is complete."""
        positions = self.reply.positions if self.reply else ()
        pairs = pairwise(positions)
        return [after.step for before, after in pairs if after.view.last_trick != before.view.last_trick]

    def _which_trick(self) -> Question:
        def go_to(step: int) -> None:
            self._step = step

        tricks = enumerate(self._trick_steps(), 1)
        answers = [Action(f"trick {n}", _("Trick {n}", n=n), partial(go_to, step)) for n, step in tricks]
        return Question("", [Action("start", _("Auction"), partial(go_to, 0)), *answers], _("Go to a trick"))

    def _turn(self, hands: int) -> None:
        self._hand = max(1, min(self._hand + hands, self.reply.position.hands if self.reply else self._hand))
        self._step = 0
        self.refresh()

    def actions(self) -> list[Action]:
        return [
            Action("next", _("Next"), partial(self.move, 1), ("right", " "), harmless=True),
            Action("back", _("Back"), partial(self.move, -1), ("left",), harmless=True),
            Action("trick", _("Go to a trick"), self._which_trick, ("t",)),
            Action("later", _("Next hand"), partial(self._turn, 1), ("pagedown",), harmless=True),
            Action("earlier", _("Hand before"), partial(self._turn, -1), ("pageup",), harmless=True),
        ]


def replay_by_id(player: Player) -> Action:
    def typed(text: str) -> Replay:
        game, _space, hand = text.partition(" ")
        return Replay(player, game, typed_number(hand or "1"))

    return shortcut("replay GAME [HAND]", _("A finished hand, with all its cards"), typed)
