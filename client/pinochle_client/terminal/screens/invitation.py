"""An invitation: its QR code, with the link under it."""

from pinochle_client.model.common.invitation import Invitation, android_advice
from pinochle_client.terminal import qr_code
from pinochle_client.terminal.screens.base import ModelDialog
from pinochle_client.terminal.widgets.canvas import Canvas
from pinochle_client.terminal.widgets.dialogs import above_countdown
from pinochle_client.terminal.widgets.screen import Command
from pinochle_client.terminal.widgets.text import Span, Text, folded, width_of, wrap
from pinochle_client.text.i18n import _

# Of the theme's styles, these are black on white, and that reversed.
_USUAL = "card"
_REVERSED = "card cursor"


class InvitationPage(ModelDialog[Invitation]):
    _light_terminal = False  # with no colour, only the player can tell

    def commands(self) -> list[Command]:
        *others, close = super().commands()
        others.append(close._replace(keys=("escape", "enter", "i")))
        if not self.player.settings.colour:
            others.append(Command(("r",), _("Swap dark and light"), self._swap))
        return others

    def _swap(self) -> None:
        self._light_terminal = not self._light_terminal

    def _style(self, dark: bool) -> str:
        """Of a cell whose paper is to be dark, or light."""
        paper_is_light = self.player.settings.colour or self._light_terminal
        return _REVERSED if dark == paper_is_light else _USUAL

    def _in_spaces(self, code: qr_code.Modules) -> list[list[Span]]:
        return [[(self._style(dark), "  ") for dark in row] for row in code]

    def _in_half_blocks(self, code: qr_code.Modules) -> list[list[Span]]:
        return [
            [(self._style(lower), " " if upper == lower else "▀") for upper, lower in row]
            for row in qr_code.in_pairs(code)
        ]

    def _picture(self, width: int, height: int) -> list[list[Span]] | None:
        """None if it does not fit. In spaces it takes 27 rows or more, so letters give way to blocks."""
        ways = [self._in_spaces] if self.player.settings.letters else []
        if qr_code.has_half_blocks(self.shell.app.output.encoding()):
            ways.append(self._in_half_blocks)
        for way in ways:
            for margin in range(qr_code.QUIET_ZONE, 0, -1):
                rows = way(qr_code.modules(self.dialog.link, margin))
                if len(rows) <= height and all(width_of(row) <= width for row in rows):
                    return rows
        return None

    def draw(self, canvas: Canvas) -> None:
        page = above_countdown(canvas).filled("panel")
        link = wrap(self.dialog.link, page.width)
        picture = self._picture(page.width, page.height - len(link) - len(wrap(self.dialog.text, page.width)))
        heading = self.dialog.text if picture else _("Friends open this address in a browser.")
        advice: list[Text] = [_("Make this window larger to see a QR code.")] if picture is None else []
        advice = folded(advice, page.width)
        rows: list[Text] = [*wrap(heading, page.width), *(picture or [])]
        remedy = wrap(android_advice(), page.width)
        if len(rows) + len(link) + len(advice) + len(remedy) <= page.height:
            advice = [*advice, *remedy]
        top = (page.height - len(rows) - len(link) - len(advice)) // 2
        row = page.lines(top, rows, align="centre")
        page.lines(page.lines(row, link, "key", "centre"), advice, "faint", "centre")
