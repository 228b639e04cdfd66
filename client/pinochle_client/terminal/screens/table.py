"""A table during its game."""

from pinochle_client.model import game, keys
from pinochle_client.model.dialogs import Action
from pinochle_client.terminal.screens import cards, compact_table, forecasts, sidebar, table_picture
from pinochle_client.terminal.screens.base import ModelScreen
from pinochle_client.terminal.screens.chat import draw_remarks
from pinochle_client.terminal.screens.choices import draw_choice, in_brief
from pinochle_client.terminal.widgets.canvas import Button, Canvas, buttons_height
from pinochle_client.terminal.widgets.screen import Command
from pinochle_client.terminal.widgets.text import Text, flow, folded, width_of, wrap
from pinochle_client.text import lessons, words
from pinochle_client.text.i18n import _


class TableScreen(ModelScreen):
    _moment: object = None

    def update(self) -> None:
        if (moment := (self.view.turn, self.view.rest, self.view.phase)) != self._moment:
            self._moment, self._text.first = moment, 0

    def commands(self) -> list[Command]:
        return [*super().commands(), *self._text.commands()]

    def summary(self) -> list[str]:
        clock = self.player.clock
        said = _("Your turn") if self.view.you.legal else words.situation(self.view, self.session.view_age)
        return [f"{table_picture.short_clock(clock)} · {said}" if clock else said]

    def next_change(self) -> float | None:
        return self.player.until_tick

    def actions(self) -> list[Action]:
        question = self.visit.question
        return [*(question.answers if question else ()), *game.actions(self.player)]

    def _step_buttons(self) -> list[Button]:
        def with_key(step: Action) -> Action:
            key = keys.STEPS[step.name]
            return step._replace(label=f"{step.label} ({'Enter' if key == 'enter' else key})")

        return self.buttons(map(with_key, game.next_steps(self.player)))

    def press(self, key: str) -> bool:
        self.visit.table_input.press(key)
        return True

    def _lesson(self) -> str:
        return lessons.lesson(self.view, self.session.reference) if self.player.taught else ""

    def _prompt(self) -> str:
        prompt = game.prompt(self.player)
        return f"{prompt} {_('Press Enter to take over.')}" if self.session.covered else prompt

    def _asked(self) -> str:
        question = self.visit.question
        return f"{question.text} (y/n)" if question else game.pending(self.view)

    def _draw_lesson(self, canvas: Canvas) -> None:
        view, inside = self.view, canvas.framed("panel", _("Tutorial") if self.player.learning else _("Tip"))
        page = inside.area(0, 0, height=inside.height - bool(view.trump))
        self._text.draw(page, wrap(self._lesson(), inside.width))
        if view.rest == "trick":
            inside.buttons(inside.height - 1, self._step_buttons(), "centre", focusable=False)
        elif view.trump:
            inside.write(inside.height - 1, sidebar.trump_line(view.trump))

    def _draw_side(self, canvas: Canvas) -> None:
        extra: list[Text] = []
        if forecast := self.visit.forecasts.reply:
            extra = forecasts.by_trump(self.view.rules, forecast.suits)
        elif melds := self.visit.own_melds.reply:
            extra = sidebar.own_melds(self.view.rules, melds)
        for title, held in game.cards_of_note(self.view):
            extra += flow([[("title", title)], cards.labels(held)], canvas.width - 2, " ")
        sidebar.draw_sidebar(canvas.area(1, 0, canvas.width - 2), self.view, extra)

    def _draw_compact(self, canvas: Canvas) -> None:
        """From the top: score, text that may scroll, seats, buttons, hand, status and chat."""
        view, choice, width = self.view, self.visit.table_input.choice, canvas.width
        forecast = reply.suits if (reply := self.visit.forecasts.reply) else None
        report = table_picture.report(view, self.session.view_age, width)
        caption, buttons = in_brief(choice, forecast)
        buttons = buttons or self._step_buttons()
        text: list[Text] = [[("notice", line)] for line in wrap(self._asked(), width)]
        text += wrap(self._lesson(), width)
        needed = len(text)
        if report:
            text += [[("key", report[0])], *folded(filter(None, report[1]), width)]
        else:
            facts = compact_table.facts(view, width, forecast, self.visit.own_melds.reply)
            text += folded(facts, width)
        seats = 0 if report else len(view.seats)
        controls = bool(caption) + buttons_height(buttons, width)
        hand = 0 if report and (view.phase == "over" or not view.you.hand) else compact_table.HAND_ROWS
        room = canvas.height - seats - controls - hand - 1
        header = int(room > needed)
        text_rows = min(len(text), room - header)
        spare = min(room - header - text_rows, 1 + (canvas.height - 11) // 4)
        status = 2 if spare and width_of(self._prompt()) > width - 8 else 1
        foot = spare - (status - 1)
        y = canvas.height - foot - status - hand - controls

        table_picture.draw_header(canvas.area(0, 0, height=header), view)
        top = canvas.area(0, header, height=y - header + controls).filled("panel")
        self._text.draw(top.area(0, 0, height=text_rows), text)
        if seats:
            compact_table.draw_seats(top.area(0, text_rows, height=y - header - text_rows), view)
        top.write(y - header, caption, align="centre")
        top.buttons(y - header + bool(caption), buttons, "centre", focusable=False)
        y += controls
        held, line = canvas.area(0, y, height=hand), canvas.area(0, y + hand, height=status)
        compact_table.draw_hand(held, view, choice, self.visit.table_input.click_card)
        table_picture.draw_status(line, view, self._prompt(), self.player.clock)
        below = canvas.area(0, y + hand + status)
        if foot and self.session.chat.newest(1):
            draw_remarks(below, self.session.chat)
        elif choice and len(how := wrap(choice.how(), width)) <= foot:
            below.lines(0, how, "faint")

    def draw(self, canvas: Canvas) -> None:
        self._text.hidden = 0
        if table_picture.is_compact(canvas):
            self._draw_compact(canvas)
            return
        view, choice, parts = self.view, self.visit.table_input.choice, table_picture.layout(canvas)
        table_picture.draw_header(parts.header, view)
        felt = table_picture.draw_felt(parts, view, self.session.view_age, self._step_buttons())
        (self._draw_lesson if self.player.taught else self._draw_side)(parts.sidebar)
        table_picture.draw_hand(parts.hand, view, parts.size, choice, self.visit.table_input.click_card)
        table_picture.draw_status(parts.status, view, self._prompt(), self.player.clock)
        if choice:
            draw_choice(felt, choice, forecast.suits if (forecast := self.visit.forecasts.reply) else None)
        said, shared = self._asked(), parts.foot.height == 1  # by chat, which then goes before the advice
        if said:
            parts.foot.write(0, f" {said} ", "notice")
        elif shared and self.session.chat.newest(1):
            draw_remarks(parts.foot, self.session.chat)
        elif choice:
            parts.foot.write(0, choice.how(), "faint")
        draw_remarks(parts.foot.area(0, 1), self.session.chat)
