"""The full-screen program: it shows a screen and what is open over it, and hands them keys and clicks."""

import asyncio
import gc
import signal
from collections.abc import Callable, Coroutine
from contextlib import suppress
from contextvars import ContextVar
from typing import Any

from prompt_toolkit.application import Application
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Layout
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.styles import DynamicStyle

from pinochle_client.connection import Trouble
from pinochle_client.i18n import _
from pinochle_client.settings import Settings
from pinochle_client.ui import theme
from pinochle_client.ui.canvas import Sheet, Target
from pinochle_client.ui.pane import Pane
from pinochle_client.ui.screen import Command, Screen, draw_key_bar, moved_focus
from pinochle_client.ui.text import wrap

MIN_WIDTH, MIN_HEIGHT = 80, 24
MAX_WIDTH, MAX_HEIGHT = 160, 48
NOTICE_SECONDS = 6
OWN_PROCESS = ContextVar("own_process", default=True)  # False where one process shows many players' screens

# A terminal that knows these shows each frame whole; the others ignore them.
BEGIN_FRAME, END_FRAME = "\x1b[?2026h", "\x1b[?2026l"
_SAVE_TITLE, _RESTORE_TITLE = "\x1b[22;0t", "\x1b[23;0t"

# So that a command's key works whichever of the two layouts is switched on.
_ARABIC_LAYOUT = str.maketrans("ضصثقفغعهخحشسيبلاتنمئءؤرىةظ؟", "qwertyuiopasdfghjklzxcvnm/?")
_KEYS = {"c-m": "enter", "c-j": "enter", "c-h": "backspace", "c-i": "tab", "<sigint>": "c-c"}


class Shell:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.screen = Screen()
        self.overlays: list[Screen] = []
        self.notice = ""
        self.banner = ""  # stays over the top line until it is cleared
        self.on_interrupt: Callable[[], object] = self.exit
        self._sheet: Sheet | None = None
        self._title = ""
        self._pressed: str | None = None
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._tasks: set[asyncio.Task[None]] = set()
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

    async def run(self, *background: Coroutine[Any, Any, None]) -> None:
        """Until `exit`. Any exception, in the background too, restores the terminal and is raised."""

        def begin() -> None:
            for work in background:
                self.start(work, fatal=True)

        loop, own_process = asyncio.get_running_loop(), OWN_PROCESS.get()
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
            for timer in self._timers.values():
                timer.cancel()
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)

    def exit(self, error: BaseException | None = None) -> None:
        if self.app.is_running and not self.app.is_done:
            self.app.exit(exception=error) if error else self.app.exit()

    def start(self, work: Coroutine[Any, Any, object], fatal: bool = False) -> None:
        """Run something that waits for the server. If it is refused, the reason is shown."""

        async def attempt() -> None:
            try:
                await work
            except Exception as error:
                self.say(str(error)) if isinstance(error, Trouble) and not fatal else self.exit(error)
            self.redraw()

        task = asyncio.create_task(attempt())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def say(self, notice: str) -> None:
        self.notice = notice
        self.later("notice", NOTICE_SECONDS + len(notice) / 20 if notice else None, lambda: self.say(""))
        self.redraw()

    def ring(self) -> None:
        if self.settings.bell:
            self.app.output.write_raw("\a")
            self.app.output.flush()

    def set_title(self, title: str) -> None:
        """An empty title gives the window back its own."""
        title, output = title if self.settings.title else "", self.app.output
        if title != self._title:
            output.write_raw("" if self._title else _SAVE_TITLE)
            output.set_title(title)
            output.write_raw("" if title else _RESTORE_TITLE)
            output.flush()
            self._title = title

    def later(self, name: str, seconds: float | None, action: Callable[[], object]) -> None:
        """Set the timer of this name, or clear it with None."""
        if timer := self._timers.pop(name, None):
            timer.cancel()
        if seconds is not None:
            self._timers[name] = asyncio.get_running_loop().call_later(seconds, action)

    def open(self, overlay: Screen) -> None:
        self.overlays.append(overlay)
        self.redraw()

    def close(self, overlay: Screen) -> None:
        if overlay in self.overlays:
            self.overlays.remove(overlay)
        self.redraw()

    def redraw(self) -> None:
        self._sheet = None
        self.app.invalidate()

    @property
    def top(self) -> Screen:
        return self.overlays[-1] if self.overlays else self.screen

    def sheet(self) -> Sheet:
        """The picture as it is now. Keys may come faster than frames, and must act on the newest."""
        height, width = self.app.output.get_size()
        if self._sheet is None or (self._sheet.width, self._sheet.height) != (width, height):
            self._sheet = self._draw(width, height)
            stops = [target.name for target in self._sheet.targets if target.focusable]
            if stops and self.top.focus not in stops:
                self.top.focus = stops[0]
                self._sheet = self._draw(width, height)
        return self._sheet

    def _draw(self, width: int, height: int) -> Sheet:
        letters = self.settings.letters
        sheet = Sheet(width, height, solid=self.settings.colour and not letters, letters=letters)
        if width < MIN_WIDTH or height < MIN_HEIGHT:
            plea = _(
                "Please make this window larger. The table needs {need}, and has {has}.",
                need=f"{MIN_WIDTH}x{MIN_HEIGHT}",
                has=f"{width}x{height}",
            )
            sheet.canvas().paragraph(max(0, height // 2 - 2), plea, align="centre")
            return sheet
        whole = sheet.canvas().centred(min(width, MAX_WIDTH), min(height, MAX_HEIGHT))
        for screen in (self.screen, *self.overlays[-1:]):
            sheet.targets.clear()
            sheet.focus = screen.focus if screen is self.top else None
            screen.draw(whole.area(0, 0, height=whole.height - 1))
        if self.banner:
            whole.area(0, 0, height=1).filled("urgent").write(0, self.banner, align="centre")
        if self.notice:
            lines = wrap(self.notice, whole.width - 2)[:5]
            whole.area(0, whole.height - 1 - len(lines)).filled("notice").area(1, 0, whole.width - 2).lines(
                0, lines
            )
        draw_key_bar(whole.area(0, whole.height - 1), self.top.commands())
        return sheet

    def _frame(self) -> Sheet:
        self._sheet = None
        self.later("tick", self.screen.next_change(), self.redraw)
        return self.sheet()

    def _on_key(self, event: KeyPressEvent) -> None:
        pressed = event.key_sequence[0].key
        name = pressed.value if isinstance(pressed, Keys) else pressed
        if pressed != Keys.BracketedPaste:
            self.press(_KEYS.get(name, name))
        elif (focused := self._focused()) and focused.field:
            focused.field.insert(event.data)
        self.redraw()

    def _focused(self) -> Target | None:
        return next(
            (each for each in self.sheet().targets if each.focusable and each.name == self.top.focus), None
        )

    def press(self, key: str) -> None:
        sheet, focused, plain = self.sheet(), self._focused(), key.lower().translate(_ARABIC_LAYOUT)
        self.say("")
        if key == "c-c":
            self.on_interrupt()
        elif sheet.width < MIN_WIDTH or sheet.height < MIN_HEIGHT:
            return  # nobody should move blind
        elif focused and focused.field and focused.field.press(key):
            return
        elif command := _command_for(plain, self.top.commands()):
            command.action()
        elif self.top.press(plain) or not focused:
            return
        elif key in ("enter", " "):
            focused.action()
        else:
            self.top.focus = moved_focus(
                [each for each in sheet.targets if each.focusable], focused, key
            ).name

    def _on_mouse(self, mouse_event: MouseEvent) -> Any:
        kind, sheet = mouse_event.event_type, self.sheet()
        if kind in (MouseEventType.SCROLL_UP, MouseEventType.SCROLL_DOWN):
            self.press("up" if kind == MouseEventType.SCROLL_UP else "down")
        elif kind == MouseEventType.MOUSE_MOVE or mouse_event.button in (
            MouseButton.RIGHT,
            MouseButton.MIDDLE,
        ):
            return NotImplemented
        else:
            self._click(
                sheet, mouse_event.position.x, mouse_event.position.y, kind == MouseEventType.MOUSE_DOWN
            )
        self.redraw()
        return None

    def _click(self, sheet: Sheet, x: int, y: int, down: bool) -> None:
        """A click is a press and a release on one target, so sliding off takes it back."""
        under = [t for t in sheet.targets if t.x <= x < t.x + t.width and t.y <= y < t.y + t.height]
        pressed, self._pressed = self._pressed, under[-1].name if under and down else None
        if not down and under and (target := under[-1]).name == pressed:
            self.say("")
            if target.focusable:
                self.top.focus = target.name
            if not target.field:
                target.action()


def _command_for(key: str, commands: list[Command]) -> Command | None:
    return next((command for command in commands if key in command.keys), None)


def _end_frame(app: Application[None]) -> None:
    app.output.write_raw(END_FRAME)
    app.output.flush()
