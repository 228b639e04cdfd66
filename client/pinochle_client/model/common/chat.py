"""Talking, and muting."""

from collections.abc import Callable
from functools import partial

from pinochle_client.model.action import Action, Dialog, shortcut
from pinochle_client.model.player import Player
from pinochle_client.model.questions import Question
from pinochle_client.text.errors import ExplainedError
from pinochle_client.text.i18n import _
from pinochle_protocol import requests

MOST_NAMES = 10


class ChatBox(Dialog):
    """It stays open as the screen beneath it changes, so that what is being typed cannot spill into that."""

    def __init__(self, player: Player) -> None:
        self.title = _("Chat")
        self._player = player

    def send(self, text: str, give_back: Callable[[str], object]) -> None:
        """A remark that is refused is given back, so that it need not be typed again."""

        async def send() -> None:
            try:
                await self._player.session.ask(requests.Chat(text))
            except ExplainedError:
                give_back(text)
                raise

        self._player.start(send())

    def actions(self) -> list[Action]:
        chat = self._player.known.chat
        names = dict.fromkeys(each.name for each in reversed(chat.remarks))
        names.pop(self._player.session.link.name, None)
        everyone = _("Unmute everyone") if chat.all_muted else _("Mute everyone")
        answers = [Action("everyone", everyone, partial(chat.toggle, None))]
        for name in [] if chat.all_muted else list(names)[:MOST_NAMES]:
            label = _("Unmute {name}", name=name) if chat.is_muted(name) else _("Mute {name}", name=name)
            answers.append(Action(f"mute {name}", label, partial(chat.toggle, name)))
        return [Action("mute", _("Mute"), Question("", answers, _("Mute")), ("tab",))]


def open_chat(player: Player) -> list[Action]:
    if player.session.venue.private:
        return []
    box = partial(ChatBox, player)
    return [Action("chat", _("Chat"), box, ("/", "f4"), harmless=True, usage="say TEXT", typed=requests.Chat)]


def mute(player: Player) -> Action:
    def toggle(name: str) -> None:
        player.known.chat.toggle(name or None)
        player.session.say(_("Muted.") if player.known.chat.is_muted(name) else _("Not muted."))

    return shortcut("mute [NAME]", _("Mute or unmute one person, or everyone"), toggle)
