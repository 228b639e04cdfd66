"""Actions, and what they may open over a screen."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from pinochle_client.model import numbers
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
    allowed: range = range(0)  # the numbers that can be typed, if any can

    @property
    def numeric(self) -> bool:
        return bool(self.allowed)


@dataclass(eq=False)
class Form(Dialog):
    """It is saved as it shows. If that is refused it stays open, to be put right."""

    title: str
    rows: Sequence[Row]
    values: dict[str, Value]
    save: Callable[[], object]
    problems: dict[str, str] = field(default_factory=dict)  # by row, to be shown beside it
    _mistyped: dict[str, str] = field(default_factory=dict)  # by row, text that is none of its numbers

    def text(self, row: Row) -> str:
        """What its field holds."""
        return self._mistyped.get(row.name, str(self.values[row.name]))

    def caption(self, row: Row) -> str:
        """The same, but in words where the value has any."""
        if row.name in self._mistyped:
            return self.text(row)
        return row.choices.get(self.values[row.name], self.text(row))

    def change(self, name: str, value: Value) -> None:
        self.values[name] = value
        self._forget_text(name)

    def _forget_text(self, name: str) -> None:
        self._mistyped.pop(name, None)
        self.problems.pop(name, None)

    def enter(self, row: Row, text: str) -> None:
        """A half-typed number is no problem yet."""
        choices = {str(each): each for each in row.choices}
        value = numbers.read(text, row.allowed) if row.numeric else choices.get(text)
        if value is not None:
            self.change(row.name, value)
        elif row.numeric:
            self._mistyped[row.name] = text

    def fill(self, texts: Mapping[str, str]) -> None:
        """Several fields at once, by name. Numbers go last, since a choice may alter what they mean."""
        for name in [row.name for row in sorted(self.rows, key=lambda row: row.numeric)]:
            row = next((row for row in self.rows if row.name == name), None)  # a choice may alter the rows
            if row and name in texts and texts[name] != self.text(row):
                self.enter(row, texts[name])

    def check(self) -> bool:
        """Take each number as it shows, and say whether all are right."""
        typed = [row for row in self.rows if row.numeric]
        for row in typed:
            self.enter(row, self.text(row))
        self.problems = {row.name: numbers.advice(row.allowed) for row in typed if row.name in self._mistyped}
        return not self.problems
