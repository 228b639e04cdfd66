"""Meld values in a rules file, written as a double-deck player knows them."""

import pytest

from pinochle_client.profile import rules_file
from pinochle_client.text.errors import ExplainedError


def read(tmp_path, line):
    (path := tmp_path / "rules.toml").write_text(f'preset = "double-deck"\n[meld_points]\n{line}\n')
    return rules_file.read(str(path))


@pytest.mark.parametrize("line", ["run = 25", "double_run = 150", "double_aces = 100", "double_jacks = 40"])
def test_a_short_value_is_refused_with_the_line_to_write(tmp_path, line):
    with pytest.raises(ExplainedError, match=f"Line 3: .*{line}0"):
        read(tmp_path, line)


def test_a_double_may_be_worth_twice_the_single(tmp_path):
    assert read(tmp_path, "double_run = 300")["meld_points"] == {"double_run": 300}
