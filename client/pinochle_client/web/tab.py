"""The model in one browser tab: pictures out, taps and keys in."""

from collections.abc import Mapping
from contextlib import suppress
from contextvars import copy_context
from functools import partial

from pinochle_client.model import chat, game, keys, lobby, narration
from pinochle_client.model.alerts import Alert
from pinochle_client.model.dialogs import Action, Dialog, Form, Question, TextQuestion
from pinochle_client.model.pages import Welcome
from pinochle_client.model.player import Player
from pinochle_client.model.visit import Visit
from pinochle_client.text import i18n, lessons, words
from pinochle_client.text.i18n import _
from pinochle_client.text.trouble import Refused, Trouble
from pinochle_client.web import drawing
from pinochle_client.web.drawing import Controls
from pinochle_client.web.notices import Notices
from pinochle_client.web.page_socket import Input, PageSocket, Picture
from pinochle_protocol import requests
from pinochle_protocol.view import View

PARTS = ("top", "main", "panel", "hand", "tools", "aside", "notice", "dialog")


def farewell(text: str) -> Picture:
    parts = dict.fromkeys(PARTS, "") | drawing.parts("ended", text=text)
    return Picture(parts, {"data-place": "ended", "data-alert": ""}, "Pinochle", say=[text], ended=True)


class Tab:
    def __init__(self, player: Player) -> None:
        self.player, self.session = player, player.session
        self.visit = Visit(player, self._ring)
        self.notices = Notices(self._redraw)
        self.unsent = ""  # a remark that was refused, so that it need not be typed again
        self._page: PageSocket | None = None
        self._context = copy_context()  # the visit's, which outlasts each page's
        self._controls = Controls()
        self._screen = 0
        self._showing: object = None
        self._alert: Alert | None = None
        self._to_say: list[str] = []
        self._told: View | None = None
        self._invitation = ""
        self._opened_by: tuple[str, Dialog | None] = "", None  # that key closes that dialog again
        player.name_card, player.idle_settings = narration.card_name, ("colour", "letters", "title")
        self.session.say = self.notices.add

    async def run(self) -> None:
        await self.visit.run(self._changed)

    def show_on(self, page: PageSocket, wishes: Mapping[str, str]) -> None:
        self._page = page
        page.on_input = partial(self._take, page)
        self._follow_language()
        self._grant(wishes)
        self._redraw()

    def hide(self) -> None:
        if self._page:
            self._page.on_input = None
        self._page = None
        self.notices.save_for_next_page()

    def _follow_language(self) -> None:
        self._context.run(i18n.switch, self.player.settings.language)

    def _grant(self, wishes: Mapping[str, str]) -> None:
        """Those of the link or the first page that brought the guest here."""
        view, table = self.session.view, wishes.get("table")
        if table and not self.session.playing and not (view and view.table == table):
            self.player.start(self._go_to(table))
        elif view is None and "play" in wishes and self.session.has_play_now:
            self.player.do(lobby.play_now(self.player))

    async def _go_to(self, table: str) -> None:
        with suppress(Refused):
            await self.session.ask(requests.Sit(table))
            return
        await self.session.ask(requests.Watch(table))

    def _changed(self) -> None:
        self._narrate()
        self._redraw()

    def _redraw(self) -> None:
        if self._page:
            self._page.redraw(self._draw)

    def _ring(self, alert: Alert) -> None:
        self._alert = alert if self.player.settings.bell else None
        if alert == "hurry":
            self._to_say.append(_("Hurry! Your time is running out"))

    def _narrate(self) -> None:
        """For a screen reader, which hears every view, even one that is never drawn."""
        session, old, view = self.session, self._told, self.session.view
        self._to_say += session.chat.unheard()
        self._told = view
        invitation = asked.text if (asked := self.visit.partners.invitation) else ""
        if invitation != self._invitation:
            self._invitation = invitation
            self._to_say.append(invitation)
        if view and view is not old:
            self._to_say += narration.events(old, view, session.reference)
            self._to_say += [line for line in self._calls(view) if not old or line not in self._calls(old)]
            if view.you.legal and not (old and old.you.legal and old.turn == view.turn):
                self._to_say.append(words.situation(view))

    def _calls(self, view: View) -> list[str]:
        question, teaching = game.put_to_me(view), self.player.taught and (view.you.legal or view.rest)
        return [
            question.text if question else game.pending(view),
            words.pause_notice(view, 0) if view.pause else "",
            lessons.lesson(view, self.session.reference) if teaching else "",
        ]

    @property
    def _dialog(self) -> Dialog | None:
        return self.player.dialogs[-1] if self.player.dialogs else None

    def _what_is_showing(self) -> object:
        """When this changes, a tap that is on its way was meant for something else."""
        if self._dialog:
            return self._dialog
        if (view := self.session.view) is None:
            return None
        own_turn = view.you.legal and view.turn
        return view.table, view.phase, own_turn, view.pause is None, view.to_admit, self._invitation

    def _send_notices(self) -> None:
        if self._page and (new := self.notices.send()):
            self._to_say += new
            self._page.ask_for_beat(then=partial(self.notices.mark_seen, new))

    def _draw(self) -> Picture:
        self._send_notices()
        player, settings, self._controls = self.player, self.player.settings, Controls()
        if (showing := self._what_is_showing()) != self._showing:
            self._showing, self._screen = showing, self._screen + 1
        dialog = self._dialog
        values = {"tab": self, "player": player, "session": self.session, "view": self.session.view}
        # What lies beneath a dialog is drawn, but cannot be used.
        parts = drawing.parts(player.place, **values, ui=Controls() if dialog else self._controls)
        values |= {"dialog": dialog, "kind": type(dialog).__name__}
        parts |= drawing.parts("overlays", **values, ui=self._controls)
        root = drawing.root_attributes() | {
            "data-place": player.place,
            "data-alert": self.visit.alerts.level or "",
            "data-awake": "yes" if player.place == "game" and player.view.phase != "over" else "",
            "data-sound": "on" if settings.bell else "",
            "data-suits": "4" if settings.four_colours else "2",
        }
        if player.place == "game" and player.view.pause:
            player.timers.set("tick", player.until_tick, self._changed)
        said, alert, self._to_say, self._alert = [*filter(None, self._to_say)], self._alert, [], None
        parts = dict.fromkeys(PARTS, "") | parts
        return Picture(parts, root, self.visit.alerts.title, self._screen, said, alert)

    async def _take(self, page: PageSocket, given: Input) -> None:
        # Input can come faster than pictures go. It must meet the controls of what is showing now.
        while self._what_is_showing() != self._showing:
            page.redraw(self._draw)
            await page.drawn()
        current = given.screen == self._screen
        offered = self._controls.actions.get(given.action or "")
        self.notices.dismiss_seen()
        if current and isinstance(self._dialog, Form):
            self._dialog.fill(given.fields)
        try:
            if given.key:
                self._press(keys.as_english(given.key))
            elif offered and (current or offered.harmless):
                self.player.do(offered.action)
            elif current and (entry := self._controls.entries.get(given.action or "")):
                entry(given.value)
        except Trouble as trouble:
            self.notices.add(str(trouble))
        self._follow_language()
        self.session.changed()

    def _keys(self) -> keys.Keys:
        match self._dialog:
            case None:
                return keys.BY_PLACE[self.player.place]
            case Question():
                return {"close": ("escape",), "yes": ("y",), "no": ("n",)}
            case Welcome():
                return {"close": ("escape", "enter")}
        key, opened = self._opened_by
        return {**keys.IN_DIALOGS, "close": ("escape", key) if opened is self._dialog else ("escape",)}

    def _press(self, key: str) -> None:
        offered, dialog = self._controls.actions, self._dialog
        if names := [name for name, own in self._keys().items() if key in own and name in offered]:
            self.player.do(offered[names[0]].action)
            if dialog is None:
                self._opened_by = key, self._dialog
        elif self.player.place == "game" and dialog is None:
            self.visit.table_input.press(key)

    # What the templates' controls do, where the model has no action for it.

    def answering(self, question: Question, answer: Action) -> Action:
        def answer_it() -> None:
            self.player.close(question)
            self.player.do(answer)

        return answer._replace(does=answer_it)

    def answer_in_words(self, question: TextQuestion, text: str) -> None:
        self.player.close(question)
        self.player.do(question.answer(text))

    def remark(self, text: str) -> None:
        self.unsent = ""
        if text.strip():
            self.player.start(chat.send(self.player, text, partial(setattr, self, "unsent")))

    def sound_switch(self) -> Action:
        settings = self.player.settings
        label = _("Turn the sound off") if settings.bell else _("Turn the sound on")
        return Action("sound", label, partial(settings.change, bell=not settings.bell))

    def key_table(self) -> list[tuple[str, str]]:
        bound = keys.BY_PLACE["game"]
        own = [
            (bound[each.name][0].replace("escape", "Esc"), each.label)
            for each in game.actions(self.player)
            if each.name in bound
        ]
        return [*own, *words.keys_for_moves(self.session.rules)]
