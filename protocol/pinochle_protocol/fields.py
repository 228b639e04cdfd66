"""The types and defaults of fields that several messages share."""

from typing import Annotated, Any, Literal

from msgspec import Meta

Level = Literal["easy", "normal", "expert"]
Speed = Literal["relaxed", "normal", "fast"]
OnTimeout = Literal["forfeit", "bot"]  # for `on_away` too
FormName = Literal["single-deck", "single-deck-kitty", "double-deck", "three-handed", "three-handed-no-kitty"]
SeatNumber = Annotated[int, Meta(ge=0, le=3)]
Count = Annotated[int, Meta(ge=1, le=10**6)]
CardName = Annotated[str, Meta(pattern=r"\A[ATKQJ9][CDHS]\Z")]
GivenRules = dict[str, Any]  # house rules as someone wrote them; `house.parse_rules` checks them

TURN_SECONDS = 30
GRACE_SECONDS = 60
MOST_SECONDS = 3600
Seconds = Annotated[int, Meta(ge=0, le=MOST_SECONDS)]
