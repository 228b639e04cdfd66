"""What a screen lets the player do. Every front offers all of it."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from pinochle_client.model.action import Action
from pinochle_client.model.questions import Question
from pinochle_client.text.i18n import _


class Controls(NamedTuple):
    steps: Sequence[Action]  # the ways to go on, in plain sight
    tools: Sequence[Action]  # always at hand
    in_menu: Sequence[Action]
    shortcuts: Sequence[Action]
    menu_key: str = "m"
    menu_text: str = ""
    question: str = ""  # from another player. It is no dialog, which could catch the keys of a move.
    answers: Sequence[Action] = ()

    @property
    def menu(self) -> Action:
        listed = partial(Question, self.menu_text, self.in_menu, _("Menu"))
        return Action("menu", _("Menu"), listed, (self.menu_key,), harmless=True)
