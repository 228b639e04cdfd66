"""House rules as an editor's rows, in the figures that players type. Each meld has its own row."""

from collections.abc import Iterator
from typing import NamedTuple, get_args

from msgspec.structs import fields, replace

from pinochle_client.model.editor import Row, Value
from pinochle_client.text import house_rules, rule_words, scale
from pinochle_client.text.i18n import _
from pinochle_client.text.meld_names import meld_name
from pinochle_client.text.numbers import allowed_numbers
from pinochle_protocol.house import IN_POINTS, NEEDS, Rules
from pinochle_protocol.meld_points import USUAL_MELDS, MeldPoints
from pinochle_protocol.replies import Reference

_TYPES = {rule.name: rule.type for rule in fields(Rules)}
_MELDS = MeldPoints.__struct_fields__


class RuleRow(NamedTuple):
    group: str
    row: Row
    value: Value
    differs: bool  # from the chosen game


def _scaled(rules: Rules, points: range) -> range:
    unit = scale.unit(rules)
    return range(points.start // unit, points[-1] // unit + 1, max(1, points.step // unit))


def _as_typed(rules: Rules, name: str) -> Value:
    value: Value = getattr(rules, name)
    return int(value) // scale.unit(rules) if name in IN_POINTS else value


def _usual_melds(rules: Rules, reference: Reference) -> dict[str, int]:
    return house_rules.meld_values(replace(rules, meld_points=USUAL_MELDS), reference)


def _meld_rows(group: str, example: str, rules: Rules, reference: Reference) -> Iterator[RuleRow]:
    usual = _usual_melds(rules, reference)
    unit = scale.unit(rules)
    for name, points in house_rules.meld_values(rules, reference).items():
        steps = {0, *(max(0, points + step) for step in (-10, 0, 10)), usual[name]}
        allowed = _scaled(rules, allowed_numbers(MeldPoints, name))
        choices: dict[Value, str] = {
            each // unit: str(each // unit) for each in sorted(steps) if each // unit in allowed
        }
        differs = points != usual[name]
        note = _("Usually {n}.", n=usual[name] // unit) if differs else example
        yield RuleRow(group, Row(name, meld_name(name), choices, allowed, note), points // unit, differs)
        example = ""  # once is enough


def _row(name: str, words: dict[str, rule_words.Words], rules: Rules, reference: Reference) -> Row:
    own = words[name]
    tried = (replace(rules, **{name: each}) for each in own.usual or get_args(_TYPES[name]) or (False, True))
    choices = {_as_typed(each, name): house_rules.value(each, name, own, reference) for each in tried}
    allowed = allowed_numbers(Rules, name) if own.usual else range(0)
    note = own.example
    if name in NEEDS and not getattr(rules, NEEDS[name]):
        note += " " + _('It needs "{other}".', other=words[NEEDS[name]].label)
    return Row(name, own.label, choices, _scaled(rules, allowed) if name in IN_POINTS else allowed, note)


def rows_of(rules: Rules, game: Rules, reference: Reference) -> dict[str, RuleRow]:
    words = rule_words.by_rule(rules)
    rows: list[RuleRow] = []
    for group, (_title, members) in rule_words.groups(rules).items():
        for name in members:
            if name == "meld_points":
                rows += _meld_rows(group, words[name].example, rules, reference)
            else:
                differs = getattr(rules, name) != getattr(game, name)
                rows.append(
                    RuleRow(group, _row(name, words, rules, reference), _as_typed(rules, name), differs)
                )
    return {each.row.name: each for each in rows}


def with_value(rules: Rules, name: str, value: Value, reference: Reference) -> Rules:
    """The rules once that row has been set. Only the melds that differ from the deck's own are kept."""
    meant = scale.typed(rules, int(value)) if name in IN_POINTS or name in _MELDS else value
    if name in _MELDS:
        rules = replace(rules, meld_points=replace(rules.meld_points, **{name: meant}))
    else:
        rules = replace(rules, **{name: meant})
    usual = _usual_melds(rules, reference)
    own = {
        meld: each for meld, each in house_rules.meld_values(rules, reference).items() if each != usual[meld]
    }
    return replace(rules, meld_points=MeldPoints(**own))
