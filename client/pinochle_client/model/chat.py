"""Talking, and muting."""

from functools import partial

from pinochle_client.model.dialogs import Action, Dialog, Question
from pinochle_client.model.player import Player
from pinochle_client.text.i18n import _

MOST_NAMES = 10


class ChatBox(Dialog):
    """It stays open as the screen beneath it changes, so that what is being typed cannot spill into that."""


def open_chat() -> Action:
    return Action("chat", _("Chat"), ChatBox)


def muting(player: Player) -> Action:
    chat = player.session.chat
    names = dict.fromkeys(name for name, _text in reversed(chat.remarks) if name != player.session.name)
    everyone = _("Unmute everyone") if chat.all_muted else _("Mute everyone")
    answers = [Action("everyone", everyone, partial(chat.toggle, None))]
    for name in [] if chat.all_muted else list(names)[:MOST_NAMES]:
        label = _("Unmute {name}", name=name) if chat.is_muted(name) else _("Mute {name}", name=name)
        answers.append(Action(f"mute {name}", label, partial(chat.toggle, name)))
    return Action("mute", _("Mute"), Question("", answers, _("Mute")))
