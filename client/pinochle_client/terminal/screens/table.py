"""A table during its game."""

from pinochle_client.model import game, keys
from pinochle_client.model.dialogs import Action
from pinochle_client.terminal.screens import cards, forecasts, sidebar, table_picture
from pinochle_client.terminal.screens.base import ModelScreen
from pinochle_client.terminal.screens.chat import draw_remarks
from pinochle_client.terminal.screens.choices import draw_choice
from pinochle_client.terminal.widgets.canvas import Button, Canvas
from pinochle_client.terminal.widgets.text import Text
from pinochle_client.text import lessons
from pinochle_client.text.i18n import _


class TableScreen(ModelScreen):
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

    def _draw_lesson(self, canvas: Canvas) -> None:
        view, inside = self.view, canvas.framed("panel", _("Tutorial") if self.player.learning else _("Tip"))
        inside.paragraph(0, lessons.lesson(view, self.session.reference))
        if view.rest == "trick":
            inside.buttons(inside.height - 1, self._step_buttons(), "centre", focusable=False)
        elif view.trump:
            inside.write(inside.height - 1, sidebar.trump_line(view.trump))

    def _draw_side(self, canvas: Canvas) -> None:
        extra: list[Text] = []
        if forecast := self.visit.forecasts.reply:
            extra = forecasts.by_trump(forecast.suits)
        elif self.view.you.received:
            extra = [[("title", _("Passed to you"))], cards.labels(self.view.you.received)]
        elif melds := self.visit.own_melds.reply:
            extra = sidebar.own_melds(melds)
        sidebar.draw_sidebar(canvas.area(1, 0, canvas.width - 2), self.view, extra)

    def draw(self, canvas: Canvas) -> None:
        view, choice, parts = self.view, self.visit.table_input.choice, table_picture.layout(canvas)
        table_picture.draw_header(parts.header, view)
        felt = table_picture.draw_felt(parts, view, self.session.view_age, self._step_buttons())
        (self._draw_lesson if self.player.taught else self._draw_side)(parts.sidebar)
        table_picture.draw_hand(parts.hand, view, parts.size, choice, self.visit.table_input.click_card)
        how = " " + _("Press Enter to take over.") if self.session.covered else ""
        table_picture.draw_status(parts.status, view, game.prompt(self.player) + how, self.player.clock)
        if choice:
            draw_choice(felt, choice, forecast.suits if (forecast := self.visit.forecasts.reply) else None)
        if question := self.visit.question:
            parts.foot.write(0, f" {question.text} (y/n) ", "notice")
        elif pending := game.pending(view):
            parts.foot.write(0, f" {pending} ", "notice")
        elif choice:
            parts.foot.write(0, choice.how(), "faint")
        draw_remarks(parts.foot.area(0, 1), self.session.chat)
