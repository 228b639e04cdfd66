"""Past games, the players' record, and replays."""

from functools import partial
from typing import TypeVar

from msgspec.structs import asdict

from pinochle_client.model.dialogs import Action
from pinochle_client.model.player import Player
from pinochle_client.model.queries import Query, Wanted
from pinochle_client.model.turn import sorted_hand
from pinochle_client.text import results, sides, words
from pinochle_client.text.house_rules import form_name
from pinochle_client.text.i18n import _
from pinochle_protocol import replies, requests
from pinochle_protocol.cards import Card
from pinochle_protocol.fields import FormName
from pinochle_protocol.record import Position, Summary
from pinochle_protocol.view import View, You

R = TypeVar("R", replies.Games, replies.Tallies, replies.Tournaments)


class Paged(Query[R]):
    page = 1

    def _turn(self, pages: int) -> None:
        self.page += pages
        self.player.session.changed()

    def actions(self) -> list[Action]:
        actions = []
        if self.reply and self.reply.more:
            actions.append(Action("later", _("More"), partial(self._turn, 1)))
        if self.page > 1:
            actions.append(Action("earlier", _("Back"), partial(self._turn, -1)))
        return actions


class Tallies(Paged[replies.Tallies]):
    form = requests.Tallies().form

    def wanted(self) -> Wanted[replies.Tallies]:
        return Wanted(requests.Tallies(self.page, self.form), (self.page, self.form))

    def _show(self, form: FormName) -> None:
        self.form, self.page = form, 1
        self.player.session.changed()

    def actions(self) -> list[Action]:
        forms = self.reply.forms if self.reply else ()
        place = forms.index(self.form) if self.form in forms else -1
        others = [form for form in (*forms[place + 1 :], *forms) if form != self.form]
        switch = [Action("form", form_name(form), partial(self._show, form)) for form in others[:1]]
        return [*switch, *super().actions()]


class History(Paged[replies.Games]):
    def wanted(self) -> Wanted[replies.Games]:
        return Wanted(requests.History(self.page), self.page)

    def actions(self) -> list[Action]:
        return [Action("players", _("Players"), partial(Tallies, self.player)), *super().actions()]

    def replay(self, game: Summary) -> Action:
        if game.hands:
            return Action(game.game, _("Replay"), partial(Replay, self.player, game.game))
        excuse = _("That game ended before any hand did.")
        return Action(game.game, _("Replay"), partial(self.player.session.say, excuse))


def as_watched(position: Position) -> View:
    return View(**asdict(position.view), you=You(None, (), None))


def open_hands(position: Position) -> list[tuple[str, list[Card]]]:
    """Whose, and which cards: each seat's, and any that are set aside."""
    hands = [(sides.who(position.view, seat), held) for seat, held in enumerate(position.held)]
    if position.aside:
        hands.append((_("Buried") if position.view.kitty else _("Kitty"), position.aside))
    return [(name, sorted_hand(cards)) for name, cards in hands]


def caption(position: Position) -> str:
    view = as_watched(position)
    scored = view.last_hand if view.phase == "scored" else None
    told = results.account(view, scored) if scored else words.situation(view)
    return f"{position.step}/{position.steps}  {told}"


class Replay(Query[replies.Replay]):
    hides_turn = True

    def __init__(self, player: Player, game: str, hand: int = 1) -> None:
        super().__init__(player)
        self.game, self.hand, self.step = game, hand, 0

    def wanted(self) -> Wanted[replies.Replay]:
        return Wanted(requests.Replay(self.game, self.hand, self.step))

    def move(self, steps: int) -> None:
        self.step = max(0, min(self.step + steps, self.reply.position.steps if self.reply else 0))
        self.refresh()

    def _turn(self, hands: int) -> None:
        last = self.reply.position.hands if self.reply else self.hand
        self.hand, self.step = max(1, min(self.hand + hands, last)), 0
        self.refresh()

    def actions(self) -> list[Action]:
        return [
            Action("next", _("Next"), partial(self.move, 1)),
            Action("back", _("Back"), partial(self.move, -1)),
            Action("later", _("Next hand"), partial(self._turn, 1)),
            Action("earlier", _("Hand before"), partial(self._turn, -1)),
        ]
