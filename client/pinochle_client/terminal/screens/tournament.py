"""The tournament: signing up, the live standings, and each deal's results side by side."""

from collections.abc import Sequence
from typing import TypeVar

from pinochle_client.model.tournament import DealResults, Tournament
from pinochle_client.terminal.screens.base import ModelDialog
from pinochle_client.terminal.widgets.canvas import Canvas
from pinochle_client.terminal.widgets.screen import Command
from pinochle_client.terminal.widgets.text import columns, width_of, wrap
from pinochle_client.text import standings, words
from pinochle_client.text.i18n import _
from pinochle_protocol.house import DEFAULT
from pinochle_protocol.standings import Standing, Standings

T = TypeVar("T")

ROOMY_WIDTH, ROOMY_HEIGHT = 60, 18
TEAM_WIDTH, ENTRANT_WIDTH = 36, 17  # the least, for a column of them


class TournamentPage(ModelDialog[Tournament]):
    _page = 0
    _pages = 1

    def commands(self) -> list[Command]:
        more = Command(("pagedown",), _("More"), self._turn_page)
        commands = super().commands()
        # The steps have buttons, so a key bar that is too short for everything loses their keys first.
        steps = {each.label for each in self.dialog.steps()}
        return sorted([*([more] if self._pages > 1 else []), *commands], key=lambda each: each.label in steps)

    def _turn_page(self) -> None:
        self._page += 1

    def _lay_out(self, canvas: Canvas, items: Sequence[T], least_width: int) -> list[tuple[T, Canvas]]:
        """A line for each item of this page, in as few columns as will hold them."""
        height = max(1, canvas.height)
        across = max(1, min(-(-len(items) // height), canvas.width // least_width))
        self._pages = -(-len(items) // (across * height)) or 1
        self._page %= self._pages
        shown = items[self._page * across * height :][: across * height]
        rows, width = -(-len(shown) // across), (canvas.width + 1) // across
        spacing = 2 if 2 * rows <= height + 1 else 1
        return [
            (each, canvas.area(place // rows * width, place % rows * spacing, width - 1, 1))
            for place, each in enumerate(shown)
        ]

    def _draw_entrants(self, canvas: Canvas) -> None:
        for each, line in self._lay_out(canvas, self.dialog.entrants(), ENTRANT_WIDTH):
            spot = line.area(0, 0, width_of(each.label))
            focused = each.does and spot.clickable(each.name, self.doing(each), True)
            spot.write(0, [("button focused" if focused else "", each.label)])

    def _draw_team(self, line: Canvas, event: Standings, team: Standing) -> None:
        brief = line.width < ROOMY_WIDTH
        seat = standings.seat_of(event, team.team[0], brief)
        seat_width = (8 if brief else 15) if event.tables else 0
        names = min(44, line.width - 11 - seat_width, line.width if brief else line.width // 2)
        marked = team.team == self.dialog.own.team or (team.place == 1 and event.deals_finished)
        row = [team.place, "", " & ".join(team.team), f"{team.percent:.1f}%", seat]
        text = columns(row, (-2, 2, names, -7, -seat_width), "key" if marked else "strong")
        bar = line.area(line.write(0, text) + 2, 0)
        bar.write(0, "█" * round(bar.width * team.percent / 100), "edge")

    def draw(self, canvas: Canvas) -> None:
        inside, event = self.room(canvas).framed("felt", _("Tournament"), margin=1), self.dialog.event
        top = inside.paragraph(0, self.dialog.headline, "key", "centre")
        if event is None:
            return
        roomy = inside.height >= ROOMY_HEIGHT
        for remark in standings.remarks(event):
            top = inside.paragraph(top, remark, "strong", "centre")
        if event.stage == "sign_up" and roomy:
            top = inside.paragraph(top, words.terms(event.options, self.session.reference), "faint", "centre")
        top = inside.paragraph(top, self.dialog.own_entry, "key")
        top = inside.buttons(top, self.buttons(self.dialog.steps()))
        joining = wrap(self.dialog.how_to_join, inside.width)
        inside.lines(inside.height - len(joining), joining, align="centre")
        top += roomy
        body = inside.area(0, top, height=inside.height - top - len(joining))
        if event.stage == "sign_up":
            self._draw_entrants(body)
        else:
            for team, line in self._lay_out(body, event.teams, TEAM_WIDTH):
                self._draw_team(line, event, team)


class ResultsPage(ModelDialog[DealResults]):
    _first = _shown = 0
    _more = False

    def commands(self) -> list[Command]:
        more = Command(("pagedown",), _("More"), self._turn_page)
        return [*super().commands(), *([more] if self._more else [])]

    def _turn_page(self) -> None:
        self._first += self._shown

    def draw(self, canvas: Canvas) -> None:
        title = _("Deal {n}: choose a table to replay it", n=self.dialog.deal)
        inside = self.room(canvas).framed("panel", title, margin=1)
        results, rules = (reply.results, reply.rules) if (reply := self.dialog.reply) else ((), DEFAULT)
        narrow = inside.width < ROOMY_WIDTH  # then a table takes two lines, and has no headings
        team, height = (inside.width - 19, 2) if narrow else ((inside.width - 34) // 2, 1)
        widths = (team, 6, team, 6, 8, -8, -6)
        if not narrow:
            heads = [_("N-S"), "", _("E-W"), "", _("bidder"), _("bid"), _("made")]
            inside.write(0, columns(heads, widths, "faint"))
            inside = inside.area(0, 1)
        self._shown = max(1, inside.height // height)
        self._more = len(results) > self._shown
        self._first = self._first if self._first < len(results) else 0
        for place, result in enumerate(results[self._first :][: self._shown]):
            lines, replay = inside.area(0, place * height, height=height), self.dialog.replay(result)
            focused = replay and lines.clickable(replay.name, self.doing(replay), True)
            row, style = standings.result_row(result, rules), "button focused" if focused else ""
            if narrow:
                halves = [*row[:2], *row[4:6]], [*row[2:4], _("made") if row[6] != "" else "", row[6]]
                lines.lines(0, [columns(half, (team, 5, 6, -8), style) for half in halves])
            else:
                lines.write(0, columns(row, widths, style))
