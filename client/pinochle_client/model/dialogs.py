"""Actions, and what they may open over a screen."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from pinochle_client.text.i18n import _
from pinochle_protocol.messages import Ok, Request


class Dialog:
    hides_turn = False  # then it closes when the player's turn comes

    def refresh(self) -> None:
        """The session has changed."""

    def actions(self) -> list["Action"]:
        """What can be done from it."""
        return []

    def stop(self) -> None:
        """It has been closed."""


class Action(NamedTuple):
    """Something that the player may do now. A front binds its keys, words or buttons by the name."""

    name: str
    label: str
    # A request to send, a dialog to open, or a function, which may return a dialog or a coroutine.
    does: Request[Ok] | Dialog | Callable[[], object] | None = None


@dataclass(eq=False)
class Question(Dialog):
    """The first answer is the harmless one. Answers named `yes` and `no` are what those words mean."""

    text: str
    answers: Sequence[Action]
    title: str = ""


def confirmation(text: str, does: Request[Ok] | Callable[[], object]) -> Question:
    return Question(text, [Action("no", _("No")), Action("yes", _("Yes"), does)])


def proposal(text: str, agree: Request[Ok], decline: Request[Ok]) -> Question:
    """Another player's, to which either answer is sent."""
    return Question(text, [Action("yes", _("Yes"), agree), Action("no", _("No"), decline)])


@dataclass(eq=False)
class TextQuestion(Dialog):
    text: str
    then: Callable[[str], object]  # it returns what an action's function may
    secret: bool = False
    hides_turn = True

    def answer(self, typed: str) -> Action:
        return Action("answer", typed, partial(self.then, typed) if typed else None)


Value = str | int | bool


class Row(NamedTuple):
    name: str
    label: str
    choices: Mapping[Value, str]
    numeric: bool = False  # any other number can be typed


@dataclass(eq=False)
class Form(Dialog):
    """If saving is refused it stays open, to be put right."""

    title: str
    rows: Sequence[Row]
    values: dict[str, Value]
    save: Callable[[], object]

    def change(self, name: str, value: Value) -> None:
        self.values[name] = value
