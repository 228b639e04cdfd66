"""The list of past games, and the players' record."""

from functools import partial

from pinochle_client.model.action import Action
from pinochle_client.model.blocks import Block, Grid, Line, Paragraph, grid
from pinochle_client.model.history.honours import open_ratings, open_tonight
from pinochle_client.model.history.replay import Replay
from pinochle_client.model.page import PagedQuery, Wanted
from pinochle_client.model.player import Player
from pinochle_client.text import past_games
from pinochle_client.text.house_rules import form_name
from pinochle_client.text.i18n import _
from pinochle_protocol import replies, requests
from pinochle_protocol.fields import FormName
from pinochle_protocol.record import Summary


class Tallies(PagedQuery[replies.Tallies]):
    form = requests.Tallies().form

    def wanted(self) -> Wanted[replies.Tallies]:
        return Wanted(requests.Tallies(self.number, self.form), (self.number, self.form))

    def blocks_of(self, reply: replies.Tallies) -> list[Block]:
        return [grid(rows, heads, range(1, len(heads))) for heads, *rows in past_games.tally_tables(reply)]

    def _show(self, form: FormName) -> None:
        self.form = form
        self.turn_to(1)

    def actions(self) -> list[Action]:
        forms = self.reply.forms if self.reply else ()
        after = forms.index(self.form) + 1 if self.form in forms else 0
        others = [form for form in (*forms[after:], *forms) if form != self.form]
        switch = [Action("form", form_name(form), partial(self._show, form), ("f",)) for form in others[:1]]
        return [*switch, *super().actions()]


class History(PagedQuery[replies.Games]):
    def wanted(self) -> Wanted[replies.Games]:
        return Wanted(requests.History(self.number), self.number)

    def _line(self, game: Summary) -> Line:
        _id, ended, first, *rest = past_games.game_row(game)
        result = [first if past_games.winner(game) is None else _("Won: {names}", names=first), *rest]
        replay = partial(Replay, self.player, game.game)
        no_replay = partial(self.player.session.say, _("That game ended before any hand did."))
        return Line([ended[5:], *result], Action(game.game, _("Replay"), replay if game.hands else no_replay))

    def blocks_of(self, reply: replies.Games) -> list[Block]:
        if not reply.games:
            return [Paragraph(_("No finished games."))]
        return [Paragraph(_("Choose a game to replay it."), "faint"), Grid([*map(self._line, reply.games)])]

    def actions(self) -> list[Action]:
        tallies = partial(Tallies, self.player, _("Players"))
        return [
            Action("players", _("Players"), tallies, ("p",)),
            open_ratings(self.player),
            open_tonight(self.player),
            *super().actions(),
        ]


def open_history(player: Player) -> Action:
    return Action("history", _("History"), partial(History, player, _("History")), ("h",), harmless=True)
