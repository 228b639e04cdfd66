"""A move, and why."""

from collections.abc import Mapping
from typing import NamedTuple

from pinochle_server.rules.moves import Move


class Reason(NamedTuple):
    """Like a refusal, it travels as a template and its values too, so that clients can translate it."""

    template: str
    values: Mapping[str, object] = {}

    def given(self, **values: object) -> "Reason":
        return Reason(self.template, values)

    def fields(self) -> dict[str, object]:
        return {**self.values, "message": self.template.format(**self.values), "template": self.template}


class Advice(NamedTuple):
    move: Move
    reason: Reason
