"""Dialogs that ask one thing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from pinochle_client.model.action import Action, Dialog, Does
from pinochle_client.text.i18n import _


@dataclass(eq=False)
class Question(Dialog):
    """The first answer is the harmless one. Answers named `yes` and `no` are what those words mean."""

    text: str
    answers: Sequence[Action]
    title: str = ""


def confirmation(text: str, does: Does) -> Question:
    return Question(text, [Action("no", _("No"), keys=("n",)), Action("yes", _("Yes"), does, ("y",))])


def proposal(text: str, agree: Does, decline: Does) -> Question:
    """Another player's, to which either answer is sent."""
    return Question(text, [Action("yes", _("Yes"), agree, ("y",)), Action("no", _("No"), decline, ("n",))])


def message(text: str, title: str = "") -> Question:
    return Question(text, [Action("yes", _("OK"))], title)


@dataclass(eq=False)
class TextQuestion(Dialog):
    text: str
    then: Callable[[str], object]  # it returns what an action's function may
    secret: bool = False
    hides_turn = True

    def answer(self, typed: str) -> Action:
        return Action("answer", typed, partial(self.then, typed) if typed else None)
