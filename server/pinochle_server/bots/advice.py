"""A move, and why."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from pinochle_protocol.cards import Card
from pinochle_protocol.errors import Sentence
from pinochle_server.rules.moves import Move


class Reason(NamedTuple):
    """Like a refusal, it travels as a template and its values too, so that clients can translate it."""

    template: str
    values: Mapping[str, Any] = {}

    def given(self, **values: object) -> "Reason":
        return Reason(self.template, values)

    def sentence(self) -> Sentence:
        return Sentence(message=self.template.format(**self.values), template=self.template, **self.values)


class Advice(NamedTuple):
    move: Move
    reason: Reason | None  # None where a forecast gives it


class BetterCard(NamedTuple):
    card: Card
    gain: int  # over the card played, in points of the side's lead
