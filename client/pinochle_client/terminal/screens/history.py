"""Past games, to pick one for a replay; and the players' record."""

from collections.abc import Sequence
from functools import partial

from pinochle_client.net.session import Session
from pinochle_client.terminal.screens.base import SessionScreen
from pinochle_client.terminal.screens.replay import Replay
from pinochle_client.terminal.widgets.canvas import Canvas
from pinochle_client.terminal.widgets.screen import Command
from pinochle_client.terminal.widgets.shell import Shell
from pinochle_client.terminal.widgets.text import Text, columns, width_of
from pinochle_client.text import past_games
from pinochle_client.text.columns import lined_up
from pinochle_client.text.i18n import _
from pinochle_protocol import requests
from pinochle_protocol.record import Summary


class HistoryPage(SessionScreen):
    def __init__(self, shell: Shell, session: Session) -> None:
        super().__init__(shell, session)
        self.number = 1
        self._more = False

    def commands(self) -> list[Command]:
        commands = [Command(("escape",), _("Close"), partial(self.shell.close, self))]
        commands.append(self.page(("p",), _("Players"), self._player_lines))
        commands += [Command(("pagedown",), _("More"), partial(self._turn, 1))] * self._more
        return commands + [Command(("pageup",), _("Back"), partial(self._turn, -1))] * (self.number > 1)

    def _turn(self, pages: int) -> None:
        self.number += pages

    def _player_lines(self, width: int) -> Sequence[Text]:
        return self.report(
            requests.Tallies(self.number),
            self,
            lambda reply: (
                [line for rows in past_games.tally_tables(reply) for line in (*lined_up(rows), "")]
                + [_("The next page of the history has more players.")] * reply["more"]
            ),
        )

    def draw(self, canvas: Canvas) -> None:
        inside = canvas.framed("panel", _("History: choose a game to replay it"), margin=1)
        reply = self.session.look_up(requests.History(self.number), self)
        players = self.session.look_up(requests.Tallies(self.number), self)
        self._more = any(each and each.get("more") for each in (reply, players))
        games = past_games.games(reply) if reply and reply["type"] == "ok" else []
        if not games:
            inside.write(0, _("No finished games.") if reply else _("One moment..."))
        rows = [*map(past_games.game_row, games)]
        note = max((width_of(str(row[-1])) for row in rows), default=0) + 1
        team = (inside.width - 24 - note) // 2
        for y, (game, (_id, when, *rest)) in enumerate(zip(games, rows, strict=True)):
            line = inside.area(0, y, height=1)
            focused = line.clickable(game.game, partial(self._replay, game), focusable=True)
            line.write(
                0, columns([str(when)[5:], *rest], (13, team, 11, team, note)), "focused button" * focused
            )

    def _replay(self, game: Summary) -> None:
        if game.hands:
            self.shell.open(Replay(self.shell, self.session, game.game, 1))
        else:
            self.shell.say(_("That game ended before any hand did."))
