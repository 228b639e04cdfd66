"""The organiser's console, line by line: each list is numbered, and an empty line goes back."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from pinochle_client.model.dialogs import Action, Dialog, Row, TextQuestion
from pinochle_client.model.order_forms import OrderForm
from pinochle_client.model.organiser import OrderQuestion, OrganiserConsole
from pinochle_client.model.player import Player
from pinochle_client.model.visit import Visit
from pinochle_client.plain.console import Console
from pinochle_client.text import evening
from pinochle_client.text.i18n import _


def _picked(options: Sequence[Action], line: str) -> Action | None:
    if line.isdecimal() and len(line) < 6 and 1 <= int(line) <= len(options):
        return options[int(line) - 1]
    word = {"y": "yes", "n": "no"}.get(line.lower(), line.lower())
    return next((each for each in options if word in (each.name.lower(), each.label.lower())), None)


class OrganiserLines:
    def __init__(self, player: Player, console: Console) -> None:
        self._player, self._console = player, console
        self._shown: Dialog | None = None
        self._options: Sequence[Action] = ()  # as they were last printed, so that a number keeps its meaning
        self._busy = False
        self._latecomers: tuple[str, ...] = ()
        self._online = True

    @property
    def _top(self) -> Dialog | None:
        top = self._player.dialogs[-1] if self._player.dialogs else None
        return top if isinstance(top, OrganiserConsole | OrderQuestion | TextQuestion | OrderForm) else None

    @property
    def is_open(self) -> bool:
        return self._top is not None

    async def run_alone(self) -> None:
        player = self._player

        async def listen() -> None:
            with suppress(EOFError):
                while not player.gone.done():
                    await player.start(self.take((await self._console.read()).strip()))
            player.quit()

        def show() -> None:
            stopping = self._busy or player.gone.done()  # an order to stop is no lost link
            if player.session.online != self._online and not stopping:
                self._online = player.session.online
                self._console.say(player.banner or _("Connected again."))
            self.show()

        player.session.say = self._console.say
        player.start(listen())
        await Visit(player, lambda alert: None, draws=False).run(show)

    def show(self) -> bool:
        """Print what is new. False if the console is not what is open."""
        top = self._top
        if self._busy or self._player.gone.done():
            return top is not None
        if top is None and self._shown and not self._player.dialogs:
            self._console.say(_("The console has closed."))
        if isinstance(top, OrganiserConsole):
            if not top.first_look.is_set():
                return True
            self._follow_latecomers(top)
        if top and top is not self._shown:
            self._print(top)
        self._shown = top
        return top is not None

    def _follow_latecomers(self, console: OrganiserConsole) -> None:
        if console.evening and (event := console.evening.event):
            if set(event.latecomers) - set(self._latecomers):
                self._console.say(_("Asking for a place: {names}", names=", ".join(event.latecomers)))
            self._latecomers = event.latecomers

    def _print(self, dialog: Dialog) -> None:
        say, how = self._console.say, _("Type a number, or just Enter to go back.")
        match dialog:
            case OrganiserConsole():
                say(*evening.as_lines(dialog.evening) if dialog.evening else [dialog.excuse])
                self._options = menu.answers if (menu := dialog.menu()) else ()
                how = _("Type a number to give an order, just Enter to look again, or quit.")
            case OrderQuestion():
                say(dialog.text)
                self._options = dialog.answers
            case OrderForm():
                say(dialog.title)
                save = Action("save", _("Save"))
                self._options = [*(self._form_row(dialog, row) for row in dialog.rows), save]
            case TextQuestion():
                self._options, how = (), dialog.text
        say(*(f"{number}. {each.label}" for number, each in enumerate(self._options, 1)), how)

    def _form_row(self, form: OrderForm, row: Row) -> Action:
        def change_to(typed: str) -> None:
            form.enter(row, typed)
            form.check()

        values = [
            Action(text, text, partial(form.change, row.name, new)) for new, text in row.choices.items()
        ]
        asking = TextQuestion(f"{row.label}:", change_to) if row.numeric else OrderQuestion(row.label, values)
        problem = f" ({form.problems[row.name]})" if row.name in form.problems else ""
        return Action(row.name, f"{row.label}: {form.caption(row)}{problem}", asking)

    async def take(self, line: str) -> None:
        if isinstance(top := self._top, OrganiserConsole):
            await top.first_look.wait()
        if top is None or top is not self._top:
            return
        self.show()
        self._busy = True
        try:
            await self._answer(top, line)
        finally:
            self._busy = False
        self.show()

    async def _answer(self, top: Dialog, line: str) -> None:
        player = self._player
        if isinstance(top, OrganiserConsole) and not line:
            await top.look()
            self._shown = None
            return
        if not line or (line.lower() == "quit" and not isinstance(top, TextQuestion)):
            player.close(top)
            return
        action = top.answer(line) if isinstance(top, TextQuestion) else _picked(self._options, line)
        if action is None:
            self._console.say(_("Type a number from 1 to {n}.", n=len(self._options)))
            return
        if isinstance(top, OrderQuestion | TextQuestion):
            player.close(top)
        task = player.save(top) if isinstance(top, OrderForm) and action.does is None else player.do(action)
        if task:
            await task
        if isinstance(top, OrderForm) and top.problems:
            self._shown = None  # so that they are printed again
        if isinstance(below := self._top, OrganiserConsole):
            await below.look()
            self._shown = None
