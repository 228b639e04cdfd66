"""Talking, and muting."""

from collections.abc import Callable
from functools import partial

from pinochle_client.model.dialogs import Action, Dialog, Question
from pinochle_client.model.player import Player
from pinochle_client.text.i18n import _
from pinochle_client.text.trouble import Trouble
from pinochle_protocol import requests

MOST_NAMES = 10


class ChatBox(Dialog):
    """It stays open as the screen beneath it changes, so that what is being typed cannot spill into that."""


def open_chat() -> Action:
    return Action("chat", _("Chat"), ChatBox)


async def send(player: Player, text: str, give_back: Callable[[str], object]) -> None:
    """A remark that is refused is given back, so that it need not be typed again."""
    try:
        await player.session.ask(requests.Chat(text))
    except Trouble:
        give_back(text)
        raise


def muting(player: Player) -> Action:
    chat = player.session.chat
    names = dict.fromkeys(name for name, _text in reversed(chat.remarks) if name != player.session.name)
    everyone = _("Unmute everyone") if chat.all_muted else _("Mute everyone")
    answers = [Action("everyone", everyone, partial(chat.toggle, None))]
    for name in [] if chat.all_muted else list(names)[:MOST_NAMES]:
        label = _("Unmute {name}", name=name) if chat.is_muted(name) else _("Mute {name}", name=name)
        answers.append(Action(f"mute {name}", label, partial(chat.toggle, name)))
    return Action("mute", _("Mute"), Question("", answers, _("Mute")))
