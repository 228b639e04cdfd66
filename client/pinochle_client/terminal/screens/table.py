"""A table during its game."""

from dataclasses import replace

from pinochle_client.model.game.screen import GameScreen
from pinochle_client.model.keyboard_layout import key_name
from pinochle_client.terminal.screens import blocks, compact_table, felt, sidebar, table_picture
from pinochle_client.terminal.screens.base import ModelScreen
from pinochle_client.terminal.screens.chat import draw_remarks
from pinochle_client.terminal.screens.choices import draw_choice, in_brief
from pinochle_client.terminal.widgets.canvas import Button, Canvas, buttons_height
from pinochle_client.terminal.widgets.text import Text, folded, width_of, wrap
from pinochle_client.text.i18n import _


def _asked(shown: GameScreen) -> str:
    return f"{shown.controls.question} (y/n)" if shown.controls.question else shown.awaiting_others


def _prompt(shown: GameScreen) -> str:
    """With no report to hold their buttons, the steps are named here."""
    steps = () if shown.report or shown.lesson else shown.controls.steps
    return " ".join([shown.prompt, *(f"{key_name(each.keys[0])}: {each.label}." for each in steps)])


class TableWindow(ModelScreen[GameScreen]):
    kind = GameScreen
    _prompt = ""  # when it changes, the text that scrolls starts again from its top

    def summary(self) -> list[str]:
        shown = self.shown
        said = _("Your turn") if shown.my_turn else shown.prompt
        return [f"{table_picture.short_clock(shown.clock)} · {said}" if shown.clock else said]

    def next_change(self) -> float | None:
        return self.player.until_tick

    def press(self, key: str) -> bool:
        self.visit.table_input.press(key)
        return True

    def _step_buttons(self, shown: GameScreen) -> list[Button]:
        steps = shown.controls.steps
        return self.buttons(replace(each, label=f"{each.label} ({key_name(each.keys[0])})") for each in steps)

    def _draw_lesson(self, canvas: Canvas, shown: GameScreen) -> None:
        inside = canvas.framed("panel", shown.lesson_title)
        trump = shown.facts.trump
        self._text.draw(
            inside.area(0, 0, height=inside.height - bool(trump)), wrap(shown.lesson, inside.width)
        )
        if shown.controls.steps and not shown.report:
            inside.buttons(inside.height - 1, self._step_buttons(shown), "centre", focusable=False)
        elif trump:
            inside.write(inside.height - 1, sidebar.trump_line(trump))

    def _draw_compact(self, canvas: Canvas, shown: GameScreen) -> None:
        """From the top: score, text that may scroll, seats, buttons, hand, status and chat."""
        width = canvas.width
        report = shown.report
        caption, buttons = in_brief(shown.panel, self.doing)
        buttons = [*buttons, *self._step_buttons(shown)]
        text: list[Text] = [[("notice", line)] for line in wrap(_asked(shown), width)]
        text += wrap(shown.lesson, width)
        needed = len(text)
        if report:
            text += [[("key", report.title)], *blocks.lines_of(report.blocks, width)]
        else:
            text += folded(compact_table.fact_lines(shown.facts, width, shown.by_trump), width)
        seats = 0 if report else len(shown.felt.seats)
        controls = bool(caption) + buttons_height(buttons, width)
        hand = 0 if report and not shown.hand else compact_table.HAND_ROWS
        room = canvas.height - seats - controls - hand - 1
        header = int(room > needed)
        text_rows = min(len(text), room - header)
        spare = min(room - header - text_rows, 1 + (canvas.height - 11) // 4)
        status = 2 if spare and width_of(shown.prompt) > width - 8 else 1
        foot = spare - (status - 1)
        y = canvas.height - foot - status - hand - controls

        table_picture.draw_header(canvas.area(0, 0, height=header), shown.header)
        top = canvas.area(0, header, height=y - header + controls).filled("panel")
        self._text.draw(top.area(0, 0, height=text_rows), text)
        if seats:
            compact_table.draw_seats(top.area(0, text_rows, height=y - header - text_rows), shown.felt)
        top.write(y - header, caption, align="centre")
        top.buttons(y - header + bool(caption), buttons, "centre", focusable=False)
        y += controls
        compact_table.draw_hand(canvas.area(0, y, height=hand), shown, self.doing)
        table_picture.draw_status(canvas.area(0, y + hand, height=status), shown, shown.prompt)
        below = canvas.area(0, y + hand + status)
        if foot and self.player.known.chat.newest(1):
            draw_remarks(below, self.player.known.chat)
        elif len(how := wrap(shown.how_by_keys, width)) <= foot:
            below.lines(0, how, "faint")

    def draw(self, canvas: Canvas) -> None:
        shown = self.shown
        chat = self.player.known.chat
        self._text.hidden = 0
        if shown.prompt != self._prompt:
            self._prompt = shown.prompt
            self._text.first = 0
        if table_picture.is_compact(canvas):
            self._draw_compact(canvas, shown)
            return
        parts = table_picture.layout(canvas)
        table_picture.draw_header(parts.header, shown.header)
        inside = parts.felt.framed("felt")
        felt.draw_felt(inside, shown.felt, parts.size)
        if shown.report:
            table_picture.draw_report(parts.felt, shown.report, self._step_buttons(shown))
        if shown.lesson:
            self._draw_lesson(parts.sidebar, shown)
        else:
            sidebar.draw_sidebar(
                parts.sidebar.area(1, 0, parts.sidebar.width - 2), shown.facts, shown.by_trump
            )
        table_picture.draw_hand(parts.hand, shown, parts.size, self.doing)
        table_picture.draw_status(parts.status, shown, _prompt(shown))
        draw_choice(inside, shown.panel, self.doing)
        if asked := _asked(shown):
            parts.foot.write(0, f" {asked} ", "notice")
        elif parts.foot.height == 1 and chat.newest(1):
            draw_remarks(parts.foot, chat)
        else:
            parts.foot.write(0, shown.how_by_keys, "faint")
        draw_remarks(parts.foot.area(0, 1), chat)
