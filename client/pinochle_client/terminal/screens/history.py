"""Past games, to pick one for a replay."""

from pinochle_client.model.history import History
from pinochle_client.terminal.screens.base import ModelDialog
from pinochle_client.terminal.widgets.canvas import Canvas
from pinochle_client.terminal.widgets.text import columns, width_of
from pinochle_client.text import past_games
from pinochle_client.text.i18n import _


class HistoryPage(ModelDialog[History]):
    def draw(self, canvas: Canvas) -> None:
        inside = canvas.framed("panel", _("History: choose a game to replay it"), margin=1)
        games = self.dialog.reply.games if self.dialog.reply else ()
        if not games:
            inside.write(0, _("No finished games.") if self.dialog.reply else self.dialog.excuse)
        rows = [*map(past_games.game_row, games)]
        note = max((width_of(str(row[-1])) for row in rows), default=0) + 1
        team = (inside.width - 24 - note) // 2
        for y, (game, (_id, when, *rest)) in enumerate(zip(games, rows, strict=True)):
            line = inside.area(0, y, height=1)
            focused = line.clickable(game.game, self.doing(self.dialog.replay(game)), focusable=True)
            row = columns([str(when)[5:], *rest], (13, team, 11, team, note))
            line.write(0, row, "focused button" if focused else "")
