"""The full-screen program: it shows a screen and what is open over it, and hands them keys and clicks."""

import asyncio
import gc
import signal
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from functools import partial
from typing import Any

from prompt_toolkit.application import Application
from prompt_toolkit.input.ansi_escape_sequences import ANSI_SEQUENCES
from prompt_toolkit.key_binding import KeyBindings, KeyPress, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Layout
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.styles import DynamicStyle

from pinochle_client.model.keyboard_layout import LAM_ALEF, as_english
from pinochle_client.model.timers import Timers
from pinochle_client.profile.settings import Settings
from pinochle_client.terminal.widgets import theme
from pinochle_client.terminal.widgets.canvas import Canvas, Sheet
from pinochle_client.terminal.widgets.clicks import Click
from pinochle_client.terminal.widgets.key_bar import MORE_KEY, draw_key_bar, overflows
from pinochle_client.terminal.widgets.pane import Pane
from pinochle_client.terminal.widgets.screen import Screen, moved_focus
from pinochle_client.terminal.widgets.text import wrap
from pinochle_client.text.i18n import _

MIN_WIDTH = 40
MIN_HEIGHT = 16
MAX_WIDTH = 160
MAX_HEIGHT = 48
NOTICE_SECONDS = 6
DRAWINGS_PER_FRAME = 6  # for keys that need to know where the buttons are; later keys wait for the next frame
WAITING_KEYS = 4096
OWN_PROCESS = ContextVar("own_process", default=True)  # False where one process shows many players' screens

# A terminal that knows these shows each frame whole; the others ignore them.
BEGIN_FRAME = "\x1b[?2026h"
END_FRAME = "\x1b[?2026l"
_SAVE_TITLE = "\x1b[22;0t"
_RESTORE_TITLE = "\x1b[23;0t"
_NUMERIC_KEYPAD = "\x1b>"
_UNDO_STRAY_MODES = "\x0f\x1b(B\x1b[r" + _NUMERIC_KEYPAD  # the character set, and the scrolling region

# What the keypad sends in application mode, which prompt_toolkit would take for Esc and two letters.
_KEYPAD: dict[str, Any] = {
    **dict(zip("pqrstuvwxyjklmnoX", "0123456789*+,-./=", strict=True)),
    "M": Keys.Enter,
}
ANSI_SEQUENCES.update({f"\x1bO{letter}": key for letter, key in _KEYPAD.items()})

_STEERING = ("up", "down", "left", "right", "pageup", "pagedown", "home", "end", "tab", "s-tab", "enter", " ")
_NOT_KEYS = (Keys.Vt100MouseEvent, Keys.WindowsMouseEvent, Keys.ScrollUp, Keys.ScrollDown, Keys.CPRResponse)
_KEYS = {"c-m": "enter", "c-j": "enter", "c-h": "backspace", "c-i": "tab", "<sigint>": "c-c"}


class Shell:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.screen = Screen()
        self.overlays: list[Screen] = []
        self.notice = ""
        self.banner = ""  # stays over the top line until it is cleared
        self.on_interrupt: Callable[[], object] = self.exit
        self.last_click: Click | None = None  # unless a key has been pressed since
        self._sheet: Sheet | None = None
        self._drawn: Screen | None = None
        self._drawings = 0  # since the last frame
        self._input: deque[Callable[[], None]] = deque()
        self._title = ""
        self._all_keys = False  # whether the key bar is opened out
        self._pressed: str | None = None
        self.timers = Timers()
        keys = KeyBindings()
        keys.add(Keys.Any)(self._on_key)
        self.app: Application[None] = Application(
            Layout(Pane(self._frame, self._on_mouse)),
            style=DynamicStyle(lambda: theme.style(settings.colour, settings.four_colours)),
            key_bindings=keys,
            full_screen=True,
            mouse_support=True,
            max_render_postpone_time=0,
            include_default_pygments_style=False,
            before_render=lambda app: app.output.write_raw(BEGIN_FRAME),
            after_render=_end_frame,
        )
        self.app.ttimeoutlen = 0.05  # how long a lone Esc waits to be told from an arrow key

    async def run(self, screen: Screen) -> None:
        """Until `exit`. Any exception restores the terminal and is raised."""
        self.screen = screen
        begin = partial(self.app.output.write_raw, _NUMERIC_KEYPAD)
        loop = asyncio.get_running_loop()
        own_process = OWN_PROCESS.get()
        if own_process:
            gc.freeze()  # or each full collection would go through every module, and delay a key
            loop.set_exception_handler(lambda _loop, context: self.exit(context.get("exception")))
            with suppress(NotImplementedError):
                loop.add_signal_handler(signal.SIGTERM, self.exit, EOFError())
        try:
            await self.app.run_async(begin, set_exception_handler=False, handle_sigint=own_process)
        finally:
            self.set_title("")
            if own_process:
                loop.set_exception_handler(None)
                with suppress(NotImplementedError):
                    loop.remove_signal_handler(signal.SIGTERM)
            self.timers.cancel()

    def exit(self, error: BaseException | None = None) -> None:
        if self.app.is_running and not self.app.is_done:
            self.app.exit(exception=error) if error else self.app.exit()

    def say(self, notice: str) -> None:
        self.notice = notice
        self.timers.set("notice", NOTICE_SECONDS + len(notice) / 20 if notice else None, lambda: self.say(""))
        self.app.invalidate()

    def ring(self) -> None:
        if self.settings.bell:
            self.app.output.write_raw("\a")
            self.app.output.flush()

    def set_title(self, title: str) -> None:
        """An empty title gives the window back its own."""
        title = title if self.settings.title else ""
        output = self.app.output
        if title != self._title:
            output.write_raw("" if self._title else _SAVE_TITLE)
            output.set_title(title)
            output.write_raw("" if title else _RESTORE_TITLE)
            output.flush()
            self._title = title

    def close(self, overlay: Screen) -> None:
        if overlay is self.screen:
            self.exit()
        elif overlay in self.overlays:
            self.overlays.remove(overlay)
        self.redraw()

    def redraw(self) -> None:
        """Something has changed that may have moved the buttons."""
        self._sheet = None
        self.app.invalidate()

    @property
    def top(self) -> Screen:
        return self.overlays[-1] if self.overlays else self.screen

    def sheet(self) -> Sheet:
        """The picture, drawn anew only if its buttons may have moved. Keys must act on the newest."""
        height, width = self.app.output.get_size()
        if self._sheet is None or (self._sheet.width, self._sheet.height) != (width, height):
            self._sheet = self._draw(width, height)
            self._drawn = self.top
            self._drawings += 1
            stops = [target.name for target in self._sheet.targets if target.focusable]
            if stops and self.top.focus not in stops:
                self.top.focus = stops[0]
                self._sheet = self._draw(width, height)
        return self._sheet

    def _draw(self, width: int, height: int) -> Sheet:
        letters = self.settings.letters
        sheet = Sheet(width, height, solid=self.settings.colour and not letters, letters=letters)
        if width < MIN_WIDTH or height < MIN_HEIGHT:
            self._draw_too_small(sheet.canvas())
            return sheet
        whole = sheet.canvas().centred(min(width, MAX_WIDTH), min(height, MAX_HEIGHT))
        body = whole.area(0, 0, height=whole.height - 1)
        sheet.focus = None if self.overlays else self.screen.focus
        self.screen.draw(body)
        pinned = [] if sheet.pinned is None else sheet.rows[sheet.pinned].copy()
        for overlay in self.overlays[-1:]:
            sheet.targets.clear()
            sheet.focus = overlay.focus
            overlay.draw(body)
        if self.notice:
            self._draw_notice(body)
        if self.banner:
            whole.area(0, 0, height=1).filled("urgent").write(0, self.banner, align="centre")
        bar = draw_key_bar(whole, self.top.commands(), self._all_keys, self._show_all_keys)
        if sheet.pinned is not None and sheet.rows[sheet.pinned] != pinned:
            sheet.rows[whole.y + bar - 1] = pinned
        return sheet

    def _draw_too_small(self, canvas: Canvas) -> None:
        sizes = {"need": f"{MIN_WIDTH}x{MIN_HEIGHT}", "has": f"{canvas.width}x{canvas.height}"}
        plea = _("Please make this window larger. The table needs {need}, and has {has}.", **sizes)
        texts = [*self.screen.summary(), self.banner, plea]
        lines = [line for text in texts for line in wrap(text, canvas.width)]
        canvas.lines(max(0, (canvas.height - len(lines)) // 2), lines, align="centre")

    def _draw_notice(self, body: Canvas) -> None:
        """At the foot, unless it would reach the pinned row there."""
        lines = wrap(self.notice, body.width - 2)[: body.height // 2]
        top = body.height - len(lines)
        if body.sheet.pinned is not None and body.y + top <= body.sheet.pinned:
            top = int(bool(self.banner))
        body.area(0, top, height=len(lines)).filled("notice").area(1, 0, body.width - 2).lines(0, lines)

    def _frame(self) -> Sheet:
        self._sheet = None
        self.timers.set("tick", self.screen.next_change(), self.redraw)
        sheet = self.sheet()
        self._drawings = 0
        if self._input:
            self.timers.set("input", 0, self._take_input)
        return sheet

    def _repaint(self) -> None:
        # Not renderer.clear(), which would leave the alternate screen and wipe the one beneath it.
        self.app.renderer.erase(leave_alternate_screen=False)
        self.app.output.write_raw(_UNDO_STRAY_MODES)
        self.app.output.erase_screen()
        self.app.output.cursor_goto(0, 0)

    def _take_input(self, *fresh: Callable[[], None]) -> None:
        if len(self._input) < WAITING_KEYS:
            self._input.extend(fresh)
        try:
            while self._input and self._drawings < DRAWINGS_PER_FRAME and not self.app.is_done:
                self._input.popleft()()
        except Exception as error:
            self.exit(error)
        self.app.invalidate()

    def _on_key(self, event: KeyPressEvent) -> None:
        """Take the rest of a burst too: prompt_toolkit's dispatch costs more than they do."""
        following = event.key_processor.input_queue
        self._take_key(event.key_sequence[0], following)
        while following and not self.app.is_done and following[0].key not in _NOT_KEYS:
            self._take_key(following.popleft(), following)

    def _take_key(self, pressed: KeyPress, following: deque[KeyPress]) -> None:
        name = pressed.key.value if isinstance(pressed.key, Keys) else pressed.key
        if following and name + following[0].key in LAM_ALEF:
            name += following.popleft().key
        if pressed.key == Keys.BracketedPaste:
            self._take_input(partial(self._paste, pressed.data))
        else:
            self._take_input(partial(self.press, _KEYS.get(name, name)))

    def _show_all_keys(self) -> None:
        self._all_keys = True

    def _paste(self, text: str) -> None:
        if field := self.top.typing_in():
            field.insert(text)

    def press(self, key: str) -> None:
        height, width = self.app.output.get_size()
        self.say("")
        self.last_click = None
        was_open = self._all_keys
        self._all_keys = False
        if key == "c-c":
            self.on_interrupt()
        elif key == "c-l":
            self._repaint()
        elif width < MIN_WIDTH or height < MIN_HEIGHT:
            return  # nobody should move blind
        elif (field := self.top.typing_in()) and field.press(key):
            return
        elif as_english(key) == MORE_KEY and overflows(self.top.commands(), min(width, MAX_WIDTH)):
            self._all_keys = not was_open
            self.redraw()
        else:
            self._obey(key)

    def _obey(self, key: str) -> None:
        plain = as_english(key)
        if key in _STEERING and self._drawn is not self.top:
            self.sheet()  # a page learns its length by being drawn
        if command := next((each for each in self.top.commands() if plain in each.keys), None):
            command.action()
            self.redraw()
        elif self.top.press(plain):
            self.redraw()
        elif key in _STEERING:
            self._steer(key)
        elif len(plain) == 1 and plain.isalpha():
            self.say(_("The key {key} does nothing here. The bottom line shows those that do.", key=key))
        if plain.isalpha() and not plain.isascii():
            self.say(_("The key {key} does nothing. Try with the keyboard switched to English.", key=key))

    def _steer(self, key: str) -> None:
        stops = [each for each in self.sheet().targets if each.focusable]
        focused = next((each for each in stops if each.name == self.top.focus), None)
        if focused and key in ("enter", " "):
            focused.action()
        elif focused:
            self.top.focus = moved_focus(stops, focused, key).name

    def _on_mouse(self, event: MouseEvent) -> Any:
        kind = event.event_type
        if kind in (MouseEventType.SCROLL_UP, MouseEventType.SCROLL_DOWN):
            self._take_input(partial(self.press, "up" if kind == MouseEventType.SCROLL_UP else "down"))
        elif kind == MouseEventType.MOUSE_MOVE or event.button in (MouseButton.RIGHT, MouseButton.MIDDLE):
            return NotImplemented
        else:
            self._take_input(partial(self._click, *event.position, kind == MouseEventType.MOUSE_DOWN))
        return None

    def _click(self, x: int, y: int, down: bool) -> None:
        """A click is a press and a release on one target, so sliding off takes it back."""
        under = [t for t in self.sheet().targets if t.x <= x < t.x + t.width and t.y <= y < t.y + t.height]
        pressed = self._pressed
        self._pressed = under[-1].name if under and down else None
        if not down and under and (target := under[-1]).name == pressed:
            click = Click(x, y, self.top, target)
            if self.last_click and click.is_slip_after(self.last_click):
                return
            self.last_click = click
            self.say("")
            self._all_keys = False
            if target.focusable:
                self.top.focus = target.name
            if not target.field:
                target.action()
            self.redraw()


def _end_frame(app: Application[None]) -> None:
    app.output.write_raw(END_FRAME)
    app.output.flush()
