"""Past games, to pick one for a replay."""

from pinochle_client.model.history import History
from pinochle_client.terminal.screens.base import ModelDialog
from pinochle_client.terminal.widgets.canvas import Canvas
from pinochle_client.terminal.widgets.text import columns, width_of
from pinochle_client.text import past_games
from pinochle_client.text.i18n import _


class HistoryPage(ModelDialog[History]):
    def press(self, key: str) -> bool:
        return self._list.press(key)

    def draw(self, canvas: Canvas) -> None:
        inside = canvas.framed("panel", _("History: choose a game to replay it"), margin=1)
        games = self.dialog.reply.games if self.dialog.reply else ()
        if not games:
            inside.paragraph(0, _("No finished games.") if self.dialog.reply else self.dialog.excuse)
        rows = [*map(past_games.game_row, games)]
        note = max((width_of(str(row[-1])) for row in rows), default=0) + 1
        team = (inside.width - 24 - note) // 2
        narrow = team < 12
        for number, place in self._list.places(inside, {game.game: 1 + narrow for game in games}):
            game, (_id, ended, winners, score, others, remark) = games[number], rows[number]
            focused = place.clickable(game.game, self.doing(self.dialog.replay(game)), focusable=True)
            when, half = str(ended)[5:], inside.width // 2
            if narrow:
                lines = [
                    columns([when, score, remark], (13, 11, inside.width - 24), "strong"),
                    columns(["", winners, others], (1, half, inside.width - half - 1)),
                ]
            else:
                lines = [columns([when, winners, score, others, remark], (13, team, 11, team, note))]
            place.lines(0, lines, "focused button" if focused else "")
