"""What is wrong with the rules in a file, in plain words."""

from collections.abc import Iterator
from typing import NamedTuple, get_args

from msgspec import ValidationError, convert
from msgspec.structs import fields

from pinochle_client.text import house_rules, rule_words, scale
from pinochle_client.text.i18n import _
from pinochle_client.text.meld_names import meld_name
from pinochle_client.text.nearest_name import LONGEST, suggestion
from pinochle_client.text.numbers import allowed_numbers, what_to_type
from pinochle_protocol.fields import GivenRules
from pinochle_protocol.house import DEFAULT, IN_POINTS, PRESETS, Rules, changed, conflict
from pinochle_protocol.meld_points import MeldPoints

_TYPES = {rule.name: rule.type for rule in fields(Rules)}
_MELDS = MeldPoints.__struct_fields__
_SMALL_MELDS = ("dix", "marriage")  # 10 is a likely value for these, and for the rest a short score
# As short scores these are the usual values. Read in full, each would make a double worth only a single.
_SHORT_DOUBLES = {
    "double_run": 150,
    "double_aces": 100,
    "double_kings": 80,
    "double_queens": 60,
    "double_jacks": 40,
}


class Fault(NamedTuple):
    key: str  # of the line that has it
    text: str


def _fits(kind: type, name: str, value: object) -> bool:
    try:
        convert({name: value}, kind)
    except ValidationError:
        return False
    return True


def _wrong_names(given: GivenRules) -> Iterator[Fault]:
    preset = given.get("preset", "default")
    if not isinstance(preset, str) or preset not in PRESETS:
        text = _("The preset must be one of: {presets}.", presets=", ".join(PRESETS))
        yield Fault("preset", f"{text} {suggestion(preset, PRESETS) if isinstance(preset, str) else ''}")
    rules = ["preset", *_TYPES]
    for name in given:
        if name in _MELDS:
            yield Fault(name, _("{rule} is a meld, so it goes under the line [meld_points].", rule=name))
        elif name not in rules:
            text = _("There is no house rule called {rule}.", rule=name[:LONGEST])
            yield Fault(name, f"{text} {suggestion(name, rules)}")
    melds = given.get("meld_points", {})
    if not isinstance(melds, dict):
        yield Fault("meld_points", _("Write [meld_points] on a line, and under it lines like run = 250."))
        return
    for name in melds:
        if name in rules:
            yield Fault(name, _("{rule} is not a meld, so it goes above the line [meld_points].", rule=name))
        elif name not in _MELDS:
            text = _("There is no meld called {rule}.", rule=name[:LONGEST])
            yield Fault(name, f"{text} {suggestion(name, _MELDS)}")


def _is_short_meld(name: str, points: int) -> bool:
    if points <= 0:
        return False
    lacks_its_zero = points % 10 != 0 or (points == 10 and name not in _SMALL_MELDS)
    return lacks_its_zero or points <= _SHORT_DOUBLES.get(name, 0)


def _short_forms(given: GivenRules, preset: Rules) -> Iterator[Fault]:
    """Points that were written without their last zero."""
    if given.get("short_scores", preset.short_scores) is not True:
        return
    double = given.get("deck", preset.deck) == "double"
    short = {
        name: value
        for name, value in given.items()
        if type(value) is int and (mark := IN_POINTS.get(name))
        if value in mark.only_short or (double and value in mark.with_double_deck)
    }
    short |= {
        name: value
        for name, value in given.get("meld_points", {}).items()
        if type(value) is int and _is_short_meld(name, value)
    }
    if short:
        lines = (f"{name} = {scale.typed(Rules(short_scores=True), value)}" for name, value in short.items())
        text = _("Scores are short in this game, but a file keeps their last zero. Write:")
        yield Fault(next(iter(short)), f"{text} {', '.join(lines)}")


def _wrong_values(given: GivenRules) -> Iterator[Fault]:
    for name, value in given.get("meld_points", {}).items():
        if not _fits(MeldPoints, name, value):
            yield Fault(
                name, f"{name} ({meld_name(name)}): {what_to_type(allowed_numbers(MeldPoints, name))}"
            )
    for name, words in rule_words.by_rule(DEFAULT).items():
        if name not in given or _fits(Rules, name, given[name]):
            continue
        if words.usual:
            advice = what_to_type(allowed_numbers(Rules, name))
        else:
            choices = get_args(_TYPES[name]) or (True, False)
            listed = (f'"{each}"' if isinstance(each, str) else str(each).lower() for each in choices)
            advice = _("Write one of: {values}.", values=", ".join(listed))
        yield Fault(name, f"{name} ({words.label}): {advice}")


def _faults(given: GivenRules) -> Iterator[Fault]:
    """Each stage relies on those before it having found nothing."""
    yield from _wrong_names(given)
    preset = PRESETS[given.get("preset", "default")]
    yield from _short_forms(given, preset)
    yield from _wrong_values(given)
    rules = convert(changed(preset) | given, Rules)
    if pair := conflict(rules):
        yield Fault(
            pair[0] if pair[0] in given else pair[1],
            f"{', '.join(pair)}: {house_rules.why_not(rules, *pair)}",
        )


def first_fault(given: GivenRules) -> Fault | None:
    return next(_faults(given), None)
