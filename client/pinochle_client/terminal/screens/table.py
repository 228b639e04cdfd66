"""Being at a game: which keys do what."""

from time import monotonic

from pinochle_client.model import game
from pinochle_client.model.dialogs import Action
from pinochle_client.terminal.screens import cards, forecasts, sidebar, table_picture
from pinochle_client.terminal.screens.base import Keys, ModelScreen
from pinochle_client.terminal.screens.chat import draw_remarks
from pinochle_client.terminal.screens.choices import Choice, choice_for
from pinochle_client.terminal.widgets.canvas import Button, Canvas
from pinochle_client.terminal.widgets.text import Text
from pinochle_client.text import lessons, words
from pinochle_client.text.i18n import _

STRAY_SECONDS = 0.4  # typing that began before the turn is ignored until it stops for this long

# A stray Enter must not take a step that matters, so those have letters.
_STEP_KEYS = {"rematch": "g", "resume": "g", "leave": "l", "ready": "Enter"}

TABLE_KEYS: Keys = {
    "yes": ("y",),
    "no": ("n",),
    "help": ("?", "f1"),
    "melds": ("m", "f2"),
    "scores": ("b", "f3"),
    "hint": ("i", "f5"),
    "review": ("r", "f6"),
    "give_up": ("x",),
    "sit": ("t",),
    "menu": ("escape",),
}


class TableScreen(ModelScreen):
    keys = TABLE_KEYS
    choice: Choice | None = None
    _stray_at: float | None = None

    def update(self) -> None:
        if not (self.choice and self.view.you.legal and self.choice.turn == self.view.turn):
            self.choice = choice_for(self.player)
            if self.choice:
                self.player.on_hint = self.choice.suggest

    def next_change(self) -> float | None:
        if self.view.pause and self.view.pause.ends_ms:
            return (self.view.pause.ends_ms / 1000 - self.session.view_age) % 1 + 0.01
        return clock.until_tick if (clock := self.player.clock) else None

    def actions(self) -> list[Action]:
        question = game.put_to_me(self.view)
        return [*(question.answers if question else ()), *game.actions(self.player)]

    def _step_buttons(self) -> list[Button]:
        steps = game.next_steps(self.player)
        return self.buttons(each._replace(label=f"{each.label} ({_STEP_KEYS[each.name]})") for each in steps)

    def press(self, key: str) -> bool:
        still_typing = self._stray_at is not None and monotonic() - self._stray_at < STRAY_SECONDS
        stray = still_typing or (self.choice.is_stray(key) if self.choice else len(key) == 1)
        self._stray_at = monotonic() if stray else None
        steps = {_STEP_KEYS[each.name].lower(): each for each in game.next_steps(self.player)}
        if self.session.covered and (key == "enter" or not self.view.pause):
            self.player.do(game.take_over())
        elif self.choice and not stray and key not in ("i", "r"):
            self.choice.press(key)
        elif key in steps:
            self._stray_at = None
            self.player.do(steps[key])
        elif len(key) == 1 and key.isalpha():
            self.shell.say(self._why_not(key))
        return True

    def _why_not(self, letter: str) -> str:
        if letter == "i" and not self.view.hints:
            return _("Hints are off at this table.")
        if letter == "r" and not self.view.last_hand:
            return _("No hand has been scored yet.")
        if self.choice:
            return _("That key was ignored.") + " " + self.choice.how()
        if self.session.playing and not self.view.pause:
            return _("It is not your turn.")
        return _("The key {key} does nothing here. The bottom line shows those that do.", key=letter)

    def _click_card(self, place: int) -> None:
        if self.session.covered:
            self.player.do(game.take_over())
        elif self.choice:
            self.choice.click_card(place)
        else:
            self.shell.say(_("It is not your turn."))

    def _draw_lesson(self, canvas: Canvas) -> None:
        view, inside = self.view, canvas.framed("panel", _("Tutorial"))
        inside.paragraph(0, lessons.lesson(view, self.session.reference))
        if view.rest == "trick":
            inside.buttons(inside.height - 1, self._step_buttons(), "centre", focusable=False)
        elif view.trump:
            trump = cards.suit_label(view.trump, " ", f" {words.suit_name(view.trump)} ")
            inside.write(inside.height - 1, [("strong", _("Trump") + " "), trump])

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
        view, choice, parts = self.view, self.choice, table_picture.layout(canvas)
        table_picture.draw_header(parts.header, view)
        felt = table_picture.draw_felt(parts, view, self.session.view_age, self._step_buttons())
        (self._draw_lesson if self.player.learning else self._draw_side)(parts.sidebar)
        table_picture.draw_hand(parts.hand, view, parts.size, choice, self._click_card)
        table_picture.draw_status(parts.status, view, game.prompt(self.player), self.player.clock)
        if choice:
            choice.draw(felt, forecast.suits if (forecast := self.visit.forecasts.reply) else None)
        if question := game.put_to_me(view):
            parts.foot.write(0, f" {question.text} (y/n) ", "notice")
        elif pending := game.pending(view):
            parts.foot.write(0, f" {pending} ", "notice")
        elif choice:
            parts.foot.write(0, choice.how(), "faint")
        draw_remarks(parts.foot.area(0, 1), self.session.chat)
