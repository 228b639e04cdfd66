"""The ways a request is turned down."""

from typing import Any, Literal

from msgspec import Struct

Code = Literal[
    "version",
    "password",
    "token",
    "name",
    "malformed",
    "not_found",
    "not_allowed",
    "stale",
    "illegal",
    "limit",
    "unavailable",
]


class Sentence(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """English, and for translating it, its template and the values that may stand in that."""

    message: str = ""
    template: str = ""
    chance: int | None = None
    high: int | None = None
    least: int | None = None
    limit: int | None = None
    most: int | None = None
    n: int | None = None
    move: str | None = None
    name: str | None = None
    presets: str | None = None
    problem: str | None = None
    rule: str | None = None
    suit: str | None = None
    step: int | None = None
    other: str | None = None


class Error(Sentence, frozen=True, kw_only=True, tag_field="type", tag="error"):
    code: str  # a `Code`, or one that a later version has added
    cause: str | None = None  # "name_taken" or "too_fast": a client can do more about these
    versions: tuple[int, ...] = ()  # with `version`, as are the addresses
    addresses: tuple[str, ...] = ()


class Refusal(Exception):
    """An `error` reply. The sentence travels apart from its values too, so clients can translate it."""

    def __init__(self, code: Code, template: str, **values: Any) -> None:
        super().__init__(template.format(**values))
        self.code = code
        self.template = template
        self.values = values

    @property
    def error(self) -> Error:
        return Error(code=self.code, message=str(self), template=self.template, **self.values)
