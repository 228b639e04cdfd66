"""The tournament: signing up, the live standings, and each deal's results side by side."""

from functools import partial

from msgspec import convert

from pinochle_client.net.session import Session
from pinochle_client.terminal.screens.base import SessionScreen
from pinochle_client.terminal.screens.replay import Replay
from pinochle_client.terminal.widgets.canvas import Button, Canvas
from pinochle_client.terminal.widgets.dialogs import Dialog, Prompt
from pinochle_client.terminal.widgets.field import Field
from pinochle_client.terminal.widgets.screen import Command
from pinochle_client.terminal.widgets.shell import Shell
from pinochle_client.terminal.widgets.text import columns
from pinochle_client.text import standings, words
from pinochle_client.text.i18n import _
from pinochle_protocol import requests
from pinochle_protocol.standings import DealResult, Standings


def _room(canvas: Canvas, session: Session) -> Canvas:
    """A player's own countdown stays in sight."""
    return canvas.area(0, 0, height=canvas.height - 3) if session.playing else canvas


class TournamentPage(SessionScreen):
    """On a screen of its own it is for a projector, and nobody signs up from it."""

    @property
    def _projected(self) -> bool:
        return self.shell.screen is self

    def commands(self) -> list[Command]:
        event, close = (
            self.session.standings(),
            self.quit if self._projected else partial(self.shell.close, self),
        )
        commands = [Command(("escape",), _("Close"), close)]
        if event and event.deals_finished:
            results = ResultsPage(self.shell, self.session, event.deals_finished)
            commands.append(Command(("d",), _("Deals"), partial(self.shell.open, results)))
        if event and event.stage == "sign_up" and not self._projected:
            if any(each.name == self.session.name for each in event.entrants):
                commands.append(Command(("w",), _("Withdraw"), self.asks(requests.Withdraw())))
            commands.append(Command(("s",), _("Sign up alone"), self.asks(requests.SignUp())))
        return commands

    def _draw_entrants(self, canvas: Canvas, event: Standings) -> None:
        top = canvas.paragraph(0, words.terms(event.options), "faint") + 1
        if not self._projected:
            canvas.write(top, standings.own_entry(event, self.session.name), "key")
            alone = Button("alone", _("Sign up alone"), self.asks(requests.SignUp()))
            canvas.buttons(top + 1, [alone, Button("pair", _("Sign up with a partner"), self._ask_partner)])
            top += 3
        lines, rows = standings.entrants(event), max(1, canvas.height - top)
        width = canvas.width // max(2, -(-len(lines) // rows))
        for place, (name, line) in enumerate(lines.items()):
            spot = canvas.area(place // rows * width, top + place % rows, width - 1, 1)
            pickable = not self._projected and name != self.session.name
            focused = pickable and spot.clickable(f"with {name}", self.asks(requests.SignUp(name)), True)
            spot.write(0, [("button focused" * focused, line)])

    def _ask_partner(self) -> None:
        text = _("Your partner's name. They must pick you too.")
        self.shell.open(Prompt(self.shell, text, Field(), lambda name: self.ask(requests.SignUp(name))))

    def _draw_standings(self, canvas: Canvas, event: Standings) -> None:
        across = -(-len(event.teams) // canvas.height) or 1
        rows, width = -(-len(event.teams) // across), canvas.width // across
        spacing = 2 if 2 * rows <= canvas.height + 1 else 1
        names = min(44, width - 13) if across > 1 else min(44, width // 2)
        for place, (each, row) in enumerate(zip(event.teams, standings.standing_rows(event), strict=True)):
            line = canvas.area(place // rows * width, place % rows * spacing, width - 1, 1)
            style = (
                "key"
                if self.session.name in each.team or (each.place == 1 and event.deals_finished)
                else "strong"
            )
            end = line.write(0, columns([row[0], "", *row[1:]], (-3, 2, names, -7), style)) + 2
            line.write(
                0, "█" * round((line.width - end) * each.percent / 100), "edge", x=min(end, line.width)
            )

    def draw(self, canvas: Canvas) -> None:
        event, inside = (
            self.session.standings(),
            _room(canvas, self.session).framed("felt", _("Tournament"), margin=1),
        )
        headline = standings.headline(event) if event else _("There is no tournament.")
        inside.write(
            0,
            headline if self.session.online else _("The connection is lost. Reconnecting..."),
            "key",
            "centre",
        )
        if event:
            (self._draw_entrants if event.stage == "sign_up" else self._draw_standings)(
                inside.area(0, 2), event
            )


class ResultsPage(Dialog):
    def __init__(self, shell: Shell, session: Session, deal: int) -> None:
        super().__init__(shell)
        self.session, self.deal = session, deal

    def commands(self) -> list[Command]:
        later, earlier = partial(self._turn, 1), partial(self._turn, -1)
        return [
            Command(("right",), _("Next"), later),
            Command(("left",), _("Back"), earlier),
            *super().commands(),
        ]

    def _turn(self, deals: int) -> None:
        event = self.session.standings()
        self.deal = max(1, min(self.deal + deals, event.deals_finished if event else 1))

    def draw(self, canvas: Canvas) -> None:
        title = _("Deal {n}: choose a table to replay it", n=self.deal)
        inside = _room(canvas, self.session).framed("panel", title, margin=1)
        reply, team = self.session.look_up(requests.DealResults(self.deal), self), (inside.width - 34) // 2
        widths = (team, 6, team, 6, 8, -8, -6)
        inside.write(
            0, columns([_("N-S"), "", _("E-W"), "", _("bidder"), _("bid"), _("made")], widths, "faint")
        )
        for y, result in enumerate(convert(reply.get("results", []), list[DealResult]) if reply else (), 1):
            line, replay = inside.area(0, y, height=1), Replay(self.shell, self.session, result.game, 1)
            focused = result.score and line.clickable(result.game, partial(self.shell.open, replay), True)
            line.write(0, columns(standings.result_row(result), widths, "button focused" if focused else ""))
