"""The house rule `meld_points`. On the wire it is a map; here it is a struct, so that rules can be hashed."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from msgspec import Meta, Struct

MULTIPLES = ("", "double_", "triple_", "quadruple_")
Points = Annotated[int, Meta(ge=0, le=5000, multiple_of=10)] | None  # None leaves the deck's own value


class MeldPoints(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    trump_marriage: Points = None
    marriage: Points = None
    dix: Points = None
    run: Points = None
    double_run: Points = None
    triple_run: Points = None
    quadruple_run: Points = None
    aces: Points = None
    double_aces: Points = None
    triple_aces: Points = None
    quadruple_aces: Points = None
    kings: Points = None
    double_kings: Points = None
    triple_kings: Points = None
    quadruple_kings: Points = None
    queens: Points = None
    double_queens: Points = None
    triple_queens: Points = None
    quadruple_queens: Points = None
    jacks: Points = None
    double_jacks: Points = None
    triple_jacks: Points = None
    quadruple_jacks: Points = None
    pinochle: Points = None
    double_pinochle: Points = None
    triple_pinochle: Points = None
    quadruple_pinochle: Points = None

    def over(self, usual: Mapping[str, Sequence[int]]) -> dict[str, tuple[int, ...]]:
        """A deck's melds, each with the points of its multiples, as this rule leaves them."""

        def worth(name: str, points: int) -> int:
            own: int | None = getattr(self, name)
            return points if own is None else own

        return {
            name: tuple(
                worth(multiple + name, points) for multiple, points in zip(MULTIPLES, values, strict=False)
            )
            for name, values in usual.items()
        }


USUAL_MELDS = MeldPoints()
