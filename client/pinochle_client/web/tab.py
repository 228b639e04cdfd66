"""The model in one browser tab: pictures out, taps and keys in."""

from collections.abc import Mapping
from contextvars import copy_context
from functools import partial

from pinochle_client.model.action import Dialog, actions_in
from pinochle_client.model.editor import Editor
from pinochle_client.model.game import narration
from pinochle_client.model.game.alerts import Alert
from pinochle_client.model.game.screen import GameScreen
from pinochle_client.model.keyboard_layout import as_english
from pinochle_client.model.lobby import arrival_request
from pinochle_client.model.player import Player
from pinochle_client.model.spoken_events import Announcements
from pinochle_client.model.visit import Screen, Visit
from pinochle_client.text import i18n, words
from pinochle_client.web import drawing, parts
from pinochle_client.web.notices import Notices
from pinochle_client.web.page_socket import Input, PageSocket, Picture

ANSWER_SECONDS = 0.05  # a move is drawn as sent only if the view that shows it is slower than this


def farewell(text: str) -> Picture:
    markup = dict.fromkeys(parts.NAMES, "") | {"main": drawing.markup("bits.ended", text)}
    return Picture(markup, {"data-place": "ended", "data-alert": ""}, "Pinochle", say=[text], ended=True)


class Tab:
    def __init__(self, player: Player) -> None:
        self.player = player
        self.session = player.session
        self.visit = Visit(player, self._ring)
        self.notices = Notices(self._redraw)
        self.unsent = ""  # a remark that was refused
        self._announcements = Announcements(self.visit)
        self._page: PageSocket | None = None
        self._context = copy_context()  # the visit's, which outlasts each page's
        self._parts: dict[str, parts.Part | None] = {}  # as the page has them
        self._language = ""  # in which it has them
        self._screen = 0
        self._showing: object = None
        self._alert: Alert | None = None
        self._to_say: list[str] = []
        self._question = ""
        player.name_card = narration.card_name
        player.unused_settings = ("colour", "letters", "title")
        player.by_touch = True
        self.session.say = self.notices.add

    async def run(self) -> None:
        await self.visit.run(self._changed)

    def show_on(self, page: PageSocket, wishes: Mapping[str, str]) -> None:
        self._page = page
        self._parts = {}
        page.on_input = partial(self._take, page)
        self._follow_language()
        arrival_request.follow(self.player, wishes)
        self._redraw()

    def hide(self) -> None:
        if self._page:
            self._page.on_input = None
        self._page = None
        self.notices.save_for_next_page()

    def _follow_language(self) -> None:
        self._context.run(i18n.switch, self.player.settings.language)

    def _changed(self) -> None:
        """A screen reader hears of every view, even one that is never drawn."""
        self._to_say += self._announcements.take()
        self._redraw()

    def _redraw(self) -> None:
        if self._page:
            self._page.redraw(self._draw, ANSWER_SECONDS if self.session.move else 0)

    def _ring(self, alert: Alert) -> None:
        self._alert = alert if self.player.settings.bell else None
        self._to_say.append(words.situation(self.player.view))

    @property
    def _dialog(self) -> Dialog | None:
        return self.player.dialogs[-1] if self.player.dialogs else None

    def _what_is_showing(self, screen: Screen) -> object:
        """When this changes, a tap that is on its way was meant for something else."""
        if isinstance(screen, GameScreen):
            return self._dialog or screen.moment
        return self._dialog or (type(screen), screen.controls.question)

    def _changed_parts(self, screen: Screen) -> dict[str, str]:
        now: dict[str, parts.Part | None] = dict.fromkeys(parts.NAMES) | parts.of_screen(self.player, screen)
        now["notice"] = parts.part("bits.notices", self.player.banner, self.notices.shown)
        now["dialog"] = parts.of_dialog(self.player, self._dialog, self.unsent) if self._dialog else None
        before = self._parts if self._language == i18n.language() else {}
        self._parts = now
        self._language = i18n.language()
        return {
            name: part.markup() if part else "" for name, part in now.items() if before.get(name, ()) != part
        }

    def _draw(self) -> Picture:
        player = self.player
        screen = self.visit.screen()
        if self._page and (new := self.notices.send()):
            self._to_say += new
            self._page.ask_for_beat(then=partial(self.notices.mark_seen, new))
        if (showing := self._what_is_showing(screen)) != self._showing:
            self._showing = showing
            self._screen += 1
        if screen.controls.question != self._question:
            self._question = screen.controls.question
            self._to_say.append(self._question)
        root = drawing.root_attributes() | {
            "data-place": player.location,
            "data-alert": self.visit.alerts.level or "",
            "data-awake": "yes" if player.location == "game" and player.view.phase != "over" else "",
            "data-sound": "on" if player.settings.bell else "",
            "data-suits": "4" if player.settings.four_colours else "2",
        }
        if player.location == "game" and player.view.pause:
            player.timers.set("tick", player.until_tick, self._changed)
        said = [line for line in self._to_say if line]
        picture = Picture(
            self._changed_parts(screen), root, self.visit.alerts.title, self._screen, said, self._alert
        )
        self._to_say = []
        self._alert = None
        return picture

    async def _take(self, page: PageSocket, given: Input) -> None:
        # Input can come faster than pictures go. It must meet the controls of what is showing now.
        while page.is_behind and (
            not self._parts or self._what_is_showing(self.visit.screen()) != self._showing
        ):
            page.redraw(self._draw)
            await page.drawn()
        is_current = given.screen == self._screen
        dialog = self._dialog
        # What lies beneath a dialog is drawn, but cannot be used.
        offered = {each.name: each for each in actions_in(self._parts["dialog"] or [*self._parts.values()])}
        action = offered.get(given.action or "")
        self.notices.dismiss_seen()
        if is_current and isinstance(dialog, Editor):
            dialog.fill(given.fields)
        if given.key:
            key = as_english(given.key)
            keyed = reversed(offered.values()) if dialog else self.visit.keyed_actions()
            if action := next((each for each in keyed if key in each.keys), None):
                self.player.do(action)
            elif self.player.location == "game" and dialog is None:
                self.visit.table_input.press(key)
        elif action and (is_current or action.harmless):
            self.player.do(action)
        elif is_current and dialog:
            parts.entry(self.player, dialog, given.action or "", partial(setattr, self, "unsent"))(
                given.value
            )
        self._follow_language()
        self.session.changed()
