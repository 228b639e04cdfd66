"""A dialog of values to set, one a row."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec import Struct

from pinochle_client.model.action import Dialog
from pinochle_client.text.errors import ExplainedError, Miswritten
from pinochle_client.text.i18n import _
from pinochle_client.text.numbers import allowed_numbers, what_to_type

MOST_DIGITS = 9
Value = str | int | bool


class Row(NamedTuple):
    name: str
    label: str
    choices: Mapping[Value, str]
    allowed: range = range(0)  # the numbers that can be typed, if any can
    note: str = ""  # shown under it

    @property
    def numeric(self) -> bool:
        return bool(self.allowed)

    @property
    def is_switch(self) -> bool:
        return all(isinstance(each, bool) for each in self.choices)

    @property
    def advice(self) -> str:
        return what_to_type(self.allowed)

    def read(self, text: str) -> Value | None:
        """A number may be in any script's digits."""
        text = text.strip()
        if self.numeric:
            is_allowed = text.isdecimal() and len(text) <= MOST_DIGITS and int(text) in self.allowed
            return int(text) if is_allowed else None
        for value, label in self.choices.items():
            spellings = str(value), label, ("off", "on")[value] if isinstance(value, bool) else label
            if text.lower() in map(str.lower, spellings):
                return value
        return None


def number_row(request: type[Struct], name: str, label: str, usual: Iterable[int], zero: str = "0") -> Row:
    allowed = allowed_numbers(request, name)
    return Row(name, label, {each: str(each) if each else zero for each in usual if each in allowed}, allowed)


def switch_row(name: str, label: str) -> Row:
    return Row(name, label, {False: _("off"), True: _("on")})


@dataclass(eq=False)
class Editor(Dialog):
    """It is saved as it shows. If that is refused it stays open, to be put right."""

    title: str = field()
    rows: Sequence[Row] = field()
    values: dict[str, Value] = field()
    save: Callable[[], object] = field()  # it may give a request to send
    hides_turn: bool = False
    problems: dict[str, str] = field(default_factory=dict)  # by row, to be shown beside it
    _mistyped: dict[str, str] = field(default_factory=dict)  # by row, text that is none of its numbers

    def row(self, name: str) -> Row | None:
        return next((row for row in self.rows if row.name == name), None)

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
        if (value := row.read(text)) is not None:
            self.change(row.name, value)
        elif row.numeric:
            self._mistyped[row.name] = text

    def fill(self, texts: Mapping[str, str]) -> None:
        """Several fields at once, by name. Numbers go last, since a choice may alter what they mean."""
        for name in [row.name for row in sorted(self.rows, key=lambda row: row.numeric)]:
            row = self.row(name)  # a choice may alter the rows
            if row and name in texts and texts[name] != self.text(row):
                self.enter(row, texts[name])

    def check(self) -> bool:
        """Take each number as it shows, and say whether all are right."""
        typed = [row for row in self.rows if row.numeric]
        for row in typed:
            self.enter(row, self.text(row))
        self.problems = {row.name: row.advice for row in typed if row.name in self._mistyped}
        return not self.problems

    def save_typed(self, names: Sequence[str], words: str) -> object:
        """Set these rows from the words of a typed command, and save with no dialog."""
        if not 0 < len(words.split()) <= len(names):
            raise Miswritten
        for name, word in zip(names, words.split(), strict=False):
            row = self.row(name)
            if row is None or (value := row.read(word)) is None:
                raise ExplainedError(f"{row.label}: {row.advice}") if row and row.numeric else Miswritten
            self.change(name, value)
        return self.save()
