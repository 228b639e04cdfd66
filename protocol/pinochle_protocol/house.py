"""House rules: the one value that says how a table plays. Only the server's rules act on it."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from pinochle_protocol.errors import Refusal
from pinochle_protocol.fields import GivenRules
from pinochle_protocol.text import printable


class Rules(Struct, frozen=True, omit_defaults=True):
    target: Annotated[int, Meta(ge=100, le=10_000)] = 1000
    min_bid: Annotated[int, Meta(ge=10, le=1000, multiple_of=10)] = 10
    dealer_last: bool = False
    pass_is_final: bool = False
    pass_cards: Literal[0, 3, 4] = 0
    must_trump: bool = False
    must_beat: bool = False
    meld_needs_trick: bool = False
    counters: Literal["simple", "classic", "middle"] = "simple"
    marriage_in_run: bool = False
    throw_in: bool = False


DEFAULT = Rules()
PRESETS = {
    "default": DEFAULT,
    "racehorse": Rules(
        target=1500,
        min_bid=250,
        dealer_last=True,
        pass_is_final=True,
        pass_cards=4,
        must_trump=True,
        must_beat=True,
        meld_needs_trick=True,
        throw_in=True,
    ),
}


def malformed(error: msgspec.ValidationError, within: str = "") -> Refusal:
    """Name the field at fault, without echoing more than a little of what was sent."""
    problem, found, path = str(error).rpartition(" - at `$")
    if not found:
        problem, path = path, ""
    field = (within + path.rstrip("`")).lstrip(".")
    text = f"{field[:60]}: {problem[:120]}" if field else problem[:120]
    return Refusal("malformed", "Bad request: {problem}.", problem=printable(text))


def parse_rules(given: GivenRules) -> Rules:
    """Names and values, over those of a `preset` if one is among them."""
    preset = given.get("preset", "default")
    if not isinstance(preset, str) or preset not in PRESETS:
        raise Refusal("malformed", "The preset must be one of: {presets}.", presets=", ".join(PRESETS))
    for name in given.keys() - {"preset", *Rules.__struct_fields__}:
        raise Refusal("malformed", "There is no house rule called {rule}.", rule=printable(name[:40]))
    try:
        return msgspec.convert({**msgspec.structs.asdict(PRESETS[preset]), **given}, Rules)
    except msgspec.ValidationError as error:
        raise malformed(error, "rules") from None
