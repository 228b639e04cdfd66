"""House rules: the one value that says how a table plays. Only the server's rules act on it."""

from typing import Annotated, Literal, NamedTuple, get_args

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import fields, replace

from pinochle_protocol.errors import Refusal
from pinochle_protocol.fields import GivenRules
from pinochle_protocol.meld_points import USUAL_MELDS, MeldPoints
from pinochle_protocol.text import printable


class InPoints(NamedTuple):
    """Marks a rule that short scores apply to. Its ranges make sense only with a zero added."""

    only_short: range
    with_double_deck: range = range(0)  # these as well


class Rules(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    target: Annotated[int, Meta(ge=100, le=10_000), InPoints(range(1, 300), range(1, 1000))] = 1000
    min_bid: Annotated[int, Meta(ge=10, le=1000, multiple_of=10), InPoints(range(11, 100))] = 10
    dealer_last: bool = False
    pass_is_final: bool = False
    pass_cards: Literal[0, 3, 4] = 0
    must_trump: bool = False
    must_beat: bool = False
    meld_needs_trick: bool = False
    counters: Literal["simple", "classic", "middle"] = "simple"
    marriage_in_run: bool = False
    throw_in: bool = False
    # From version 2 of the protocol:
    deck: Literal["single", "double"] = "single"
    players: Literal[3, 4] = 4
    kitty: bool = False
    fifties_from: Annotated[int, Meta(ge=0, le=3000, multiple_of=50), InPoints(range(1, 101))] = 0
    marriage_for_trump: bool = False
    meld_to_save: Annotated[int, Meta(ge=0, le=500, multiple_of=10), InPoints(range(1, 50))] = 0
    tricks_to_save: Annotated[int, Meta(ge=0, le=250, multiple_of=10), InPoints(range(11, 26))] = 0
    short_scores: bool = False
    hands: Annotated[int, Meta(ge=0, le=50)] = 0
    bid_to_win: bool = False
    lose_at: Annotated[int, Meta(ge=0, le=10_000, multiple_of=10), InPoints(range(1, 101), range(1, 501))] = 0
    all_pass: Literal["dealer", "redeal"] = "dealer"
    stuck_bid: Annotated[int, Meta(ge=0, le=990, multiple_of=10), InPoints(range(11, 100))] = 0
    hundreds_from: Annotated[int, Meta(ge=0, le=3000, multiple_of=100), InPoints(range(1, 101))] = 0
    one_bid_each: bool = False
    misdeal_nines: Literal[0, 5, 6, 7, 8] = 0
    meld_points: MeldPoints = USUAL_MELDS
    run_extra: Annotated[int, Meta(ge=0, le=100, multiple_of=10), InPoints(range(1, 10))] = 0
    lead_trump: bool = False
    bury_trump: bool = True
    set_to_others: bool = False
    moon: Annotated[int, Meta(ge=0, le=5000, multiple_of=10), InPoints(range(1, 250))] = 0


class NamedRules(Struct, frozen=True):
    """A set that a server keeps, as one of "our rules"."""

    name: str
    rules: Rules = Rules()
    yours: bool = False  # the reader may replace or delete it


DEFAULT = Rules()
IN_POINTS = {
    rule.name: mark for rule in fields(Rules) for mark in get_args(rule.type) if isinstance(mark, InPoints)
}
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
    "double-deck": Rules(
        deck="double",
        target=5000,
        min_bid=500,
        fifties_from=600,
        meld_to_save=200,
        tricks_to_save=200,
        dealer_last=True,
        pass_is_final=True,
        must_trump=True,
        must_beat=True,
        marriage_for_trump=True,
        throw_in=True,
        short_scores=True,
    ),
    "three-handed": Rules(
        players=3,
        target=1500,
        min_bid=250,
        kitty=True,
        dealer_last=True,
        pass_is_final=True,
        must_trump=True,
        must_beat=True,
        meld_needs_trick=True,
        throw_in=True,
    ),
}
VERSION_2_RULES = Rules.__struct_fields__[Rules.__struct_fields__.index("deck") :]
# Of each pair, one must keep its default.
_EXCLUSIVE = (
    ("deck", "players"),
    ("deck", "kitty"),
    ("players", "pass_cards"),
    ("kitty", "pass_cards"),
    ("short_scores", "counters"),
    ("stuck_bid", "all_pass"),
    ("misdeal_nines", "deck"),
    ("run_extra", "marriage_in_run"),
)
# The first may leave its default only if the second does.
NEEDS = {"all_pass": "dealer_last", "stuck_bid": "dealer_last", "bury_trump": "kitty"}
# They deal new cards to one table, so a tournament's tables would no longer play the same.
REDEALING_RULES = ("all_pass", "misdeal_nines")


def changed(rules: Rules) -> GivenRules:
    """Those that differ from the defaults."""
    return {name: value for name, value in msgspec.to_builtins(rules).items() if value != {}}


def without_redeals(rules: Rules) -> Rules:
    return replace(rules, **{name: getattr(DEFAULT, name) for name in REDEALING_RULES})


def version_needed(rules: Rules) -> int:
    """Of the protocol, for a client to follow a game under these rules."""
    return 1 if changed(rules).keys().isdisjoint(VERSION_2_RULES) else 2


def conflict(rules: Rules) -> tuple[str, str] | None:
    """Two of these rules that cannot go together."""
    names = changed(rules).keys()
    pairs = [pair for pair in _EXCLUSIVE if names >= set(pair)]
    pairs += [(name, needed) for name, needed in NEEDS.items() if name in names and needed not in names]
    if rules.stuck_bid >= rules.min_bid:
        pairs.append(("stuck_bid", "min_bid"))
    return pairs[0] if pairs else None


def malformed(error: msgspec.ValidationError, within: str = "") -> Refusal:
    """Name the field at fault, without echoing more than a little of what was sent."""
    problem, found, path = str(error).rpartition(" - at `$")
    if not found:
        problem = path
        path = ""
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
        rules = msgspec.convert({**changed(PRESETS[preset]), **given}, Rules)
    except msgspec.ValidationError as error:
        raise malformed(error, "rules") from None
    if pair := conflict(rules):
        rule, other = (f"{name} = {str(getattr(rules, name)).lower()}" for name in pair)
        raise Refusal("malformed", "The house rule {rule} cannot go with {other}.", rule=rule, other=other)
    return replace(rules, meld_points=USUAL_MELDS) if rules.meld_points == USUAL_MELDS else rules
