"""Every house rule has its words, and they follow short scores."""

from typing import get_args

import pytest
from msgspec.structs import fields, replace

from pinochle_client.model.lobby.table_rules import how_it_differs
from pinochle_client.model.seating.rule_rows import rows_of, with_value
from pinochle_client.text import house_rules, rule_words
from pinochle_client.text.meld_names import meld_name
from pinochle_protocol.house import DEFAULT, IN_POINTS, PRESETS, Rules, changed, parse_rules
from pinochle_protocol.meld_points import MeldPoints
from tests.support.stage import REFERENCE


def test_every_rule_is_in_one_group_with_a_label_and_an_example():
    named = [name for group in rule_words.groups(DEFAULT).values() for name in group.rules]
    assert sorted(named) == sorted(Rules.__struct_fields__)
    words = rule_words.by_rule(DEFAULT)
    assert len({each.label for each in words.values()}) == len(named)
    assert all(each.example.endswith(".") for each in words.values())
    assert all(meld_name(name) != name for name in MeldPoints.__struct_fields__)


def test_every_number_has_values_to_step_through_and_points_are_marked():
    words = rule_words.by_rule(DEFAULT)
    numbers = {rule.name for rule in fields(Rules) if int in get_args(rule.type)}
    assert numbers == {name for name in words if words[name].usual}
    assert numbers - IN_POINTS.keys() == {"hands"}


@pytest.mark.parametrize("game", PRESETS.values(), ids=PRESETS)
def test_every_choice_of_every_row_can_be_set_and_is_then_said(game):
    for name, each in rows_of(game, game, REFERENCE).items():
        assert len(each.row.choices) > 1 and not each.differs
        for value in each.row.choices.keys() - {each.value}:
            rules = with_value(game, name, value, REFERENCE)
            assert len(house_rules.differences(rules, REFERENCE, game)) == 1
            assert with_value(rules, name, each.value, REFERENCE) == game


def test_short_scores_apply_to_melds_and_the_moon():
    rules = with_value(with_value(PRESETS["double-deck"], "run", 25, REFERENCE), "moon", 50, REFERENCE)
    assert (changed(rules)["meld_points"], rules.moon) == ({"run": 250}, 500)
    assert house_rules.in_brief(rules, REFERENCE) == [
        "Double deck",
        "Meld values: Run 25",
        "Shooting the moon: 50",
    ]


def test_a_guest_reads_first_how_the_table_differs_from_its_game():
    rules = replace(parse_rules({"preset": "racehorse"}), must_beat=False, target=1200)
    lines = [each.text for each in how_it_differs(rules, REFERENCE)]
    assert lines[:4] == [
        "How this table differs from Racehorse",
        "Must take the lead in a trick if able: off",
        "Points to win: 1200",
        house_rules.preset_line("racehorse"),
    ]
