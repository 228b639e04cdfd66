"""The ways a request is turned down."""

from typing import Any, Literal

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


class Refusal(Exception):
    """An `error` reply. The sentence travels apart from its values too, so clients can translate it."""

    def __init__(self, code: Code, template: str, **values: Any) -> None:
        super().__init__(template.format(**values))
        self.code = code
        self.template = template
        self.values = values

    def reply(self, request_id: int | None) -> dict[str, Any]:
        return {
            **self.values,
            "type": "error",
            "id": request_id,
            "code": self.code,
            "message": str(self),
            "template": self.template,
        }
