"""The tournament: signing up, the live standings, and each deal's results side by side."""

from pinochle_client.model.tournament import DealResults, Tournament
from pinochle_client.terminal.screens.base import ModelDialog
from pinochle_client.terminal.widgets.canvas import Canvas
from pinochle_client.terminal.widgets.text import columns
from pinochle_client.text import standings, words
from pinochle_client.text.i18n import _
from pinochle_protocol.standings import Standings


class TournamentPage(ModelDialog[Tournament]):
    def _draw_entrants(self, canvas: Canvas, event: Standings) -> None:
        top = canvas.paragraph(0, words.terms(event.options, self.session.reference), "faint") + 1
        if self.dialog.may_sign_up:
            canvas.write(top, standings.own_entry(event, self.session.name), "key")
            canvas.buttons(
                top + 1, self.buttons(each for each in self.actions() if each.name in ("alone", "pair"))
            )
            top += 3
        entrants, rows = self.dialog.entrants(), max(1, canvas.height - top)
        width = canvas.width // max(2, -(-len(entrants) // rows))
        for place, each in enumerate(entrants):
            spot = canvas.area(place // rows * width, top + place % rows, width - 1, 1)
            focused = each.does and spot.clickable(each.name, self.doing(each), True)
            spot.write(0, [("button focused" if focused else "", each.label)])

    def _draw_standings(self, canvas: Canvas, event: Standings) -> None:
        across = -(-len(event.teams) // canvas.height) or 1
        rows, width = -(-len(event.teams) // across), canvas.width // across
        spacing = 2 if 2 * rows <= canvas.height + 1 else 1
        names = min(44, width - 13) if across > 1 else min(44, width // 2)
        for place, (each, row) in enumerate(zip(event.teams, standings.standing_rows(event), strict=True)):
            line = canvas.area(place // rows * width, place % rows * spacing, width - 1, 1)
            marked = self.session.name in each.team or (each.place == 1 and event.deals_finished)
            text = columns([row[0], "", *row[1:]], (-3, 2, names, -7), "key" if marked else "strong")
            bar = line.area(line.write(0, text) + 2, 0)
            bar.write(0, "█" * round(bar.width * each.percent / 100), "edge")

    def draw(self, canvas: Canvas) -> None:
        inside = self.room(canvas).framed("felt", _("Tournament"), margin=1)
        inside.write(0, self.dialog.headline, "key", "centre")
        if event := self.dialog.event:
            draw = self._draw_entrants if event.stage == "sign_up" else self._draw_standings
            draw(inside.area(0, 2), event)


class ResultsPage(ModelDialog[DealResults]):
    def draw(self, canvas: Canvas) -> None:
        title = _("Deal {n}: choose a table to replay it", n=self.dialog.deal)
        inside = self.room(canvas).framed("panel", title, margin=1)
        team = (inside.width - 34) // 2
        widths = (team, 6, team, 6, 8, -8, -6)
        inside.write(
            0, columns([_("N-S"), "", _("E-W"), "", _("bidder"), _("bid"), _("made")], widths, "faint")
        )
        for y, result in enumerate(self.dialog.reply.results if self.dialog.reply else (), 1):
            line, replay = inside.area(0, y, height=1), self.dialog.replay(result)
            focused = replay and line.clickable(replay.name, self.doing(replay), True)
            line.write(0, columns(standings.result_row(result), widths, "button focused" if focused else ""))
